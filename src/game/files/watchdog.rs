//! Checks the story again after each reload, on a thread of its own, and tells the designer what a save has broken.

use std::{sync::Arc, thread::JoinHandle};

use bevy::prelude::*;

use super::{Data, Faults, FileChanged, LoadedStory, LoadedTuning, Reload, Waker};
use crate::{
    check::{Report, Verdict, check_assets, judge},
    source::Problems,
    story::Story,
};

const STORY_FINDER: &str = "story check";
const ASSET_FINDER: &str = "asset check";

/// What the checker last said. Its ids are always those of the story in force.
#[derive(Resource, Default)]
pub struct Findings {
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

impl Findings {
    /// The last search of the whole story.
    pub fn report(&self) -> Option<&Report> {
        self.proved.as_ref().map(|proved| &*proved.report)
    }

    /// The trials, under the curves as they were at the last check.
    pub fn trials(&self) -> &[Verdict] {
        &self.trials
    }

    pub fn is_checking(&self) -> bool {
        self.is_due || self.running.is_some()
    }

    /// Nothing is checked before the first reload unless it is asked for, which spares players the work.
    pub fn request(&mut self) {
        self.is_due |= self.proved.is_none() && self.running.is_none();
    }
}

pub fn plugin(app: &mut App) {
    let systems = (notice_reloads, collect, start).chain();
    app.init_resource::<Findings>()
        .add_systems(PostUpdate, systems.in_set(Reload::Check).run_if(resource_exists::<LoadedStory>));
}

fn notice_reloads(
    (story, tuning): (Res<LoadedStory>, Res<LoadedTuning>),
    mut changes: MessageReader<FileChanged>,
    mut findings: ResMut<Findings>,
) {
    if story.is_changed() && !story.is_added() {
        (findings.proved, findings.trials) = (None, Vec::new());
    }
    let is_media =
        |FileChanged(name): &&FileChanged| name.starts_with("assets/art") || name.starts_with("assets/sound");
    if changes.read().filter(is_media).count() > 0 {
        (findings.is_due, findings.are_assets_due) = (true, true);
    }
    if tuning.is_changed() && !tuning.is_added() {
        findings.is_due = true;
    }
}

fn collect(story: Res<LoadedStory>, mut findings: ResMut<Findings>, mut faults: ResMut<Faults>) {
    if findings.running.as_ref().is_some_and(JoinHandle::is_finished)
        && let Some(Ok(outcome)) = findings.running.take().map(JoinHandle::join)
        && Arc::ptr_eq(&outcome.proved.story, &story.0)
    {
        (findings.proved, findings.trials) = (Some(outcome.proved), outcome.trials);
        faults.set(STORY_FINDER, outcome.errors);
        outcome.asset_errors.into_iter().for_each(|errors| faults.set(ASSET_FINDER, errors));
    }
}

fn start(
    content: (Res<LoadedStory>, Res<LoadedTuning>),
    data: Res<Data>,
    waker: Res<Waker>,
    mut findings: ResMut<Findings>,
) {
    if !findings.is_due || findings.running.is_some() {
        return;
    }
    let (story, tuning, data, waker) = (content.0.0.clone(), content.1.0.clone(), data.0.clone(), waker.clone());
    // Curves decide only whether trials can be passed, so while the last proof is clean, trying those again is enough.
    let still_proved = findings.proved.clone().filter(|proved| proved.report.errors.is_empty());
    let are_assets_due = std::mem::take(&mut findings.are_assets_due) || findings.proved.is_none();
    findings.is_due = false;
    findings.running = Some(std::thread::spawn(move || {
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
