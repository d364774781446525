//! Puts newly loaded curves and story into force, if the game can use them. Otherwise the last good ones stay.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::{asset::AssetPath, prelude::*};
use bevy_asset_loader::prelude::AssetCollection;

use super::{
    Data, Faults, FileChanged, Reload,
    loaders::{CurveAsset, STORY, StoryAsset},
};
use crate::{curve::CurveFile, source::Problems, story::Story, tuning::Tuning};

/// Files that read well, each on its own, but that the game cannot use.
const FINDER: &str = "content";

type CurveFiles = BTreeMap<String, Arc<CurveFile>>;

#[derive(Resource, Clone, Deref)]
pub struct LoadedStory(pub Arc<Story>);

#[derive(Resource, Clone, Deref)]
pub struct LoadedTuning(pub Arc<Tuning>);

/// Every id of the earlier story is void, so whoever holds one must drop it. `earlier` is none for the first story.
#[derive(Event)]
pub struct StoryReplaced {
    pub earlier: Option<Arc<Story>>,
}

#[derive(Resource)]
pub struct ContentAssets {
    curves: BTreeMap<String, Handle<CurveAsset>>,
    story: Handle<StoryAsset>,
}

/// By hand, since the list of curve files is whatever the folder holds.
impl AssetCollection for ContentAssets {
    fn create(world: &mut World) -> Self {
        let server = world.resource::<AssetServer>();
        let curves =
            world.resource::<Data>().curve_files().into_iter().map(|name| (name.clone(), load_curves(server, &name)));
        Self { curves: curves.collect(), story: server.load(STORY) }
    }

    fn load(world: &mut World) -> Vec<UntypedHandle> {
        let Self { curves, story } = Self::create(world);
        curves.into_values().map(Handle::untyped).chain([story.untyped()]).collect()
    }
}

fn load_curves(server: &AssetServer, name: &str) -> Handle<CurveAsset> {
    server.load(AssetPath::from_path_buf(name.into()))
}

/// The latest readable version of each file, whether or not it is in force.
#[derive(Resource, Default)]
pub struct Drafts {
    /// The curve editor puts its unsaved work here, so that it is felt at once.
    pub curves: CurveFiles,
    story: Option<Arc<Story>>,
}

#[derive(Resource, Default)]
struct Adopted {
    curves: CurveFiles,
    /// The files that have been saved since they were last put into force.
    to_announce: BTreeSet<String>,
}

pub fn plugin(app: &mut App) {
    let systems = (follow_folder, gather_drafts, adopt.run_if(resource_changed::<Drafts>)).chain();
    app.init_resource::<Drafts>()
        .init_resource::<Adopted>()
        .add_systems(PostUpdate, systems.in_set(Reload::Adopt).run_if(resource_exists::<ContentAssets>));
}

/// Picks up a new curve file, and lets go of a deleted one that the game can do without.
fn follow_folder(
    mut changes: MessageReader<FileChanged>,
    (data, server): (Res<Data>, Res<AssetServer>),
    (mut assets, mut drafts, mut adopted): (ResMut<ContentAssets>, ResMut<Drafts>, ResMut<Adopted>),
    mut faults: ResMut<Faults>,
) {
    for FileChanged(name) in changes.read() {
        if name.ends_with(".ron") {
            adopted.to_announce.insert(name.clone());
        } else if !name.starts_with("assets/curves/") {
        } else if data.curve_files().contains(name) {
            assets.curves.entry(name.clone()).or_insert_with(|| load_curves(&server, name));
        } else if assets.curves.contains_key(name) {
            let mut rest = drafts.curves.clone();
            rest.remove(name);
            if drafts.story.as_ref().is_some_and(|story| combine(&rest, story).is_ok()) {
                assets.curves.remove(name);
                drafts.curves = rest;
                faults.clear(name);
            }
        }
    }
}

fn gather_drafts(
    (mut curve_events, mut story_events): (
        MessageReader<AssetEvent<CurveAsset>>,
        MessageReader<AssetEvent<StoryAsset>>,
    ),
    (assets, curves, stories): (Res<ContentAssets>, Res<Assets<CurveAsset>>, Res<Assets<StoryAsset>>),
    (mut drafts, mut adopted): (ResMut<Drafts>, ResMut<Adopted>),
    in_force: Option<Res<LoadedStory>>,
) {
    let events: Vec<_> = curve_events.read().collect();
    for (name, handle) in &assets.curves {
        let has_loaded = events.iter().any(|event| event.is_added(handle) || event.is_modified(handle));
        if let Some(CurveAsset(file)) = curves.get(handle).filter(|_| has_loaded || !drafts.curves.contains_key(name)) {
            drafts.curves.insert(name.clone(), file.clone());
            adopted.to_announce.extend(in_force.is_some().then(|| name.clone()));
        }
    }
    if story_events.read().count() > 0 || drafts.story.is_none() {
        drafts.story = stories.get(&assets.story).map(|story| story.0.clone());
    }
}

fn combine(curves: &CurveFiles, story: &Story) -> Result<Tuning, Problems> {
    let tuning = Tuning::new(curves.values().cloned().collect())?;
    story.mentions.fit(&tuning).map(|()| tuning)
}

fn adopt(
    drafts: Res<Drafts>,
    in_force: Option<Res<LoadedStory>>,
    (mut adopted, mut faults): (ResMut<Adopted>, ResMut<Faults>),
    mut commands: Commands,
) {
    let Some(draft_story) = &drafts.story else { return };
    let earlier = in_force.map(|story| story.0.clone());
    let whole = combine(&drafts.curves, draft_story);
    faults.set(FINDER, whole.as_ref().err().cloned().unwrap_or_default());
    let (curves, story) = match (whole, &earlier) {
        (Ok(_), _) => (drafts.curves.clone(), draft_story),
        (Err(_), Some(earlier)) => salvage(&drafts.curves, &adopted.curves, [draft_story, earlier]),
        (Err(_), None) => return,
    };

    let is_adopted =
        |name: &String| curves.get(name).zip(drafts.curves.get(name)).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
    let story_is_new = earlier.as_ref().is_none_or(|earlier| !Arc::ptr_eq(earlier, story));
    let announced: Vec<_> = adopted
        .to_announce
        .extract_if(.., |name| is_adopted(name) || (story_is_new && name.ends_with(".ron")))
        .collect();
    for name in announced {
        let text_in = |files: &CurveFiles| files.get(&name).map(|file| file.source.text().to_owned());
        faults.log_reload(&name, text_in(&curves) != text_in(&adopted.curves));
    }
    if let Ok(tuning) = combine(&curves, story) {
        commands.insert_resource(LoadedTuning(Arc::new(tuning)));
    }
    if story_is_new {
        commands.insert_resource(LoadedStory(story.clone()));
        commands.trigger(StoryReplaced { earlier });
    }
    adopted.curves = curves;
}

/// Takes each draft that fits with what is in force, so that one bad file does not hold up the others.
fn salvage<'a>(
    drafts: &CurveFiles,
    adopted: &CurveFiles,
    [draft, earlier]: [&'a Arc<Story>; 2],
) -> (CurveFiles, &'a Arc<Story>) {
    let mut curves = adopted.clone();
    for (name, file) in drafts {
        let mut trial = curves.clone();
        trial.insert(name.clone(), file.clone());
        if combine(&trial, earlier).is_ok() {
            curves = trial;
        }
    }
    let story = if combine(&curves, draft).is_ok() { draft } else { earlier };
    (curves, story)
}
