//! Keeps the other characters where the room's `cast` has them.

use crate::game::prelude::*;
use crate::motion::GaitEntry;
use crate::story::Errand;

#[derive(Event, Clone, Copy, PartialEq)]
pub enum PlaceCast {
    OnFoot,
    AtOnce,
}

pub fn plugin(app: &mut App) {
    let keep_places = |mut commands: Commands| commands.trigger(PlaceCast::OnFoot);
    app.add_observer(reset_cast)
        .add_observer(place_cast)
        .add_systems(FixedUpdate, keep_places.in_set(SimulationSystems::Cast));
}

fn reset_cast(
    insert: On<Insert, Room>,
    cutaways: Query<(), With<Cutaway>>,
    actors: Query<(Entity, Has<Hero>), With<Character>>,
    mut commands: Commands,
) {
    for (actor, is_hero) in &actors {
        commands
            .entity(actor)
            .remove::<(Scripted, OnErrand)>()
            .toggle::<OnStage>(is_hero && !cutaways.contains(insert.entity));
    }
    commands.trigger(PlaceCast::AtOnce);
}

fn place_cast(
    how: On<PlaceCast>,
    (story, shown, room): (Res<LoadedStory>, Res<ShownState>, Single<&Room>),
    mut poses: Query<(Entity, &Character, &mut Pose, Option<&OnErrand>), Without<Hero>>,
    mut free: Query<(&Position, &mut Facing, Option<&Destination>, Has<OnStage>), Without<Scripted>>,
    mut commands: Commands,
) {
    let cast = &story.rooms[room.0].cast;
    for (actor, &Character(who), mut pose, errand) in &mut poses {
        let entry = story.rooms[room.0].placement_of(who, &shown).map(|id| InRoom { room: room.0, id });
        let placement = entry.map(|entry| &cast[entry.id]);
        pose.set_if_neq(Pose(placement.and_then(|it| it.clip.clone())));
        let Ok((position, mut facing, destination, was_on_stage)) = free.get_mut(actor) else { continue };
        if was_on_stage != placement.is_some() {
            commands.entity(actor).toggle::<OnStage>(placement.is_some());
        }
        match errand {
            Some(errand) if Some(errand.placement) == entry && was_on_stage => continue,
            Some(_) => _ = commands.entity(actor).remove::<OnErrand>(),
            None => {}
        }
        let Some((entry, placement)) = entry.zip(placement) else { continue };
        let spot = &story[placement.at];
        // Someone who has no walk, such as a sleeper, is simply there.
        let can_walk = || story.sheets[story.characters[who].sheet].clip("walk", spot.face).is_some();
        let (is_there, jumps) =
            (position.0 == spot.at && destination.is_none(), *how == PlaceCast::AtOnce || !was_on_stage || !can_walk());
        if placement.errand.is_some() && (is_there || jumps || matches!(placement.errand, Some(Errand::Follow))) {
            commands.entity(actor).insert(OnErrand { placement: entry, stops_made: 0, paused_ticks: 0 });
        }
        if matches!(placement.errand, Some(Errand::Follow)) {
            if !was_on_stage {
                commands.run_system_cached_with(arrive_with_hero, (actor, placement.at));
            }
        } else if is_there {
            facing.set_if_neq(Facing(spot.face));
        } else if jumps {
            commands.trigger(Teleport::to_spot(actor, spot));
        } else if destination.is_none_or(|destination| destination.point != spot.at) {
            commands.entity(actor).insert(Destination { point: spot.at, pace: Pace::Walk, routing: Routing::Scripted });
        }
    }
}

/// A follower comes on beside the hero, on the side of their own place.
fn arrive_with_hero(
    In((entity, place)): In<(Entity, InRoom<SpotId>)>,
    (story, tuning, shown): (Res<LoadedStory>, Res<LoadedTuning>, Res<ShownState>),
    (hero, nav_mesh): (Query<&Position, (With<Hero>, With<OnStage>)>, Single<&NavMesh>),
    characters: Query<&Character>,
    mut commands: Commands,
) -> Result {
    let gait = story.gait(characters.get(entity)?.0, place.room, &shown.progress, &tuning);
    let (spot, distance) = (&story[place], gait.at(GaitEntry::FollowingDistance, Stamina::default().0));
    let beside = hero.single().ok().and_then(|&Position(hero)| {
        let share = distance / story.rooms[place.room].ground(&tuning).metres_between(hero, spot.at).max(distance);
        nav_mesh.open.floor.nearest_point(hero.lerp(spot.at, share), nav_mesh.open.floor.island_at(hero))
    });
    commands.trigger(Teleport { entity, to: beside.unwrap_or(spot.at), facing: spot.face });
    Ok(())
}
