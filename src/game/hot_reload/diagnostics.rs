//! What is wrong with the data now, for the window to show until it is mended, and the log of each reload.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, Instant};

use bevy::asset::{AssetLoadError, AssetPath, UntypedAssetLoadFailedEvent};
use bevy::prelude::*;

use crate::game::loading::{CurveAsset, Data, DrawingAsset, StoryAsset, name_of, read_problem};
use crate::game::schedule::ReloadSystems;
use crate::source::{Problem, Problems, log};

/// One save can set off two loads. The same line is not logged twice within this time.
const DUPLICATE_WINDOW: Duration = Duration::from_millis(100);

/// What found a problem. The problem goes when that next finds none.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Origin {
    /// The asset of this name.
    File(String),
    /// Files that read well, each on its own, but that the game cannot use.
    Content,
    Translation,
    StoryCheck,
    AssetCheck,
}

#[derive(Resource, Default)]
pub struct Diagnostics {
    by_origin: BTreeMap<Origin, Problems>,
    warnings: BTreeMap<Origin, Problems>,
    last_logged: HashMap<Origin, (String, Instant)>,
}

impl Diagnostics {
    /// Each once, though a loader and the checker may both have found it.
    pub fn all(&self) -> impl Iterator<Item = &Problem> {
        distinct(&self.by_origin)
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        distinct(&self.warnings)
    }

    pub(super) fn set(&mut self, origin: Origin, problems: Problems) {
        if problems.is_empty() {
            self.by_origin.remove(&origin);
        } else {
            self.log(&origin, Vec::from_iter(problems.iter().map(|problem| format!("error: {problem}"))).join("\n"));
            self.by_origin.insert(origin, problems);
        }
    }

    /// Each is logged when it first appears.
    pub(super) fn set_warnings(&mut self, origin: Origin, warnings: Problems) {
        warnings
            .iter()
            .filter(|new| self.warnings().all(|old| old != *new))
            .for_each(|new| log(format_args!("warning: {new}")));
        self.warnings.insert(origin, warnings);
    }

    /// `has_changed` says that the file is known to differ from the last time.
    pub(super) fn log_reload(&mut self, name: &str, has_changed: bool) {
        let origin = Origin::File(name.to_owned());
        if has_changed {
            self.last_logged.remove(&origin);
        }
        self.log(&origin, format!("reloaded {name}"));
    }

    fn log(&mut self, origin: &Origin, line: String) {
        let earlier = self.last_logged.insert(origin.to_owned(), (line.clone(), Instant::now()));
        if earlier.is_none_or(|(earlier, when)| earlier != line || when.elapsed() > DUPLICATE_WINDOW) {
            log(line);
        }
    }
}

fn distinct(by_origin: &BTreeMap<Origin, Problems>) -> impl Iterator<Item = &Problem> {
    let (mut seen, problems) = (HashSet::new(), by_origin.values().flat_map(|problems| problems.iter()));
    problems.filter(move |problem| seen.insert((&problem.location, &problem.cause)))
}

/// What drawing a picture has shown to be wrong with it. That stays on show until it loads again.
#[derive(Event)]
pub struct ProblemsFound {
    pub picture: AssetId<DrawingAsset>,
    pub error: Option<Problem>,
    pub warnings: Problems,
}

pub fn plugin(app: &mut App) {
    let trackers =
        (track_reloads::<CurveAsset, false>, track_reloads::<StoryAsset, false>, track_reloads::<DrawingAsset, true>);
    let systems = (trackers.chain(), note_failures, forget_unused).chain().in_set(ReloadSystems::Diagnose);
    app.init_resource::<Diagnostics>().add_observer(note_problems).add_systems(PostUpdate, systems);
}

fn note_problems(found: On<ProblemsFound>, server: Res<AssetServer>, mut diagnostics: ResMut<Diagnostics>) {
    let Some(origin) = server.get_path(found.picture).map(|path| Origin::File(name_of(path.path()))) else { return };
    let earlier = diagnostics.warnings.get(&origin).into_iter().flat_map(|earlier| earlier.iter());
    let warnings = earlier.chain(found.warnings.iter()).cloned().collect();
    diagnostics.set_warnings(origin.clone(), warnings);
    found.error.iter().for_each(|error| diagnostics.set(origin.clone(), error.clone().into()));
}

fn note_failures(
    mut failures: MessageReader<UntypedAssetLoadFailedEvent>,
    server: Res<AssetServer>,
    mut diagnostics: ResMut<Diagnostics>,
) {
    // A later load may have gone well already, or be under way.
    for failure in failures.read().filter(|failure| !server.load_state(failure.id).is_loaded()) {
        let name = name_of(failure.path.path());
        let problems = match &failure.error {
            AssetLoadError::AssetLoaderError(error) => error.error().downcast_ref::<Problems>().cloned(),
            AssetLoadError::AssetReaderError(error) => Some(read_problem(&name, error).into()),
            _ => None,
        };
        let problems = problems.unwrap_or_else(|| Problem::in_file(&name, failure.error.to_string()).into());
        diagnostics.set(Origin::File(name), problems);
    }
}

/// A file that is no longer in use will not be loaded again, and so could never be seen to be mended.
fn forget_unused(server: Res<AssetServer>, mut diagnostics: ResMut<Diagnostics>) {
    let is_unused = |origin: &Origin| matches!(origin, Origin::File(name) if server.get_path_id(AssetPath::from_path_buf(name.into())).is_none());
    if diagnostics.by_origin.keys().chain(diagnostics.warnings.keys()).any(is_unused) {
        diagnostics.warnings.retain(|origin, _| !is_unused(origin));
        diagnostics.by_origin.retain(|origin, _| !is_unused(origin));
    }
}

/// A system for each type of asset: it clears its problems once the file loads, and logs reloads if `LOGS` is set.
pub fn track_reloads<A: Asset, const LOGS: bool>(
    mut events: MessageReader<AssetEvent<A>>,
    (server, data): (Res<AssetServer>, Res<Data>),
    mut diagnostics: ResMut<Diagnostics>,
) {
    for event in events.read() {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id }) = *event else { continue };
        let Some(name) = server.get_path(id).map(|path| name_of(path.path())) else { continue };
        let origin = Origin::File(name.clone());
        let had_problems = diagnostics.by_origin.contains_key(&origin);
        if !server.load_state(id).is_failed() && (had_problems || event.is_modified(id)) {
            diagnostics.by_origin.remove(&origin);
            diagnostics.warnings.remove(&origin);
            if LOGS {
                diagnostics.log_reload(&data.picture_file(&name), false);
            }
        }
    }
}
