//! Puts newly loaded curves and story into force, if the game can use them. Otherwise the last good ones stay.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::*;

use super::diagnostics::{Diagnostics, Origin};
use super::watcher::FileChanged;
use crate::curve::CurveFile;
use crate::game::loading::{
    ContentAssets, CurveAsset, Data, LoadedStories, LoadedStory, LoadedTuning, OpeningStory, StoryAsset, load_curves,
};
use crate::game::schedule::ReloadSystems;
use crate::source::{Problem, Problems};
use crate::story::Story;
use crate::tuning::Tuning;

type CurveFiles = BTreeMap<String, Arc<CurveFile>>;

/// Ids of the earlier story are no longer valid, and must be dropped. `earlier` is none at launch, and on a change of story.
#[derive(Event)]
pub struct StoryReloaded {
    pub earlier: Option<Arc<Story>>,
}

/// The latest readable version of each file, whether or not it is in force.
#[derive(Resource, Default)]
pub struct PendingAssets {
    pub curves: CurveFiles,
    stories: Option<LoadedStories>,
}

/// Puts an unsaved version of a curve file into force, as the curve editor does.
#[derive(Event)]
pub struct PreviewCurves(pub Arc<CurveFile>);

#[derive(Resource, Default)]
struct Applied {
    curves: CurveFiles,
    /// The files that have been saved since they were last put into force.
    to_announce: BTreeSet<String>,
}

pub fn plugin(app: &mut App) {
    let systems = (follow_folder, gather_pending, apply.run_if(resource_changed::<PendingAssets>)).chain();
    app.init_resource::<PendingAssets>()
        .init_resource::<Applied>()
        .add_observer(preview_curves)
        .add_systems(PostUpdate, systems.in_set(ReloadSystems::Apply).run_if(resource_exists::<ContentAssets>));
}

fn preview_curves(preview: On<PreviewCurves>, mut pending: ResMut<PendingAssets>) {
    pending.curves.insert(preview.0.source.name().to_owned(), preview.0.clone());
}

/// Keeps the curve files to those that the folder holds now.
fn follow_folder(
    mut changes: MessageReader<FileChanged>,
    (data, server): (Res<Data>, Res<AssetServer>),
    (mut assets, mut pending, mut applied): (ResMut<ContentAssets>, ResMut<PendingAssets>, ResMut<Applied>),
) {
    let changed: Vec<&String> = changes.read().map(|change| &change.0).collect();
    applied.to_announce.extend(changed.iter().filter(|name| name.ends_with(".ron")).map(|&name| name.clone()));
    if changed.iter().any(|name| name.starts_with("assets/curves")) {
        let names = data.curve_files();
        assets.curves.retain(|name, _| names.contains(name));
        if pending.curves.keys().any(|name| !names.contains(name)) {
            pending.curves.retain(|name, _| names.contains(name));
        }
        for name in names {
            assets.curves.entry(name).or_insert_with_key(|name| load_curves(&server, name));
        }
    }
}

fn gather_pending(
    mut curve_events: MessageReader<AssetEvent<CurveAsset>>,
    mut story_events: MessageReader<AssetEvent<StoryAsset>>,
    (assets, curves, stories): (Res<ContentAssets>, Res<Assets<CurveAsset>>, Res<Assets<StoryAsset>>),
    (mut pending, mut applied): (ResMut<PendingAssets>, ResMut<Applied>),
    in_force: Option<Res<LoadedStory>>,
) {
    let events: Vec<_> = curve_events.read().collect();
    for (name, handle) in &assets.curves {
        let has_loaded = events.iter().any(|event| event.is_added(handle) || event.is_modified(handle));
        if let Some(CurveAsset(file)) = curves.get(handle).filter(|_| has_loaded || !pending.curves.contains_key(name))
        {
            pending.curves.insert(name.clone(), file.clone());
            applied.to_announce.extend(in_force.is_some().then(|| name.clone()));
        }
    }
    if story_events.read().count() > 0 || pending.stories.is_none() {
        pending.stories = stories.get(&assets.story).map(|all| LoadedStories(all.0.clone()));
    }
}

