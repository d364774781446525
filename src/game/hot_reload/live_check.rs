//! Checks the story again after each reload, on a thread of its own, and tells the designer what a save has broken.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::diagnostics::{Diagnostics, Origin};
use super::watcher::FileChanged;
use crate::check::{Findings, Report, Verdict, check_assets};
use crate::game::loading::{Data, Job, LoadedStory, LoadedTuning, Waker};
use crate::game::schedule::ReloadSystems;
use crate::story::Story;

/// A check takes a core, which would hold up the frames that show the save, and any save that follows at once.
const PAUSE_AFTER_SAVE: Duration = Duration::from_millis(200);

/// What the checker last said. Its ids are always those of the story in force.
#[derive(Resource, Default)]
pub struct LiveCheck {
    report: Option<Report>,
    is_due: bool,
    are_assets_due: bool,
    saved_at: Option<Instant>,
    running: Option<Job<Outcome>>,
}

struct Outcome {
    story: Arc<Story>,
    report: Report,
    /// None where the pictures and sounds were not looked at again.
    assets: Option<Findings>,
}

impl LiveCheck {
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// The trials, under the curves as they were at the last check.
    pub fn trials(&self) -> &[Verdict] {
        self.report().and_then(|report| report.proof.as_ref()).map_or(&[], |proof| &proof.trials)
    }

    pub fn is_checking(&self) -> bool {
        self.is_due || self.running.is_some()
    }
}

/// Nothing is checked before the first reload unless it is asked for, which spares players the work.
#[derive(Event)]
pub struct RequestCheck;

pub fn plugin(app: &mut App) {
    let systems = (notice_reloads, collect, start).chain();
    app.init_resource::<LiveCheck>()
        .add_observer(request_check)
        .add_systems(PostUpdate, systems.in_set(ReloadSystems::Check).run_if(resource_exists::<LoadedStory>));
}

fn request_check(_: On<RequestCheck>, mut check: ResMut<LiveCheck>) {
    check.is_due |= check.report.is_none() && check.running.is_none();
}

fn notice_reloads(
    (story, tuning): (Res<LoadedStory>, Res<LoadedTuning>),
    mut changes: MessageReader<FileChanged>,
    mut check: ResMut<LiveCheck>,
) {
    if story.is_changed() && !story.is_added() {
        check.report = None;
    }
    for FileChanged(name) in changes.read() {
        check.saved_at = Some(Instant::now());
        if name.starts_with("assets/art") || name.starts_with("assets/sound") {
            (check.is_due, check.are_assets_due) = (true, true);
        }
    }
    if tuning.is_changed() && !tuning.is_added() {
        check.is_due = true;
    }
}

fn collect(story: Res<LoadedStory>, mut check: ResMut<LiveCheck>, mut diagnostics: ResMut<Diagnostics>) {
    let Some(outcome) = check.running.as_ref().and_then(Job::take) else { return };
    check.running = None;
    if Arc::ptr_eq(&outcome.story, &story.0) {
        diagnostics.set(Origin::StoryCheck, outcome.report.errors.clone());
        diagnostics.set_warnings(Origin::StoryCheck, outcome.report.warnings.clone());
        if let Some(Findings { errors, warnings }) = outcome.assets {
            diagnostics.set(Origin::AssetCheck, errors);
            diagnostics.set_warnings(Origin::AssetCheck, warnings);
        }
        check.report = Some(outcome.report);
    }
}

fn start(
    (story, tuning, data): (Res<LoadedStory>, Res<LoadedTuning>, Res<Data>),
    waker: Res<Waker>,
    mut check: ResMut<LiveCheck>,
) {
    if !check.is_due || check.running.is_some() || check.saved_at.is_some_and(|at| at.elapsed() < PAUSE_AFTER_SAVE) {
        return;
    }
    let (story, tuning, data) = (story.0.clone(), tuning.0.clone(), data.0.clone());
    let are_assets_due = std::mem::take(&mut check.are_assets_due) || check.report.is_none();
    check.is_due = false;
    check.running = Some(waker.spawn(move || {
        let (report, assets) = (Report::of_story(&story, &tuning), are_assets_due.then(|| check_assets(&story, &data)));
        Outcome { story, report, assets }
    }));
}
