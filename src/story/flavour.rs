//! Keeps the flavour of a state up to date: the order of the inventory, and the names that the player has met.

use std::collections::BTreeSet;
use std::ops::Bound;

use super::{Change, Flavour, ItemId, Noun, State, Story};

impl State {
    pub fn apply(&mut self, story: &Story, change: &Change) {
        self.progress.apply(change);
        self.flavour.apply(story, change);
    }

    /// The items held, oldest first.
    pub fn inventory<'a>(&'a self, story: &'a Story) -> impl Iterator<Item = ItemId> + 'a {
        self.flavour.pockets.iter().filter_map(|id| story.items.id(id))
    }

    /// Counts everything in sight as met.
    pub(super) fn look_around(&mut self, story: &Story) {
        let room = self.progress.place.room;
        let things = story.visible_things(&self.progress).map(|thing| story.name_of(Noun::Thing(thing)));
        for name in things.chain([story.rooms[room].name.as_str()]) {
            self.flavour.hear(story, name);
        }
        self.flavour.visited.insert(story.rooms.name(room).to_owned());
    }
}

impl Flavour {
    pub(super) fn apply(&mut self, story: &Story, change: &Change) {
        match change {
            Change::Note(note) => _ = self.notes.insert(note.to_string()),
            Change::Forget(note) => _ = self.notes.remove(&**note),
            Change::Get(item) if !self.pockets.iter().any(|held| held == story.items.name(*item)) => {
                self.pockets.push(story.items.name(*item).to_owned());
                self.hear(story, &story.items[*item].name);
            }
            Change::Lose(item) => self.pockets.retain(|held| held != story.items.name(*item)),
            _ => {}
        }
    }

    pub(super) fn hear(&mut self, story: &Story, text: &str) {
        self.met.extend(mentions(story, text).map(str::to_owned));
    }
}

/// The names of the story's people, places, things and items that stand in a text as whole words.
pub fn mentions<'a>(story: &'a Story, text: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let (text, mut found) = (text.to_lowercase(), BTreeSet::new());
    for (start, _) in text.char_indices().filter(|&(at, _)| !text[..at].ends_with(char::is_alphanumeric)) {
        let rest = &text[start..];
        let gaps = rest.char_indices().skip(1).filter(|(_, letter)| !letter.is_alphanumeric());
        // A word more each time, for as long as some name begins that way. Names are sorted, so the next one tells.
        for words in gaps.map(|(end, _)| &rest[..end]).chain([rest]) {
            let mut onward = story.references.names.range::<str, _>((Bound::Included(words), Bound::Unbounded));
            let Some(name) = onward.next().filter(|name| name.starts_with(words)) else { break };
            found.extend((name == words).then_some(name.as_str()));
        }
    }
    found.into_iter()
}
