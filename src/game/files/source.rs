//! Serves `assets` and `levels` to the asset server, and watches both. An asset's path is the name that errors give it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock, Weak},
    time::Duration,
};

use async_channel::{Receiver, Sender};
use bevy::{
    asset::io::{
        AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher, PathStream,
        Reader, VecReader, file::FileWatcher,
    },
    prelude::*,
};

use super::{Reload, loaders::STORY};
use crate::{
    media::MOST_SOUND_BYTES,
    source::{DataSource, is_leftover, log},
};

/// Long enough to take an editor's burst of writes as one. The stock watcher waits 300 ms.
const SETTLING_TIME: Duration = Duration::from_millis(12);

#[derive(Resource, Clone, Deref)]
pub struct Data(pub DataSource);

/// A file or folder was written, renamed or removed.
#[derive(Message, Clone, Debug)]
pub struct FileChanged(pub String);

/// Rouses a window that is idling. Other threads call it, so that their news does not wait for the pointer to move.
#[derive(Resource, Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub fn set(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    pub fn wake(&self) {
        self.0.get().inspect(|wake| wake());
    }
}

#[derive(Resource)]
struct Changes(Receiver<FileChanged>);

/// The server owns the watchers, so they may only hold it weakly, through this.
#[derive(Resource, Default)]
struct ServerLink(Arc<OnceLock<AssetServer>>);

/// Must be added before Bevy's `AssetPlugin`.
pub struct DataPlugin(pub DataSource);

impl Plugin for DataPlugin {
    fn build(&self, app: &mut App) {
        let (to_game, changes) = async_channel::unbounded();
        let (data, waker, link) = (self.0.clone(), Waker::default(), ServerLink::default());
        let mut source = AssetSourceBuilder::new(move || Box::new(DataReader(data.clone())));
        if let DataSource::Folder(root) = self.0.clone() {
            let (waker, server) = (waker.clone(), Arc::downgrade(&link.0));
            source = source.with_watcher(move |to_server| {
                let relay = Relay { to_server, server: server.clone(), to_game: to_game.clone(), waker: waker.clone() };
                let watchers = ["assets", "levels"].into_iter().filter_map(|folder| relay.clone().watch(&root, folder));
                Some(Box::new(Watchers { _kept: watchers.collect() }))
            });
        }
        app.register_asset_source(AssetSourceId::Default, source)
            .insert_resource(Data(self.0.clone()))
            .insert_resource(Changes(changes))
            .insert_resource(link)
            .insert_resource(waker);
    }
}

pub fn plugin(app: &mut App) {
    app.world().resource::<ServerLink>().0.get_or_init(|| app.world().resource::<AssetServer>().clone());
    app.add_message::<FileChanged>().add_systems(PostUpdate, announce_changes.before(Reload::Notice));
}

fn announce_changes(changes: Res<Changes>, mut messages: MessageWriter<FileChanged>) {
    messages.write_batch(std::iter::from_fn(|| changes.0.try_recv().ok()));
}

/// With forward slashes on every system.
pub fn name_of(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

struct DataReader(DataSource);

impl AssetReader for DataReader {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let bytes = self.0.read_bytes(&name_of(path), MOST_SOUND_BYTES);
        Ok(VecReader::new(bytes.map_err(|problem| std::io::Error::other(problem.cause))?.into_owned()))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        Err::<VecReader, _>(AssetReaderError::NotFound(path.to_owned()))
    }

    async fn read_directory<'a>(&'a self, path: &'a Path) -> Result<Box<PathStream>, AssetReaderError> {
        let paths: Vec<PathBuf> = self.0.list(&name_of(path)).iter().map(|name| path.join(name)).collect();
        Ok(Box::new(bevy::tasks::futures_lite::stream::iter(paths)))
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(!self.0.list(&name_of(path)).is_empty())
    }
}

struct Watchers {
    _kept: Vec<FileWatcher>,
}

impl AssetWatcher for Watchers {}

/// Stands between Bevy's watcher and the asset server, which ignores renames and removals, and so some ways of saving.
#[derive(Clone)]
struct Relay {
    to_server: Sender<AssetSourceEvent>,
    server: Weak<OnceLock<AssetServer>>,
    to_game: Sender<FileChanged>,
    waker: Waker,
}

impl Relay {
    fn watch(self, root: &Path, folder: &'static str) -> Option<FileWatcher> {
        let (sender, events) = async_channel::unbounded();
        let watched = root.join(folder).canonicalize().unwrap_or_else(|_| root.join(folder));
        let watcher = FileWatcher::new(watched, sender, SETTLING_TIME);
        // The thread ends when the watcher, and its sender with it, is dropped.
        std::thread::spawn(move || {
            while let Ok(event) = events.recv_blocking() {
                paths_in(event)
                    .into_iter()
                    .filter(|path| !is_leftover(path))
                    .for_each(|path| self.pass_on(&Path::new(folder).join(path)));
            }
        });
        watcher.inspect_err(|error| log(format_args!("warning: changes to {folder} will not be noticed: {error}"))).ok()
    }

    fn pass_on(&self, path: &Path) {
        // The story is one asset made of every RON file, and a folder may be a whole room of them.
        let is_story = path.extension().map_or(path.starts_with("levels"), |extension| extension == "ron");
        let asset = if is_story { STORY.into() } else { path.to_owned() };
        // Neither channel has a bound, so sending fails only once the game has gone.
        let _ = self.to_game.try_send(FileChanged(name_of(path)));
        // The server reads its events once a frame. That merges a burst of saves, but a curve should not wait for it.
        match self.server.upgrade().as_deref().and_then(OnceLock::get) {
            Some(server) if path.starts_with("assets/curves") => server.reload(asset),
            _ => _ = self.to_server.try_send(AssetSourceEvent::ModifiedAsset(asset)),
        }
        self.waker.wake();
    }
}

fn paths_in(event: AssetSourceEvent) -> Vec<PathBuf> {
    use AssetSourceEvent::*;
    match event {
        AddedAsset(path) | ModifiedAsset(path) | RemovedAsset(path) | AddedFolder(path) | RemovedFolder(path) => {
            vec![path]
        }
        RemovedUnknown { path, .. } => vec![path],
        RenamedAsset { old, new } | RenamedFolder { old, new } => vec![old, new],
        AddedMeta(_) | ModifiedMeta(_) | RemovedMeta(_) | RenamedMeta { .. } => Vec::new(),
    }
}
