//! Keeps the other characters where the room's `cast` has them.

use crate::game::prelude::*;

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
        commands.entity(actor).remove::<Scripted>().toggle::<OnStage>(is_hero && !cutaways.contains(insert.entity));
    }
    commands.trigger(PlaceCast::AtOnce);
}

fn place_cast(
    how: On<PlaceCast>,
    (story, shown, room): (Res<LoadedStory>, Res<ShownState>, Single<&Room>),
    mut poses: Query<(Entity, &Character, &mut Pose), Without<Hero>>,
    mut free: Query<(&Position, &mut Facing, Option<&Destination>, Has<OnStage>), Without<Scripted>>,
    mut commands: Commands,
) {
    for (actor, &Character(who), mut pose) in &mut poses {
        let placement = story.rooms[room.0].cast.iter().find(|it| it.who == who && it.when.holds(&shown));
        pose.set_if_neq(Pose(placement.and_then(|it| it.clip.clone())));
        let Ok((position, mut facing, destination, was_on_stage)) = free.get_mut(actor) else { continue };
        if was_on_stage != placement.is_some() {
            commands.entity(actor).toggle::<OnStage>(placement.is_some());
        }
        let Some(spot) = placement.map(|it| &story[it.at]) else { continue };
        // Someone who has no walk, such as a sleeper, is simply there.
        let can_walk = || story.sheets[story.characters[who].sheet].clip("walk", spot.face).is_some();
        if position.0 == spot.at && destination.is_none() {
            facing.set_if_neq(Facing(spot.face));
        } else if *how == PlaceCast::AtOnce || !was_on_stage || !can_walk() {
            commands.trigger(Teleport::to_spot(actor, spot));
        } else if destination.is_none_or(|destination| destination.point != spot.at) {
            commands.entity(actor).insert(Destination { point: spot.at, pace: Pace::Walk, routing: Routing::Scripted });
        }
    }
}
