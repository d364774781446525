//! The state of play, and the events that announce its changes. Only the `story` plugin writes these.

use std::sync::Arc;

use bevy::prelude::*;

use crate::source::{Problem, log};
use crate::story::{self, LineId};
use crate::text::Wording;

/// Where the story stands once the current cutscene is over. Saves hold this.
#[derive(Resource, Debug, Deref)]
pub struct StoryState(pub story::State);

/// The state as far as the cutscene has shown it. Entities and views follow this.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct ShownState(pub story::State);

/// In seconds.
#[derive(Resource, Default, Debug)]
pub struct PlayTime(pub f64);

/// What a click means now.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputMode {
    #[default]
    Free,
    Racing,
    Replies,
    Cutscene,
    Ended,
}

impl InputMode {
    pub fn moves_hero(self) -> bool {
        matches!(self, Self::Free | Self::Racing)
    }
}

/// For what must follow [`ShownState`] at once, even between two cues of a skipped cutscene.
#[derive(Event)]
pub struct ShownStateChanged;

/// A game was begun or loaded.
#[derive(Event)]
pub struct GameStarted;

#[derive(Event)]
pub struct LineStarted(pub LineId);

#[derive(Event)]
pub struct ItemGained;

#[derive(Event)]
pub struct PuzzleSolved;

/// With the sound's path within `assets`.
#[derive(Event)]
pub struct SoundCued(pub Arc<str>);

/// A line for the player that goes away by itself.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Notice(pub Wording);

impl Notice {
    /// One that is logged too.
    pub fn warning(text: String) -> Self {
        log(format_args!("warning: {text}"));
        Self(text.into())
    }
}

impl From<Problem> for Notice {
    fn from(problem: Problem) -> Self {
        log(format_args!("error: {problem}"));
        Self(problem.to_string().into())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayTime>().init_resource::<InputMode>().add_message::<Notice>();
}

/// While any entity has this, the game asks before it quits.
#[derive(Component, Default)]
pub struct UnsavedWork;
