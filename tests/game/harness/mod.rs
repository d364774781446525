//! What the tests stand on: a data folder of their own, the binary, and the whole game without its devices.

mod game;
pub mod grown;
pub mod pictures;
mod project;

pub use game::{Actor, Game};
pub use project::{Project, Run, binary, repository};
use second_wind::story::{State, Story};
use second_wind::tuning::Tuning;

pub fn can_be_won(story: &Story, tuning: &Tuning, state: &State) -> bool {
    second_wind::check::can_be_won(story, tuning, &state.progress).unwrap()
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
