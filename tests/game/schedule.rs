//! Play must not depend on the order in which Bevy happens to run its systems.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use second_wind::game::schedule::ReadInput;
use second_wind::game::story::Intent;

use crate::harness::{Game, Project};

/// The pairs of systems that touch the same data, in no set order.
fn races(game: &Game, label: impl ScheduleLabel) -> Vec<[String; 2]> {
    let schedule = game.resource::<Schedules>().get(label).unwrap();
    assert!(schedule.systems_len() > 0);
    let name = |key| schedule.systems().unwrap().find(|it| it.0 == key).unwrap().1.name().to_string();
    schedule.graph().conflicting_systems().iter().map(|(a, b, _)| [name(*a), name(*b)]).collect()
}

#[test]
fn the_systems_that_read_input_and_those_of_a_tick_have_one_order() {
    let project = Project::small();
    let game = Game::playing(&project);
    for label in [ReadInput.intern(), FixedUpdate.intern(), FixedLast.intern()] {
        assert_eq!(races(&game, label), [[""; 2]; 0], "in {label:?}");
    }
}

#[test]
fn a_system_that_writes_intents_in_no_set_order_is_noticed() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.app.add_systems(ReadInput, |_: MessageWriter<Intent>| {});
    game.frames(1);
    assert!(races(&game, ReadInput).concat().iter().any(|name| name.ends_with("interpret_clicks")));
}

#[test]
fn of_two_reply_keys_in_one_frame_the_lower_counts_and_the_other_is_dropped() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("talk to gardener");
    [KeyCode::Digit2, KeyCode::Digit1].into_iter().for_each(|key| game.queue_key(key));
    game.settle();
    assert_eq!(game.said(), ["Yes?", "One.", "First."]);
}
