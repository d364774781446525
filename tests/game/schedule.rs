//! Play must not depend on the order in which Bevy happens to run its systems.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use crate::harness::{Game, Project};

#[test]
fn the_systems_of_a_tick_have_one_order() {
    let project = Project::small();
    let game = Game::playing(&project);
    for label in [FixedUpdate.intern(), FixedLast.intern()] {
        let schedule = game.resource::<Schedules>().get(label).unwrap();
        assert!(schedule.systems_len() > 0);
        assert_eq!(schedule.graph().conflicting_systems().len(), 0, "systems of {label:?} race each other");
    }
}
