//! What may be said about a puzzle without giving a name away.

use crate::story::{State, Story, mentions};

/// The text, unless it names something that the player has not met. Then a nudge to look around stands in for it.
pub fn hint<'a>(story: &'a Story, state: &State, text: &'a str) -> &'a str {
    if unmet_name(story, state, text).is_some() { &story.explore } else { text }
}

pub fn unmet_name<'a>(story: &'a Story, state: &State, text: &str) -> Option<&'a str> {
    mentions(story, text).find(|name| !state.flavour.met.contains(*name))
}
