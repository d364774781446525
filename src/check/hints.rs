//! Which puzzles are open now, and what may be said about them.

use indexmap::IndexSet;

use super::search::Graph;
use crate::story::{Bits, Progress, PuzzleId, State, Story, mentions};

/// Far more than lie between two puzzles of any story, and few enough to search between two frames.
const MAX_STATES: usize = 50_000;

/// The puzzles that can be solved next, without solving another first. The nearest comes first.
pub fn open_puzzles(story: &Story, now: &Progress) -> Vec<PuzzleId> {
    let done = puzzles_done(story, now);
    let mut open = IndexSet::new();
    let is_unsolved = |state: &Progress| {
        let solved = || story.puzzles.iter().filter(|(id, puzzle)| !done.get(id.index()) && puzzle.done.allows(state));
        open.extend(solved().map(|(id, _)| id));
        solved().next().is_none()
    };
    Graph::explore(story, now.clone(), MAX_STATES, |_| true, is_unsolved);
    open.into_iter().collect()
}

/// The text, unless it names something that the player has not met. Then a nudge to look around stands in for it.
pub fn hint<'a>(story: &'a Story, state: &State, text: &'a str) -> &'a str {
    if unmet_name(story, state, text).is_some() { &story.explore } else { text }
}

pub fn unmet_name<'a>(story: &'a Story, state: &State, text: &str) -> Option<&'a str> {
    mentions(story, text).find(|name| !state.flavour.met.contains(*name))
}

pub fn puzzles_done(story: &Story, state: &Progress) -> Bits {
    let mut done = Bits::default();
    story.puzzles.iter().for_each(|(id, puzzle)| done.set(id.index(), puzzle.done.allows(state)));
    done
}
