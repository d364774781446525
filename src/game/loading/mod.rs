//! Reads the game's data through the asset server.

mod content;
mod language;
mod loaders;
mod source;
mod story_loader;
mod waker;

use bevy::prelude::*;
use bevy_asset_loader::prelude::*;
pub use content::{ContentAssets, LoadedStories, LoadedStory, LoadedTuning, OpeningStory, load_curves};
use iyes_progress::{Progress, ProgressPlugin, ProgressReturningSystem};
pub use language::{Language, LoadedTranslation, TranslationAsset};
pub use loaders::{CurveAsset, DrawingAsset, FileLoader};
pub use source::{Data, DataReader, ServerLink, WeakServer, asset_path, name_of, read_problem};
pub use story_loader::StoryAsset;
pub use waker::{Job, Waker};

use super::schedule::Screen;

pub fn plugin(app: &mut App) {
    let has_content = |story: Option<Res<LoadedStory>>| Progress::from(story.is_some());
    // There is no failure state: a broken file keeps the loading screen up, with its error, until it is mended.
    app.init_resource::<OpeningStory>()
        .add_plugins((source::plugin, loaders::plugin, language::plugin, story_loader::plugin))
        .add_plugins(ProgressPlugin::<Screen>::new().with_state_transition(Screen::Loading, Screen::Title))
        .add_loading_state(LoadingState::new(Screen::Loading).load_collection::<ContentAssets>())
        .add_systems(Update, has_content.track_progress::<Screen>().run_if(in_state(Screen::Loading)));
}
