//! Counts the story's content.

use std::fmt;

use crate::story::Story;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    pub rooms: usize,
    /// The hero among them.
    pub characters: usize,
    pub items: usize,
    pub puzzles: usize,
    pub hotspots: usize,
    /// Spoken lines, and the words in them. Hints and the to-do list are not counted.
    pub lines: usize,
    pub words: usize,
    pub states: usize,
}

impl Stats {
    pub fn new(story: &Story, states: usize) -> Self {
        Self {
            rooms: story.rooms.count(),
            characters: story.characters.count(),
            items: story.items.count(),
            puzzles: story.puzzles.count(),
            hotspots: story.rooms.values().map(|room| room.things.count()).sum(),
            lines: story.lines.count(),
            words: story.lines.values().map(|line| line.text.split_whitespace().count()).sum(),
            states,
        }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rooms, characters, items, puzzles, hotspots, lines, words, states } = self;
        writeln!(f, "rooms: {rooms}\ncharacters: {characters}\nitems: {items}\npuzzles: {puzzles}")?;
        writeln!(f, "hotspots: {hotspots}\nlines: {lines}\nwords: {words}\nstates: {states}")
    }
}
