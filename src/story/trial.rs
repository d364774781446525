//! Puzzles of stamina.

use std::sync::Arc;

use serde::Deserialize;

use super::{Action, CharacterId, Effect, InRoom, RoomId, Sentence, SpotId};
use crate::motion::{Bounds, Pace, ticks};
use crate::source::SourceLocation;
use crate::tuning::Tuning;

#[derive(Debug)]
pub struct Trial {
    pub name: String,
    pub start: InRoom<SpotId>,
    pub limit: Limit,
    pub restores: Restores,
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
    Steady,
    Escort,
}

/// What a lost race does to his stamina.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Restores {
    /// It becomes "Stamina after a lost race".
    #[default]
    Fresh,
    /// It goes back to what he started with.
    Start,
    Nothing,
}

/// The speeds are the names of parameters.
#[derive(Debug, Default)]
pub struct SpeedBand {
    pub slowest: Option<String>,
    pub fastest: Option<String>,
    pub pace: Option<Pace>,
}

/// Walks to the goal, and must be kept within the distance that this parameter gives.
#[derive(Debug)]
pub struct Companion {
    pub who: CharacterId,
    pub from: InRoom<SpotId>,
    pub distance: String,
}

/// What has to be done. Numbers are the names of parameters, so that designers tune them with the curves.
#[derive(Debug)]
pub enum Limit {
    Clock { goal: InRoom<SpotId>, seconds: String },
    Rival { goal: InRoom<SpotId>, who: CharacterId, from: InRoom<SpotId> },
    NoRunning { goal: Sentence, busy: Vec<Effect>, clip: Option<Arc<str>> },
    Spent { max_stamina: String },
    Bounded { goal: InRoom<SpotId>, band: SpeedBand, companion: Option<Companion> },
}

impl Trial {
    /// The finish, if it is a race.
    pub fn finish(&self) -> Option<InRoom<SpotId>> {
        match self.limit {
            Limit::Clock { goal, .. } | Limit::Rival { goal, .. } | Limit::Bounded { goal, .. } => Some(goal),
            Limit::NoRunning { .. } | Limit::Spent { .. } => None,
        }
    }

    /// Who else goes to the finish, from where, and at what pace.
    pub fn other_runner(&self) -> Option<(CharacterId, InRoom<SpotId>, Pace)> {
        match &self.limit {
            Limit::Rival { who, from, .. } => Some((*who, *from, Pace::Run)),
            Limit::Bounded { companion: Some(it), .. } => Some((it.who, it.from, Pace::Walk)),
            _ => None,
        }
    }

    pub fn bounds(&self, tuning: &Tuning) -> Option<Bounds> {
        let Limit::Bounded { band, companion, .. } = &self.limit else { return None };
        let value = |name: Option<&String>, otherwise| name.map_or(otherwise, |name| tuning.value(name));
        Some(Bounds {
            slowest: value(band.slowest.as_ref(), 0.0),
            fastest: value(band.fastest.as_ref(), f64::INFINITY),
            pace: band.pace,
            furthest: value(companion.as_ref().map(|it| &it.distance), f64::INFINITY),
            grace: ticks(tuning.trials.grace),
        })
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
