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
    for (at, first) in text.char_indices().filter(|&(at, _)| !text[..at].ends_with(char::is_alphanumeric)) {
        // Names are sorted, so those that begin with the word that stands here lie together.
        let rest = &text[at..];
        let word = &rest[..rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(first.len_utf8())];
        let onward = story.references.names.range::<str, _>((Bound::Included(word), Bound::Unbounded));
        let is_here =
            |name: &&str| rest.strip_prefix(name).is_some_and(|after| !after.starts_with(char::is_alphanumeric));
        let near = onward.map(String::as_str).take_while(|name| name.starts_with(word) && *name <= rest);
        found.extend(near.filter(is_here));
    }
    found.into_iter()
}
