//! What is wrong with the data now, for the window to show until it is mended, and the log of each reload.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::{Duration, Instant},
};

use bevy::{
    asset::{AssetLoadError, AssetPath, UntypedAssetLoadFailedEvent, io::AssetReaderError},
    prelude::*,
};

use super::{FileChanged, Reload, source::name_of};
use crate::source::{Problem, Problems, log};

/// One save can set off two loads. The same line within this time is the same news.
const ECHO_TIME: Duration = Duration::from_millis(100);

#[derive(Resource, Default)]
pub struct Faults {
    /// By the asset or the check that found them.
    by_finder: BTreeMap<String, Problems>,
    last_logged: HashMap<String, (String, Instant)>,
}

impl Faults {
    /// Each once, though a loader and the checker may both have found it.
    pub fn all(&self) -> impl Iterator<Item = &Problem> {
        let mut seen = HashSet::new();
        let problems = self.by_finder.values().flat_map(|problems| problems.iter());
        problems.filter(move |problem| seen.insert((&problem.place, &problem.cause)))
    }

    pub fn set(&mut self, finder: &str, problems: Problems) {
        if problems.is_empty() {
            return self.clear(finder);
        }
        self.log(finder, problems.iter().map(|problem| format!("error: {problem}")).collect::<Vec<_>>().join("\n"));
        self.by_finder.insert(finder.to_owned(), problems);
    }

    pub fn clear(&mut self, finder: &str) {
        self.by_finder.remove(finder);
    }

    /// `is_news` says that the file is known to differ from the last time.
    pub fn log_reload(&mut self, name: &str, is_news: bool) {
        if is_news {
            self.last_logged.remove(name);
        }
        self.log(name, format!("reloaded {name}"));
    }

    fn log(&mut self, finder: &str, line: String) {
        let earlier = self.last_logged.insert(finder.to_owned(), (line.clone(), Instant::now()));
        if earlier.is_none_or(|(earlier, when)| earlier != line || when.elapsed() > ECHO_TIME) {
            log(line);
        }
    }

    /// A system for each type of asset: it clears a fault once the file loads, and logs reloads if `LOGS` is set.
    pub fn follow<A: Asset, const LOGS: bool>(
        mut events: MessageReader<AssetEvent<A>>,
        server: Res<AssetServer>,
        mut faults: ResMut<Self>,
    ) {
        for event in events.read() {
            let (AssetEvent::Added { id } | AssetEvent::Modified { id }) = *event else { continue };
            let Some(name) = server.get_path(id).map(|path| name_of(path.path())) else { continue };
            let was_faulty = faults.by_finder.contains_key(&name);
            if !server.load_state(id).is_failed() && (was_faulty || event.is_modified(id)) {
                faults.clear(&name);
                if LOGS {
                    faults.log_reload(&name, false);
                }
            }
        }
    }
}

pub fn plugin(app: &mut App) {
    let followers = (
        Faults::follow::<super::loaders::CurveAsset, false>,
        Faults::follow::<super::loaders::StoryAsset, false>,
        Faults::follow::<super::DrawingAsset, true>,
    );
    app.init_resource::<Faults>()
        .add_systems(PostUpdate, (followers.chain(), note_failures, forget_unused).chain().in_set(Reload::Notice));
}

fn note_failures(
    mut failures: MessageReader<UntypedAssetLoadFailedEvent>,
    server: Res<AssetServer>,
    mut faults: ResMut<Faults>,
) {
    // A later load may have gone well already, or be under way.
    for failure in failures.read().filter(|failure| !server.load_state(failure.id).is_loaded()) {
        let name = name_of(failure.path.path());
        let problems = match &failure.error {
            AssetLoadError::AssetLoaderError(error) => error.error().downcast_ref::<Problems>().cloned(),
            AssetLoadError::AssetReaderError(AssetReaderError::Io(error)) => {
                Some(Problem::in_file(&name, error.to_string()).into())
            }
            _ => None,
        };
        faults.set(&name, problems.unwrap_or_else(|| Problem::in_file(&name, failure.error.to_string()).into()));
    }
}

/// A file that is no longer in use will not be loaded again, so any change to it has to count as a cure.
fn forget_unused(mut changes: MessageReader<FileChanged>, server: Res<AssetServer>, mut faults: ResMut<Faults>) {
    for FileChanged(name) in changes.read() {
        if faults.by_finder.contains_key(name) && server.get_path_id(AssetPath::from_path_buf(name.into())).is_none() {
            faults.clear(name);
        }
    }
}
