//! What a step of the story changes, and what it gives the game to show.

use std::sync::Arc;

use super::{
    CharacterId, CloseUpId, FlagId, InRoom, ItemId, LineId, ParameterId, SpotId, TimedGaitId, TopicId, TrialId,
};
use crate::motion::Direction;
use crate::text::Wording;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Get(ItemId),
    Lose(ItemId),
    Set(FlagId),
    Clear(FlagId),
    Note(Arc<str>),
    Forget(Arc<str>),
    Topic(Option<TopicId>),
    Trial(Option<TrialId>),
    Stamina(ParameterId),
    Gait(TimedGaitId),
    /// The hero is at this spot of the room that he is in.
    Stand(InRoom<SpotId>),
    /// The hero arrives in a room.
    Enter(InRoom<SpotId>),
    End,
}

/// One thing for the game to show. Changes are cues too, so that the picture changes at the right moment of a scene.
/// A sound is given by its path within `assets`.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Change(Change),
    Say(LineId),
    Walk {
        who: CharacterId,
        to: InRoom<SpotId>,
    },
    Put {
        who: CharacterId,
        at: InRoom<SpotId>,
    },
    Remove(CharacterId),
    Face(CharacterId, Direction),
    Play {
        who: CharacterId,
        clip: Arc<str>,
        seconds: f64,
    },
    Wait(f64),
    /// Of someone other than the hero.
    Stamina(CharacterId, ParameterId),

    Sound(Arc<str>),
    Card {
        title: Arc<str>,
        subtitle: Arc<str>,
    },
    Caption(Wording),
    CutAway(InRoom<SpotId>),
    CutBack,
    /// None closes the one that is open.
    CloseUp(Option<CloseUpId>),
    /// Takes no time: the camera moves while the scene goes on.
    Camera {
        focus: InRoom<SpotId>,
        zoom: f64,
        seconds: f64,
    },
}

impl Cue {
    /// Whether it changes the room that is shown.
    pub fn is_cut(&self) -> bool {
        matches!(self, Self::Change(Change::Enter(_)) | Self::CutAway(_) | Self::CutBack)
    }
}
