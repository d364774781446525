//! A state written with names, so that it fits a story whose rooms, items and flags have been added to or reordered.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Body, Breath, Change, Flavour, InRoom, Progress, State, Story, Table};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StateRecord {
    pub room: String,
    pub spot: String,
    pub items: Vec<String>,
    pub flags: BTreeSet<String>,
    #[serde(default)]
    pub topic: Option<String>,
    #[serde(default)]
    pub trial: Option<String>,
    #[serde(default)]
    pub ended: bool,
    /// Where the state keeps it, and he is not fresh.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breath_level: Option<u16>,
    #[serde(default)]
    pub flavour: Flavour,
}

impl StateRecord {
    pub fn new(story: &Story, State { progress, flavour }: &State) -> Self {
        let mut flavour = flavour.clone();
        let flags =
            story.flags.ids().filter(|&flag| progress.is_set(flag)).map(|flag| story.flags.name(flag).to_owned());
        let room = progress.place.room;
        Self {
            room: story.rooms.name(room).to_owned(),
            spot: story.rooms[room].spots.name(progress.place.id).to_owned(),
            items: flavour.pockets.drain(..).chain(std::mem::take(&mut flavour.unknown_items)).collect(),
            flags: flags.chain(std::mem::take(&mut flavour.unknown_flags)).collect(),
            topic: progress.topic.map(|topic| story.topics.name(topic).to_owned()),
            trial: progress.trial.map(|trial| story.trials.name(trial).to_owned()),
            ended: progress.ended,
            breath_level: Some(progress.body.breath.level()).filter(|&level| level < Breath::TOP_LEVEL),
            flavour,
        }
    }

    /// The same record, with the names that the story's `renamed` gives for those that it does not know.
    pub fn updated(&self, story: &Story) -> Self {
        let mut record = self.clone();
        record.items = self.items.iter().map(|item| present_name(story, &story.items, item)).collect();
        let Flavour { notes, counts, .. } = &mut record.flavour;
        *notes = notes.iter().map(|note| present_key(story, note)).collect();
        *counts = counts.iter().map(|(key, &count)| (present_key(story, key), count)).collect();
        record.flags = self.flags.iter().map(|flag| present_name(story, &story.flags, flag)).collect();
        for room in self.flavour.visited.iter().chain([&self.room]) {
            record.rename_room(room, &present_name(story, &story.rooms, room));
        }
        record
    }

    pub fn rename_room(&mut self, old: &str, new: &str) {
        if self.room == old {
            self.room = new.to_owned();
        }
        let Flavour { visited, counts, .. } = &mut self.flavour;
        if visited.remove(old) {
            visited.insert(new.to_owned());
        }
        // A `Vary` is counted under the name of its file.
        let [old, new] = [old, new].map(|room| format!("/{room}/"));
        let rekey = |key: String| {
            key.split_once(": ").map_or(key.clone(), |(file, name)| format!("{}: {name}", file.replace(&old, &new)))
        };
        *counts = std::mem::take(counts).into_iter().map(|(key, count)| (rekey(key), count)).collect();
    }

    /// None if the story has no such room.
    pub fn restore(&self, story: &Story) -> Option<State> {
        self.updated(story).restore_as_named(story)
    }

    /// The same progress, in the first room and with nothing under way.
    pub fn at_the_start(&self, story: &Story) -> State {
        let start = Self::new(story, &story.blank_state());
        let moved = Self { room: start.room, spot: start.spot, topic: None, trial: None, ..self.clone() };
        moved.restore(story).unwrap_or_else(|| story.blank_state())
    }

    fn restore_as_named(&self, story: &Story) -> Option<State> {
        let room = story.rooms.id(&self.room)?;
        let place =
            story.rooms[room].spots.id(&self.spot).map(|id| InRoom { room, id }).or_else(|| story.way_into(room))?;
        let mut state =
            State { progress: Progress::at(place), flavour: Flavour { pockets: Vec::new(), ..self.flavour.clone() } };
        for id in &self.items {
            match story.items.id(id) {
                Some(item) => state.apply(story, &Change::Get(item)),
                None => _ = state.flavour.unknown_items.insert(id.clone()),
            }
        }
        for id in &self.flags {
            match story.flags.id(id) {
                Some(flag) => state.apply(story, &Change::Set(flag)),
                None => _ = state.flavour.unknown_flags.insert(id.clone()),
            }
        }
        state.progress.topic = self.topic.as_deref().and_then(|id| story.topics.id(id));
        let trial = self.trial.as_deref().and_then(|id| story.trials.id(id));
        state.progress.trial = trial.filter(|&trial| story.trials[trial].can_run_in(room));
        state.progress.ended = self.ended;
        state.progress.body = Body::at(self.breath_level.map_or(Breath::FRESH, Breath::at_level).0.min(1.0));
        Some(story.run_effects(&state, &[]).state)
    }
}

/// Follows `renamed` to a name that is in the table. A name that leads to none stays as it is.
fn present_name<K: From<usize> + Into<usize>, T>(story: &Story, table: &Table<K, T>, name: &String) -> String {
    let mut chain = std::iter::successors(Some(name), |&name| story.renamed.get(name)).take(story.renamed.len() + 1);
    chain.find(|name| table.id(name).is_some()).unwrap_or(name).clone()
}

/// A reply or a `Vary` is known as "WHERE: KEY", and by its wording until it is given a key.
fn present_key(story: &Story, known_as: &str) -> String {
    let renamed = known_as.split_once(": ").and_then(|(place, key)| Some((place, story.renamed.get(key)?)));
    renamed.map_or(known_as.to_owned(), |(place, key)| format!("{place}: {key}"))
}
