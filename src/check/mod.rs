//! Proves that the story can be won and has no dead end, under the curves as they are. `docs/checker.md` says how.

mod assets;
mod bands;
mod chart;
mod clicks;
mod course;
mod coverage;
mod durations;
mod effort;
mod exercise;
mod hints;
mod lint;
mod moves;
mod plan;
mod proof;
mod puzzles;
mod search;
mod solution;
mod traces;

mod translations;
mod trials;

pub use assets::{Findings, check_assets};
pub use bands::Band;
pub use chart::chart;
pub use hints::hint;
pub use moves::{Move, Moves};
pub use proof::{Proof, can_be_won};
pub use puzzles::{open_puzzles, prerequisites, puzzle_start};
pub use search::{Limits, Space, TooLarge};
pub use solution::choice;
pub use traces::{Runner, Sample, Traces, traces};

pub use translations::{Coverage, check_translation, messages};
pub use trials::{Verdict, judge};

use crate::source::{DataSource, Problem, Problems};
use crate::story::{Compiled, Story, compile};
use crate::tuning::Tuning;

#[derive(Debug, Default)]
pub struct Report {
    pub errors: Problems,
    /// Faults that leave the game winnable.
    pub warnings: Problems,
    /// Present once the files are sound enough to search.
    pub proof: Option<Proof>,
}

impl Report {
    /// Reads the first story afresh.
    pub fn of_files(data: &DataSource) -> (Self, Option<Story>) {
        Self::of_compiled(compile(data).swap_remove(0), data)
    }

    /// Reports every problem that can be found in one run.
    pub fn of_compiled(compiled: Compiled, data: &DataSource) -> (Self, Option<Story>) {
        let mut errors = Problems::default();
        let tuning = errors.take(Tuning::load(data));
        errors.extend(compiled.problems);
        let Some(story) = compiled.story else { return (Self { errors, ..Self::default() }, None) };
        errors.take(tuning.as_ref().map_or(Ok(()), |tuning| story.references.fit(tuning)));
        let mut report = match tuning.filter(|_| errors.is_empty()) {
            Some(tuning) => Self::of_story(&story, &tuning),
            None => Self { errors: errors.into_iter().chain(lint::lint(&story)).collect(), ..Self::default() },
        };
        let found = check_assets(&story, data);
        report.errors.extend(found.errors);
        report.warnings.extend(found.warnings);
        (report, Some(story))
    }

    /// Checks a story that has loaded, leaving out its pictures and sounds.
    pub fn of_story(story: &Story, tuning: &Tuning) -> Self {
        Self::within(story, tuning, Limits::default())
    }

    pub fn within(story: &Story, tuning: &Tuning, limits: Limits) -> Self {
        let (mut errors, mut warnings) = (lint::lint(story), Problems::default());
        warnings.extend(tuning.catalogue.files().iter().flat_map(|file| file.warnings.iter().cloned()));
        warnings.extend(story.references.unread_entries(tuning));
        durations::check_durations(story, tuning, &mut errors, &mut warnings);
        let unproved = |why| Problem::in_file(&story.id.game_file(), format!("not proved: {why}"));
        let mut proof = errors.take(proof::prove(story, tuning, limits).map_err(unproved));
        if let Some(proof) = &mut proof {
            errors.extend(std::mem::take(&mut proof.errors));
            warnings.extend(std::mem::take(&mut proof.warnings));
        }
        Self { errors, warnings, proof }
    }
}
