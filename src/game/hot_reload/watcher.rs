//! Watches `assets` and `levels`, and tells the asset server and the game what has changed.

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::time::Instant;

use async_channel::{Receiver, Sender};

use bevy::asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy::prelude::*;

use super::survey::{FOLDERS, Survey};
use crate::game::loading::{Data, DataReader, DrawingAsset, ServerLink, Waker, WeakServer, name_of};
use crate::game::schedule::ReloadSystems;
use crate::source::{DataSource, GAME_FILE, is_leftover, picture_stem};

/// Long enough to take an editor's burst of writes as one. The stock watcher waits 300 ms.
const DEBOUNCE_TIME: Duration = Duration::from_millis(12);
/// A file that is written without a pause is passed on this often.
const LONGEST_BURST: Duration = Duration::from_millis(200);
const SURVEY_INTERVAL: Duration = Duration::from_millis(500);

/// A file or folder was written, renamed or removed.
#[derive(Message, Clone, Debug)]
pub struct FileChanged(pub String);

#[derive(Resource)]
struct Changes(Receiver<FileChanged>);

/// Registers the data as the default asset source, with its watcher. Must be added before Bevy's `AssetPlugin`.
pub struct DataPlugin(pub DataSource);

impl Plugin for DataPlugin {
    fn build(&self, app: &mut App) {
        let (to_game, changes) = async_channel::unbounded();
        let (data, waker, link) = (self.0.clone(), Waker::default(), ServerLink::default());
        let mut source = AssetSourceBuilder::new(move || Box::new(DataReader(data.clone())));
        if let DataSource::Folder(root) = self.0.clone() {
            let (waker, server) = (waker.clone(), link.downgrade());
            source = source.with_watcher(move |to_server| {
                let (server, to_game, waker) = (server.clone(), to_game.clone(), waker.clone());
                let relay =
                    Relay { to_server, server, to_game, waker, survey: Arc::new(Mutex::new(Survey::of(&root))) };
                let (root, watchers) = (root.clone(), relay.watch(&root));
                std::thread::spawn(move || relay.keep_looking(&root, watchers));
                Some(Box::new(RelayStarted))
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
    let systems = (announce_changes, reload_linking_pictures.run_if(on_message::<FileChanged>)).chain();
    app.add_message::<FileChanged>().add_systems(PostUpdate, systems.in_set(ReloadSystems::Watch));
}

fn reload_linking_pictures(
    mut changes: MessageReader<FileChanged>,
    drawings: Res<Assets<DrawingAsset>>,
    server: Res<AssetServer>,
) {
    for FileChanged(name) in changes.read() {
        let linking = drawings.iter().filter(|(_, drawing)| drawing.0.links_to(name));
        linking.filter_map(|(id, _)| server.get_path(id)).for_each(|path| server.reload(path.into_owned()));
    }
}

fn announce_changes(changes: Res<Changes>, mut messages: MessageWriter<FileChanged>) {
    messages.write_batch(std::iter::from_fn(|| changes.0.try_recv().ok()));
}

/// The relay's thread owns the watchers, and ends when the game has gone.
struct RelayStarted;

impl AssetWatcher for RelayStarted {}

/// Stands between the system's watcher and the asset server, which ignores renames and removals, and so some ways of saving.
#[derive(Clone)]
struct Relay {
    to_server: Sender<AssetSourceEvent>,
    server: WeakServer,
    to_game: Sender<FileChanged>,
    waker: Waker,
    survey: Arc<Mutex<Survey>>,
}

impl Relay {
    fn watch(&self, root: &Path) -> Vec<RecommendedWatcher> {
        FOLDERS.into_iter().filter_map(|folder| self.clone().watch_folder(root, folder)).collect()
    }

    /// Bevy's `FileWatcher` would do, but that its debouncer wakes hundreds of times a second to wait so short a time.
    fn watch_folder(self, root: &Path, folder: &'static str) -> Option<RecommendedWatcher> {
        let (watched, (sender, events)) = (root.join(folder).canonicalize().ok()?, std::sync::mpsc::channel());
        let mut watcher = notify::recommended_watcher(sender).ok()?;
        watcher.watch(&watched, RecursiveMode::Recursive).ok()?;
        // The thread ends when the watcher, and its sender with it, is dropped.
        std::thread::spawn(move || {
            while let Ok(first) = events.recv() {
                let start = Instant::now();
                let rest = std::iter::from_fn(|| {
                    (start.elapsed() < LONGEST_BURST).then(|| events.recv_timeout(DEBOUNCE_TIME).ok())?
                });
                let changed = BTreeSet::from_iter(
                    [first].into_iter().chain(rest).flatten().filter(is_change).flat_map(|it| it.paths),
                );
                let within = changed.iter().filter_map(|path| path.strip_prefix(&watched).ok());
                for path in within.filter(|it| !is_leftover(it)).map(|it| Path::new(folder).join(it)) {
                    self.pass_on(&path);
                    self.survey.lock().into_iter().for_each(|mut survey| survey.note(&path));
                }
            }
        });
        Some(watcher)
    }

    /// Passes on what the watchers have missed. They may have lost their folders, so new ones then take over.
    fn keep_looking(self, root: &Path, mut watchers: Vec<RecommendedWatcher>) {
        while !self.to_game.is_closed() {
            std::thread::sleep(SURVEY_INTERVAL);
            let missed = self.survey.lock().map(|mut survey| survey.changes()).unwrap_or_default();
            if !missed.is_empty() {
                watchers.clear();
                watchers.extend(self.watch(root));
                missed.iter().for_each(|path| self.pass_on(path));
            }
        }
    }

    fn pass_on(&self, path: &Path) {
        // The story is one asset made of every RON file, and a folder may be a whole room of them.
        let is_story = path.extension().map_or(path.starts_with("levels"), |extension| extension == "ron");
        let asset = if is_story { GAME_FILE.into() } else { path.to_owned() };
        // A further story's own drawing takes the place of the first's by being there.
        let is_own_art = path.starts_with("assets/art")
            && path.iter().nth(3).is_some_and(|it| it == "rooms" || Path::new(it).with_extension("") == *"map");
        if is_own_art {
            _ = self.to_server.try_send(AssetSourceEvent::ModifiedAsset(GAME_FILE.into()));
        }
        // A painted file stands for the picture of its own name, or is a layer of its folder's. A folder holds such layers.
        if path.starts_with("assets/art") {
            let name = name_of(path);
            let owners = [
                Some(picture_stem(&name).map_or(&*name, |(stem, _)| stem)),
                name.rsplit_once('/').map(|(folder, _)| folder),
            ];
            for picture in
                owners.into_iter().flatten().map(|owner| format!("{owner}.svg")).filter(|picture| *picture != name)
            {
                _ = self.to_server.try_send(AssetSourceEvent::ModifiedAsset(picture.into()));
            }
        }
        // Neither channel has a bound, so sending fails only once the game has gone.
        let _ = self.to_game.try_send(FileChanged(name_of(path)));
        // The server reads its events once a frame. That merges a burst of saves, but a curve should not wait for it.
        match self.server.upgrade() {
            Some(server) if path.starts_with("assets/curves") => server.reload(asset),
            _ => _ = self.to_server.try_send(AssetSourceEvent::ModifiedAsset(asset)),
        }
        self.waker.wake();
    }
}

/// Reading a file is an event too.
fn is_change(event: &notify::Event) -> bool {
    !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}
