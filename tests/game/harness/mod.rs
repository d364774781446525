//! What the tests stand on: a data folder of their own, the binary, and the whole game without its devices.

mod game;
mod project;

pub use game::Game;
pub use project::{Project, Run, binary, repository};
use second_wind::check::{Graph, MAX_STATES};
use second_wind::story::{State, Story};

/// Whether the ending can be reached from a state, given that trials can be passed.
pub fn can_be_won(story: &Story, state: &State) -> bool {
    Graph::explore(story, state.progress.clone(), MAX_STATES, |_| true, |_| true)
        .is_some_and(|graph| graph.winnable()[0])
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "\"{part}\" is not in:\n{text}");
    }
}
