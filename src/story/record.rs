//! A state written with names, so that it fits a story whose rooms, items and flags have been added to or reordered.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Change, Flavour, InRoom, Progress, State, Story};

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
            flavour,
        }
    }

    /// None if the story has no such room.
    pub fn restore(&self, story: &Story) -> Option<State> {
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
        state.progress.trial =
            trial.filter(|&it| story.trials[it].allows_actions() || story.trials[it].start.room == room);
        state.progress.ended = self.ended;
        Some(story.run_effects(&state, &[]).state)
    }
}
