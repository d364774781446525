//! Loads the stories, which are one asset made from all the RON files. The path of the first `game.ron` stands for them all.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::asset::io::{AssetSourceId, ErasedAssetReader, Reader};
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;

use super::loaders::read_to_end;
use super::source::{ServerLink, WeakServer, name_of, read_problem};
use crate::source::{FileSnapshot, GAME_FILE, Problem, Problems, SourceFile};
use crate::story::{Story, StoryId};

#[derive(Asset, TypePath)]
pub struct StoryAsset(pub Arc<[Arc<Story>]>);

pub fn plugin(app: &mut App) {
    let server = app.world().resource::<ServerLink>().downgrade();
    app.init_asset::<StoryAsset>().register_asset_loader(StoryLoader { server, latest: default() });
}

#[derive(TypePath)]
struct StoryLoader {
    /// A `LoadContext` cannot list a folder, so the files come from the server's own reader.
    server: WeakServer,
    /// Loads take turns at it, so that a slow one cannot finish after a later one and undo it.
    latest: async_lock::Mutex<Compiled>,
}

/// One edit may be reported several times. Files that have not changed give the very same stories.
#[derive(Default)]
struct Compiled {
    fingerprint: Option<u64>,
    stories: Vec<Arc<Story>>,
}

impl AssetLoader for StoryLoader {
    type Asset = StoryAsset;
    type Settings = ();
    type Error = Problems;

    async fn load(&self, _: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<StoryAsset, Problems> {
        let mut latest = self.latest.lock().await;
        let server = self.server.upgrade();
        let source = server.as_ref().and_then(|server| server.get_source(AssetSourceId::Default).ok());
        let reader = source.ok_or_else(|| Problem::in_file(GAME_FILE, "the game is closing"))?.reader();
        let mut snapshot = FileSnapshot::default();
        let rooms = read_folder(reader, "levels".as_ref(), &mut snapshot).await;
        for folder in rooms.into_iter().chain(["assets/art/cast".into()]) {
            read_folder(reader, &folder, &mut snapshot).await;
        }
        for name in StoryId::all(&snapshot).into_iter().filter_map(|id| id.0) {
            let rooms = read_folder(reader, &Path::new("levels").join(&name), &mut snapshot).await;
            let art = Path::new("assets/art").join(&name);
            for folder in rooms.into_iter().chain([art.join("rooms"), art]) {
                read_folder(reader, &folder, &mut snapshot).await;
            }
        }
        let fingerprint = Some(snapshot.fingerprint());
        if latest.fingerprint != fingerprint {
            *latest =
                Compiled { fingerprint, stories: Story::load_all(&snapshot)?.into_iter().map(Arc::new).collect() };
        }
        Ok(StoryAsset(latest.stories.iter().cloned().collect()))
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

/// Adds a folder's listing and its RON files to the snapshot, and returns its other entries.
async fn read_folder(reader: &dyn ErasedAssetReader, folder: &Path, snapshot: &mut FileSnapshot) -> Vec<PathBuf> {
    let Ok(entries) = reader.read_directory(folder).await else { return Vec::new() };
    let mut paths: Vec<PathBuf> = entries.collect().await;
    let names = paths.iter().filter_map(|path| Some(name_of(path.file_name()?.as_ref())));
    snapshot.folders.insert(name_of(folder), names.collect());
    for path in paths.extract_if(.., |path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))) {
        let name = name_of(&path);
        let bytes = match reader.read(&path).await {
            Ok(mut file) => read_to_end(&mut *file, &name).await,
            Err(error) => Err(read_problem(&name, &error)),
        };
        snapshot.files.insert(name.clone(), bytes.and_then(|bytes| SourceFile::decode(&name, &bytes)));
    }
    paths
}
