//! What nearly every plugin from `navigation` on uses.

pub use bevy::math::DVec2;
pub use bevy::prelude::*;

pub use super::hot_reload::StoryReloaded;
pub use super::loading::{Data, LoadedStories, LoadedStory, LoadedTranslation, LoadedTuning, asset_path};
pub use super::schedule::*;
pub use super::world::*;
pub use crate::motion::{Direction, Pace, TICK, ticks};
pub use crate::source::{Problem, Problems};
pub use crate::story::{CharacterId, InRoom, ItemId, Noun, RoomId, Sentence, SpotId, Story, StoryId, Verb};
pub use crate::text::{UiText, Wording};
pub use crate::tuning::Tuning;
