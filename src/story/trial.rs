//! Puzzles of stamina.

use std::sync::Arc;

use serde::Deserialize;

use super::{Action, Character, Effect, Id, InRoom, Sentence, Spot};
use crate::source::Place;

#[derive(Debug)]
pub struct Trial {
    pub name: String,
    pub start: InRoom<Spot>,
    pub limit: Limit,
    pub pass: Vec<Effect>,
    pub fail: Vec<Effect>,
    /// The path within `assets` of what plays while it runs.
    pub music: Option<String>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum TrialKind {
    Fast,
    Paced,
    Slow,
    Spent,
}

/// What has to be done. Numbers are the names of parameters, so that designers tune them with the curves.
#[derive(Debug)]
pub enum Limit {
    Clock { goal: InRoom<Spot>, seconds: String },
    Rival { goal: InRoom<Spot>, who: Id<Character>, from: InRoom<Spot> },
    NoRunning { goal: Sentence, busy: Vec<Effect>, clip: Option<Arc<str>> },
    Spent { most_stamina: String },
}

impl Trial {
    /// The finish, if it is a race.
    pub fn finish(&self) -> Option<InRoom<Spot>> {
        match self.limit {
            Limit::Clock { goal, .. } | Limit::Rival { goal, .. } => Some(goal),
            Limit::NoRunning { .. } | Limit::Spent { .. } => None,
        }
    }

    pub fn passing_action(&self) -> Action {
        if let Limit::NoRunning { goal, .. } = self.limit { Action::Do(goal) } else { Action::Pass }
    }

    /// Whether the player may act while it runs.
    pub fn allows_actions(&self) -> bool {
        matches!(self.limit, Limit::NoRunning { .. })
    }
}
