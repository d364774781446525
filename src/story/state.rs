//! The state of a playthrough, with progress kept apart from flavour.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Body, Change, Facts, FlagId, InRoom, ItemId, SpotId, TimedGaitAge, TopicId, TrialId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub progress: Progress,
    pub flavour: Flavour,
}

/// All that can open or close a way. The checker searches this alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    /// The hero's room, and the spot that stands for his part of its floor; see [`super::Story::keeps_exact_place`].
    pub place: InRoom<SpotId>,
    pub topic: Option<TopicId>,
    pub trial: Option<TrialId>,
    pub ended: bool,
    pub body: Body,
    pub facts: Facts,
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
    pub fn at(place: InRoom<SpotId>) -> Self {
        Self { place, topic: None, trial: None, ended: false, body: Body::default(), facts: Facts::default() }
    }

    pub fn is_set(&self, flag: FlagId) -> bool {
        self.facts.get(flag.into())
    }

    pub fn has(&self, item: ItemId) -> bool {
        self.facts.get(item.into())
    }

    pub fn apply(&mut self, change: &Change) {
        match *change {
            Change::Get(item) => self.facts.set(item.into(), true),
            Change::Lose(item) => self.facts.set(item.into(), false),
            Change::Set(flag) => self.facts.set(flag.into(), true),
            Change::Clear(flag) => self.facts.set(flag.into(), false),
            Change::Topic(topic) => self.topic = topic,
            Change::Trial(trial) => self.trial = trial,
            Change::Stand(spot) if spot.room != self.place.room => {}
            Change::Stand(spot) | Change::Enter(spot) => self.place = spot,
            Change::Stamina(parameter) => self.body.new_breath = Some(parameter),
            Change::Gait(id) => self.body.timed_gait = Some(TimedGaitAge { id, ticks: 0, actions: 0 }),
            Change::End => self.ended = true,
            Change::Note(_) | Change::Forget(_) => {}
        }
    }

    /// Whether the two differ in nothing but where the hero is, and his body.
    pub fn is_same_but_for_place(&self, other: &Self) -> bool {
        (self.topic, self.trial, self.ended) == (other.topic, other.trial, other.ended) && self.facts == other.facts
    }
}
