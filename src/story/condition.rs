//! Questions about the state of the story.

use std::sync::Arc;

use super::{Breath, FlagId, ItemId, Literal, Progress, RoomId, State, TrialId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Flag(FlagId),
    Has(ItemId),
    In(RoomId),
    Trying(TrialId),
    Stamina(StaminaTest),
    /// The only fact that is flavour.
    Noted(Arc<str>),
}

/// With a [`Breath::level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StaminaTest {
    Below(u16),
    Above(u16),
}

impl StaminaTest {
    pub fn holds(self, breath: Breath) -> bool {
        match self {
            Self::Below(level) => breath.level() < level,
            Self::Above(level) => breath.level() > level,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub fact: Fact,
    pub wanted: bool,
}

impl Test {
    pub fn literal(&self) -> Option<Literal> {
        let fact = match self.fact {
            Fact::Flag(flag) => flag.into(),
            Fact::Has(item) => item.into(),
            _ => return None,
        };
        Some(Literal { fact, value: self.wanted })
    }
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
        progress.facts.satisfy_any(self.literals_with(progress, note_is))
    }

    /// What it asks of the flags and items, for some choice of notes, once the rest of the progress is known.
    pub fn literals(&self, progress: &Progress) -> impl Iterator<Item: Iterator<Item = Literal>> {
        self.literals_with(progress, |_, _| true)
    }

    pub(super) fn literals_with(
        &self,
        progress: &Progress,
        note_is: impl Fn(&str, bool) -> bool,
    ) -> impl Iterator<Item: Iterator<Item = Literal>> {
        let may_pass = move |test: &Test| match &test.fact {
            Fact::Flag(_) | Fact::Has(_) => true,
            Fact::In(room) => (progress.place.room == *room) == test.wanted,
            Fact::Trying(trial) => (progress.trial == Some(*trial)) == test.wanted,
            Fact::Stamina(stamina) => stamina.holds(progress.body.breath) == test.wanted,
            Fact::Noted(note) => note_is(note, test.wanted),
        };
        let open = self.alternatives.iter().filter(move |tests| tests.iter().all(&may_pass));
        open.map(|tests| tests.iter().filter_map(Test::literal))
    }

    /// Whether it fails for some choice of notes.
    pub fn may_fail(&self, progress: &Progress) -> bool {
        !self.holds_with(progress, |_, _| false)
    }

    pub fn reads_flavour(&self) -> bool {
        self.tests().any(|test| matches!(test.fact, Fact::Noted(_)))
    }

    pub fn reads_stamina(&self) -> bool {
        self.tests().any(|test| matches!(test.fact, Fact::Stamina(_)))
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
