//! Loading, watching and reloading the game's data.

mod adopt;
mod faults;
mod loaders;
mod source;
mod watchdog;

pub use adopt::{Drafts, LoadedStory, LoadedTuning, StoryReplaced};
use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_asset_loader::prelude::*;
pub use faults::Faults;
use iyes_progress::{Progress, ProgressPlugin, ProgressReturningSystem};
pub use loaders::{DrawingAsset, asset_path, read_bytes};
pub use source::{Data, DataPlugin, FileChanged, Waker};
pub use watchdog::Findings;

use super::schedule::Screen;

/// At the end of a frame, so that the next one runs wholly on the new data.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reload {
    Notice,
    Adopt,
    Check,
}

pub fn plugin(app: &mut App) {
    let has_content = |story: Option<Res<LoadedStory>>| Progress::from(story.is_some());
    // There is no failure state: a broken file keeps the loading screen up, with its error, until it is mended.
    app.add_plugins(ProgressPlugin::<Screen>::new().with_state_transition(Screen::Loading, Screen::Title))
        .add_loading_state(LoadingState::new(Screen::Loading).load_collection::<adopt::ContentAssets>())
        .add_systems(Update, has_content.track_progress::<Screen>().run_if(in_state(Screen::Loading)))
        .configure_sets(PostUpdate, (Reload::Notice, Reload::Adopt, Reload::Check).chain().after(AssetEventSystems))
        .add_plugins((source::plugin, loaders::plugin, faults::plugin, adopt::plugin, watchdog::plugin));
}
