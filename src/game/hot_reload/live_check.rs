//! Checks the story again after each reload, on a thread of its own, and tells the designer what a save has broken.

use std::sync::Arc;
use std::thread::JoinHandle;

use bevy::prelude::*;

use super::diagnostics::Diagnostics;
use super::watcher::FileChanged;
use crate::check::{Report, Verdict, check_assets, judge};
use crate::game::loading::{Data, LoadedStory, LoadedTuning, Waker};
use crate::game::schedule::ReloadSystems;
use crate::source::Problems;
use crate::story::{self, PuzzleId, Story};

const STORY_ORIGIN: &str = "story check";
const ASSET_ORIGIN: &str = "asset check";

/// What the checker last said. Its ids are always those of the story in force.
#[derive(Resource, Default)]
pub struct LiveCheck {
    proved: Option<Proved>,
    trials: Vec<Verdict>,
    is_due: bool,
    are_assets_due: bool,
    running: Option<JoinHandle<Outcome>>,
}

#[derive(Clone)]
struct Proved {
    story: Arc<Story>,
    report: Arc<Report>,
}

struct Outcome {
    proved: Proved,
    trials: Vec<Verdict>,
    errors: Problems,
    /// None where the pictures and sounds were not looked at again.
    asset_errors: Option<Problems>,
}

impl LiveCheck {
    /// The last search of the whole story.
    pub fn report(&self) -> Option<&Report> {
        self.proved.as_ref().map(|proved| &*proved.report)
    }

    /// A state from which this puzzle is the next to be solved.
    pub fn puzzle_start(&self, puzzle: PuzzleId) -> Option<&story::State> {
        self.report()?.proof.as_ref()?.puzzle_starts.get(puzzle.index())?.as_ref()
    }

    /// The trials, under the curves as they were at the last check.
    pub fn trials(&self) -> &[Verdict] {
        &self.trials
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
    check.is_due |= check.proved.is_none() && check.running.is_none();
}

fn notice_reloads(
    (story, tuning): (Res<LoadedStory>, Res<LoadedTuning>),
    mut changes: MessageReader<FileChanged>,
    mut check: ResMut<LiveCheck>,
) {
    if story.is_changed() && !story.is_added() {
        (check.proved, check.trials) = (None, Vec::new());
    }
    let is_media =
        |FileChanged(name): &&FileChanged| name.starts_with("assets/art") || name.starts_with("assets/sound");
    if changes.read().filter(is_media).count() > 0 {
        (check.is_due, check.are_assets_due) = (true, true);
    }
    if tuning.is_changed() && !tuning.is_added() {
        check.is_due = true;
    }
}

fn collect(story: Res<LoadedStory>, mut check: ResMut<LiveCheck>, mut diagnostics: ResMut<Diagnostics>) {
    if check.running.as_ref().is_some_and(JoinHandle::is_finished)
        && let Some(Ok(outcome)) = check.running.take().map(JoinHandle::join)
        && Arc::ptr_eq(&outcome.proved.story, &story.0)
    {
        (check.proved, check.trials) = (Some(outcome.proved), outcome.trials);
        diagnostics.set(STORY_ORIGIN, outcome.errors);
        outcome.asset_errors.into_iter().for_each(|errors| diagnostics.set(ASSET_ORIGIN, errors));
    }
}

fn start(
    (story, tuning, data): (Res<LoadedStory>, Res<LoadedTuning>, Res<Data>),
    waker: Res<Waker>,
    mut check: ResMut<LiveCheck>,
) {
    if !check.is_due || check.running.is_some() {
        return;
    }
    let (story, tuning, data, waker) = (story.0.clone(), tuning.0.clone(), data.0.clone(), waker.clone());
    // Curves decide only whether trials can be passed, so while the last proof is clean, trying those again is enough.
    let still_proved = check.proved.clone().filter(|proved| proved.report.errors.is_empty());
    let are_assets_due = std::mem::take(&mut check.are_assets_due) || check.proved.is_none();
    check.is_due = false;
    check.running = Some(std::thread::spawn(move || {
        let proved = still_proved
            .unwrap_or_else(|| Proved { story: story.clone(), report: Arc::new(Report::of_story(&story, &tuning)) });
        let attempts = proved.report.proof.iter().flat_map(|proof| &proof.trials);
        let trials: Vec<_> = attempts.map(|earlier| judge(&story, &tuning, earlier.trial, &earlier.from)).collect();
        let failures = trials.iter().filter_map(|verdict| verdict.failure(&story));
        let errors = failures.chain(proved.report.errors.iter().cloned()).collect();
        let asset_errors = are_assets_due.then(|| check_assets(&story, &data));
        waker.wake();
        Outcome { proved, trials, errors, asset_errors }
    }));
}
