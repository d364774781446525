//! The state of a playthrough, with progress kept apart from flavour.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Bound,
};

use serde::{Deserialize, Serialize};

use super::{Bits, Change, Flag, Id, InRoom, Item, Noun, Spot, Story, Topic, Trial};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub progress: Progress,
    pub flavour: Flavour,
}

/// All that can open or close a way. The checker searches this alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    /// The hero's room, and the spot that stands for his part of its floor.
    pub place: InRoom<Spot>,
    pub topic: Option<Id<Topic>>,
    pub trial: Option<Id<Trial>>,
    pub ended: bool,
    flags: Bits,
    items: Bits,
}

/// What only picks text and staging. It holds names, so it outlives changes to the story.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flavour {
    pub notes: BTreeSet<String>,
    /// How often each `Vary` has been played.
    pub counts: BTreeMap<String, u32>,
    /// Item ids in the order that they were got.
    pub pockets: Vec<String>,
    pub visited: BTreeSet<String>,
    /// The names that the player has seen or heard, in lower case.
    pub met: BTreeSet<String>,
    /// Flags and items of a save that this story does not know, kept for one that does.
    pub unknown_flags: BTreeSet<String>,
    pub unknown_items: BTreeSet<String>,
}

impl Progress {
    pub fn at(place: InRoom<Spot>) -> Self {
        Self { place, topic: None, trial: None, ended: false, flags: Bits::default(), items: Bits::default() }
    }

    pub fn is_set(&self, flag: Id<Flag>) -> bool {
        self.flags.get(flag.index())
    }

    pub fn has(&self, item: Id<Item>) -> bool {
        self.items.get(item.index())
    }

    pub fn apply(&mut self, change: &Change) {
        match *change {
            Change::Get(item) => self.items.set(item.index(), true),
            Change::Lose(item) => self.items.set(item.index(), false),
            Change::Set(flag) => self.flags.set(flag.index(), true),
            Change::Clear(flag) => self.flags.set(flag.index(), false),
            Change::Topic(topic) => self.topic = topic,
            Change::Trial(trial) => self.trial = trial,
            Change::Stand(spot) if spot.room != self.place.room => {}
            Change::Stand(spot) | Change::Enter(spot) => self.place = spot,
            Change::End => self.ended = true,
            Change::Note(_) | Change::Forget(_) => {}
        }
    }

    /// Whether the two differ in nothing but where the hero is.
    pub fn is_same_but_for_place(&self, other: &Self) -> bool {
        *other == Self { place: other.place, ..self.clone() }
    }
}

impl State {
    pub fn apply(&mut self, story: &Story, change: &Change) {
        self.progress.apply(change);
        self.flavour.apply(story, change);
    }

    /// The items held, oldest first.
    pub fn inventory<'a>(&'a self, story: &'a Story) -> impl Iterator<Item = Id<Item>> + 'a {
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
        let onward = story.mentions.names.range::<str, _>((Bound::Included(word), Bound::Unbounded));
        let is_here =
            |name: &&str| rest.strip_prefix(name).is_some_and(|after| !after.starts_with(char::is_alphanumeric));
        found.extend(
            onward.map(String::as_str).take_while(|name| name.starts_with(word) && *name <= rest).filter(is_here),
        );
    }
    found.into_iter()
}