/// The tuning, if these curves have all that the stories need.
pub fn combine(curves: impl IntoIterator<Item = Arc<CurveFile>>, stories: &LoadedStories) -> Result<Tuning, Problems> {
    let tuning = Tuning::new(curves.into_iter().collect())?;
    let lacks: Problems = stories.iter().filter_map(|story| story.references.fit(&tuning).err()).flatten().collect();
    lacks.or_value(tuning)
}

fn apply(
    pending: Res<PendingAssets>,
    (in_force, played, opening): (Option<Res<LoadedStories>>, Option<Res<LoadedStory>>, Res<OpeningStory>),
    (mut applied, mut diagnostics): (ResMut<Applied>, ResMut<Diagnostics>),
    mut commands: Commands,
) {
    let Some(pending_stories) = &pending.stories else { return };
    let (earlier, id) = (in_force.as_deref(), played.as_ref().map_or(&opening.0, |story| &story.id));
    let is_there =
        pending_stories.find(id).ok_or_else(|| Problem::in_file(&id.game_file(), "the file is missing").into());
    let pending_stories = earlier.filter(|_| is_there.is_err()).unwrap_or(pending_stories);
    let whole = is_there.and_then(|_| combine(pending.curves.values().cloned(), pending_stories));
    // A file that has gone is the cause of all that the game then lacks.
    let gone = applied.curves.keys().filter(|name| !pending.curves.contains_key(*name));
    let gone: Problems = gone.map(|name| Problem::in_file(name, "the file is missing")).collect();
    let problems = whole.as_ref().err().map(|lacks| if gone.is_empty() { lacks.clone() } else { gone });
    diagnostics.set(Origin::Content, problems.unwrap_or_default());
    let (curves, stories) = match (&whole, earlier) {
        (Ok(_), _) => (pending.curves.clone(), pending_stories),
        (Err(_), Some(earlier)) => apply_what_fits(&pending.curves, &applied.curves, [pending_stories, earlier]),
        (Err(_), None) => return,
    };

    let is_applied =
        |name: &String| curves.get(name).zip(pending.curves.get(name)).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
    let story_is_new = earlier.is_none_or(|earlier| !Arc::ptr_eq(earlier, stories));
    let is_due = |name: &String| is_applied(name) || (story_is_new && name.ends_with(".ron"));
    let announced: Vec<_> = applied.to_announce.extract_if(.., is_due).collect();
    for name in announced {
        let text_in = |files: &CurveFiles| files.get(&name).map(|file| file.source.text().to_owned());
        diagnostics.log_reload(&name, text_in(&curves) != text_in(&applied.curves));
    }
    if let Ok(tuning) = whole.or_else(|_| combine(curves.values().cloned(), stories)) {
        commands.insert_resource(LoadedTuning(Arc::new(tuning)));
    }
    if let Some(story) = stories.find(id).filter(|_| story_is_new) {
        commands.insert_resource(stories.clone());
        if played.as_ref().is_none_or(|played| !Arc::ptr_eq(played, story)) {
            commands.insert_resource(LoadedStory(story.clone()));
            commands.trigger(StoryReloaded { earlier: played.map(|story| story.0.clone()) });
        }
    }
    applied.curves = curves;
}

/// Takes each pending file that fits with what is in force, so that one bad file does not hold up the others.
fn apply_what_fits<'a>(
    pending: &CurveFiles,
    applied: &CurveFiles,
    [newer, earlier]: [&'a LoadedStories; 2],
) -> (CurveFiles, &'a LoadedStories) {
    let mut curves = applied.clone();
    for (name, file) in pending {
        let mut candidate = curves.clone();
        candidate.insert(name.clone(), file.clone());
        if combine(candidate.values().cloned(), earlier).is_ok() {
            curves = candidate;
        }
    }
    let stories = if combine(curves.values().cloned(), newer).is_ok() { newer } else { earlier };
    (curves, stories)
}
