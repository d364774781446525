//! What is wrong with the data now, for the window to show until it is mended, and the log of each reload.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, Instant};

use bevy::asset::{AssetLoadError, AssetPath, UntypedAssetLoadFailedEvent};
use bevy::prelude::*;

use crate::game::loading::{CurveAsset, DrawingAsset, StoryAsset, name_of, read_problem};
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
    StoryCheck,
    AssetCheck,
}

#[derive(Resource, Default)]
pub struct Diagnostics {
    by_origin: BTreeMap<Origin, Problems>,
    warnings: Problems,
    last_logged: HashMap<Origin, (String, Instant)>,
}

impl Diagnostics {
    /// Each once, though a loader and the checker may both have found it.
    pub fn all(&self) -> impl Iterator<Item = &Problem> {
        let mut seen = HashSet::new();
        let problems = self.by_origin.values().flat_map(|problems| problems.iter());
        problems.filter(move |problem| seen.insert((&problem.location, &problem.cause)))
    }

    pub fn warnings(&self) -> &Problems {
        &self.warnings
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
    pub(super) fn set_warnings(&mut self, warnings: Problems) {
        warnings.iter().filter(|it| !self.warnings.contains(it)).for_each(|it| log(format_args!("warning: {it}")));
        self.warnings = warnings;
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

/// A problem with a file, which stays on show until that file loads again.
#[derive(Event)]
pub struct ProblemFound(pub Problem);

pub fn plugin(app: &mut App) {
    let trackers =
        (track_reloads::<CurveAsset, false>, track_reloads::<StoryAsset, false>, track_reloads::<DrawingAsset, true>);
    let systems = (trackers.chain(), note_failures, forget_unused).chain().in_set(ReloadSystems::Diagnose);
    app.init_resource::<Diagnostics>().add_observer(note_problem).add_systems(PostUpdate, systems);
}

fn note_problem(found: On<ProblemFound>, mut diagnostics: ResMut<Diagnostics>) {
    diagnostics.set(Origin::File(found.0.location.file.to_string()), found.0.clone().into());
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
    if diagnostics.by_origin.keys().any(is_unused) {
        diagnostics.by_origin.retain(|origin, _| !is_unused(origin));
    }
}

/// A system for each type of asset: it clears its problems once the file loads, and logs reloads if `LOGS` is set.
pub fn track_reloads<A: Asset, const LOGS: bool>(
    mut events: MessageReader<AssetEvent<A>>,
    server: Res<AssetServer>,
    mut diagnostics: ResMut<Diagnostics>,
) {
    for event in events.read() {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id }) = *event else { continue };
        let Some(name) = server.get_path(id).map(|path| name_of(path.path())) else { continue };
        let origin = Origin::File(name.clone());
        let had_problems = diagnostics.by_origin.contains_key(&origin);
        if !server.load_state(id).is_failed() && (had_problems || event.is_modified(id)) {
            diagnostics.by_origin.remove(&origin);
            if LOGS {
                diagnostics.log_reload(&name, false);
            }
        }
    }
}
