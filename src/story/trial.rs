//! Puzzles of stamina.

use std::sync::Arc;

use serde::Deserialize;

use super::{Action, CharacterId, Effect, InRoom, RoomId, Sentence, SpotId};
use crate::source::SourceLocation;

#[derive(Debug)]
pub struct Trial {
    pub name: String,
    pub start: InRoom<SpotId>,
    pub limit: Limit,
    pub pass: Vec<Effect>,
    pub fail: Vec<Effect>,
    /// The path within `assets` of what plays while it runs.
    pub music: Option<String>,
    pub location: SourceLocation,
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
    Clock { goal: InRoom<SpotId>, seconds: String },
    Rival { goal: InRoom<SpotId>, who: CharacterId, from: InRoom<SpotId> },
    NoRunning { goal: Sentence, busy: Vec<Effect>, clip: Option<Arc<str>> },
    Spent { max_stamina: String },
}

impl Trial {
    /// The finish, if it is a race.
    pub fn finish(&self) -> Option<InRoom<SpotId>> {
        match self.limit {
            Limit::Clock { goal, .. } | Limit::Rival { goal, .. } => Some(goal),
            Limit::NoRunning { .. } | Limit::Spent { .. } => None,
        }
    }

    pub fn passing_action(&self) -> Action {
        if let Limit::NoRunning { goal, .. } = self.limit { Action::Do(goal) } else { Action::Pass }
    }

    pub fn can_run_in(&self, room: RoomId) -> bool {
        self.allows_actions() || self.start.room == room
    }

    /// Whether the player may act while it runs.
    pub fn allows_actions(&self) -> bool {
        matches!(self.limit, Limit::NoRunning { .. })
    }
}
