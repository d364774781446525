//! Questions about the state of the story.

use std::sync::Arc;

use super::{FlagId, ItemId, Progress, RoomId, State, TrialId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Flag(FlagId),
    Has(ItemId),
    In(RoomId),
    Trying(TrialId),
    /// The only fact that is flavour.
    Noted(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub fact: Fact,
    pub wanted: bool,
}

/// Holds when all the tests of any one alternative do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub alternatives: Vec<Vec<Test>>,
}

impl Condition {
    pub fn always() -> Self {
        Self { alternatives: vec![Vec::new()] }
    }

    pub fn never() -> Self {
        Self { alternatives: Vec::new() }
    }

    pub fn holds(&self, state: &State) -> bool {
        self.holds_with(&state.progress, |note, wanted| state.flavour.notes.contains(note) == wanted)
    }

    /// Whether it holds for some choice of notes. For a condition that reads none, that is whether it holds.
    pub fn allows(&self, progress: &Progress) -> bool {
        self.holds_with(progress, |_, _| true)
    }

    pub(super) fn holds_with(&self, progress: &Progress, note_is: impl Fn(&str, bool) -> bool) -> bool {
        let passes = |test: &Test| match &test.fact {
            Fact::Flag(flag) => progress.is_set(*flag) == test.wanted,
            Fact::Has(item) => progress.has(*item) == test.wanted,
            Fact::In(room) => (progress.place.room == *room) == test.wanted,
            Fact::Trying(trial) => (progress.trial == Some(*trial)) == test.wanted,
            Fact::Noted(note) => note_is(note, test.wanted),
        };
        self.alternatives.iter().any(|tests| tests.iter().all(passes))
    }

    /// Whether it fails for some choice of notes.
    pub fn may_fail(&self, progress: &Progress) -> bool {
        !self.holds_with(progress, |_, _| false)
    }

    pub fn reads_flavour(&self) -> bool {
        self.tests().any(|test| matches!(test.fact, Fact::Noted(_)))
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.alternatives.iter().flatten()
    }

    /// Whether, from its wording alone, `other` holds whenever this does.
    pub fn implies(&self, other: &Self) -> bool {
        let covers =
            |own: &Vec<Test>| other.alternatives.iter().any(|tests| tests.iter().all(|test| own.contains(test)));
        self.alternatives.iter().all(covers)
    }
}
