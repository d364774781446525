//! The story and the curves: their handles, and the versions that are in force.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::asset::AssetPath;
use bevy::prelude::*;
use bevy_asset_loader::prelude::AssetCollection;

use super::loaders::CurveAsset;
use super::source::Data;
use super::story_loader::StoryAsset;
use crate::source::GAME_FILE;
use crate::story::{Story, StoryId};
use crate::tuning::Tuning;

/// The one that is being played.
#[derive(Resource, Clone, Deref)]
pub struct LoadedStory(pub Arc<Story>);

/// Every story of the data, the first first.
#[derive(Resource, Clone, Deref)]
pub struct LoadedStories(pub Arc<[Arc<Story>]>);

impl LoadedStories {
    pub fn first(&self) -> &Story {
        &self.0[0]
    }

    pub fn find(&self, id: &StoryId) -> Option<&Arc<Story>> {
        self.iter().find(|story| story.id == *id)
    }
}

/// The story to put into force at launch.
#[derive(Resource, Default)]
pub struct OpeningStory(pub StoryId);

#[derive(Resource, Clone, Deref)]
pub struct LoadedTuning(pub Arc<Tuning>);

#[derive(Resource)]
pub struct ContentAssets {
    /// By file name.
    pub curves: BTreeMap<String, Handle<CurveAsset>>,
    pub story: Handle<StoryAsset>,
}

/// Not derived, since the list of curve files is whatever the folder holds.
impl AssetCollection for ContentAssets {
    fn create(world: &mut World) -> Self {
        let (server, names) = (world.resource::<AssetServer>(), world.resource::<Data>().curve_files());
        let curves = names.into_iter().map(|name| (name.clone(), load_curves(server, &name))).collect();
        Self { curves, story: server.load(GAME_FILE) }
    }

    fn load(world: &mut World) -> Vec<UntypedHandle> {
        let Self { curves, story } = Self::create(world);
        curves.into_values().map(Handle::untyped).chain([story.untyped()]).collect()
    }
}

pub fn load_curves(server: &AssetServer, name: &str) -> Handle<CurveAsset> {
    server.load(AssetPath::from_path_buf(name.into()))
}
