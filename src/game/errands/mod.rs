//! What people do while the player is in control: they stroll, make for a spot, or follow the hero.

use crate::game::prelude::*;
use crate::motion::GaitEntry;
use crate::story::{Errand, Placement};

/// A follower who has caught up waits until the gap is this many times their distance, so as not to stutter.
const FOLLOWER_SLACK: f64 = 1.5;

/// Their errand waits: the player is not in control, or has clicked on them.
#[derive(Component, Default)]
struct Interrupted;

type Uninterrupted = (Without<Interrupted>, Without<Scripted>);

pub fn plugin(app: &mut App) {
    let systems = (interrupt, go_to_stops, follow_hero).chain();
    app.add_systems(FixedUpdate, systems.in_set(SimulationSystems::Errands));
}

fn placement<'a>(story: &'a Story, errand: &OnErrand) -> &'a Placement {
    &story.rooms[errand.placement.room].cast[errand.placement.id]
}

fn interrupt(
    (story, mode, pending): (Res<LoadedStory>, Res<InputMode>, Option<Single<&PendingAction>>),
    mut actors: Query<(Entity, &Character, &OnErrand, &mut Facing), Without<Scripted>>,
    mut commands: Commands,
) {
    let clicked = pending.and_then(|pending| story[pending.0.thing()?].who);
    for (actor, &Character(who), errand, mut facing) in &mut actors {
        let is_interrupted = *mode != InputMode::Free || clicked == Some(who);
        commands.entity(actor).toggle::<Interrupted>(is_interrupted);
        if is_interrupted {
            commands.entity(actor).remove::<Moving>();
        }
        // The hero's standing point goes with them, so they face him as they would from their place.
        if clicked == Some(who) {
            facing.set_if_neq(Facing(story[placement(&story, errand).at].face));
        }
    }
}

fn go_to_stops(
    (story, tuning, hero): (Res<LoadedStory>, Res<LoadedTuning>, Single<&Position, With<Hero>>),
    mut actors: Query<
        (Entity, &Position, &Stamina, Option<&Gait>, &mut OnErrand, &mut Facing),
        (Uninterrupted, Without<Destination>),
    >,
    mut commands: Commands,
) {
    for (actor, position, stamina, gait, mut errand, mut facing) in &mut actors {
        let placement = placement(&story, &errand);
        let stop = &story[match &placement.errand {
            // The last stop of a round is their place, where they begin.
            Some(Errand::Stroll(round)) => round[(errand.stops_made as usize + round.len() - 1) % round.len()],
            Some(Errand::MakeFor(goal)) => *goal,
            Some(Errand::Follow) | None => continue,
        }];
        let from_hero = story.rooms[placement.at.room].ground(&tuning).metres_between(stop.at, hero.0);
        let is_taken = gait.is_some_and(|gait| from_hero < gait.at(GaitEntry::FollowingDistance, stamina.0));
        if is_taken && matches!(placement.errand, Some(Errand::Stroll(_))) {
            errand.move_on();
            continue;
        }
        if !position.is_at(stop.at) {
            commands.entity(actor).insert(Destination {
                point: stop.at,
                pace: placement.pace,
                routing: Routing::Scripted,
            });
            continue;
        }
        facing.set_if_neq(Facing(stop.face));
        errand.paused_ticks = errand.paused_ticks.saturating_add(1);
        if gait.is_some_and(|gait| errand.paused_ticks > ticks(gait.at(GaitEntry::Pause, stamina.0))) {
            errand.move_on();
        }
    }
}

fn follow_hero(
    (story, tuning, hero): (Res<LoadedStory>, Res<LoadedTuning>, Single<&Position, With<Hero>>),
    actors: Query<(Entity, &OnErrand, &Position, &Stamina, &Gait, Option<&Destination>), Uninterrupted>,
    mut commands: Commands,
) {
    for (actor, errand, position, stamina, gait, destination) in &actors {
        let Placement { errand: Some(Errand::Follow), pace, at, .. } = *placement(&story, errand) else { continue };
        let from_hero = |point| story.rooms[at.room].ground(&tuning).metres_between(point, hero.0);
        let distance = gait.at(GaitEntry::FollowingDistance, stamina.0);
        if from_hero(position.0) <= distance {
            commands.entity(actor).remove::<Moving>();
        } else if from_hero(destination.map_or(position.0, |it| it.point)) > distance * FOLLOWER_SLACK {
            commands.entity(actor).insert(Destination { point: hero.0, pace, routing: Routing::OpenFloor });
        }
    }
}
