//! The stretches of stamina that nothing in the story tells apart.

use std::collections::BTreeSet;

use crate::story::{Breath, Change, Limit, Story};
use crate::tuning::Tuning;

/// From one [`Breath::level`] to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Band {
    pub low: u16,
    pub high: u16,
}

impl Band {
    pub const WHOLE: Self = Self { low: 0, high: Breath::TOP_LEVEL };

    pub fn all(story: &Story, tuning: &Tuning) -> Vec<Self> {
        let marked = story.topics.values().flat_map(|topic| &topic.replies).filter(|reply| !reply.marks.is_empty());
        let marked = Vec::from_iter(marked);
        let limits = story.trials.values().filter_map(|trial| match &trial.limit {
            Limit::Spent { max_stamina } => Some(tuning.value(max_stamina).to_bits()),
            _ => None,
        });
        let limits = BTreeSet::from_iter(limits);
        // He cannot change his stamina between such a conversation and its race, so he must be given the choice before.
        let held = story.topics.iter().filter(|&(id, _)| story.holds_breath(id));
        let has_tenths = held.flat_map(|(_, topic)| topic.changes()).any(|it| matches!(it, Change::Trial(Some(_))));
        let signs = |level| {
            let breath = Breath::at_level(level);
            let tests = story.breath_uses.tests.iter().map(|test| test.holds(breath));
            let tests = Vec::from_iter(tests.chain(limits.iter().map(|&most| breath.0 <= f64::from_bits(most))));
            (tests, Vec::from_iter(marked.iter().map(|it| it.cut(breath, tuning))), has_tenths.then_some(level / 100))
        };
        let levels = Vec::from_iter((0..=Breath::TOP_LEVEL).map(|level| (level, signs(level))));
        levels.chunk_by(|a, b| a.1 == b.1).map(|run| Self { low: run[0].0, high: run[run.len() - 1].0 }).collect()
    }

    pub fn contains(self, breath: Breath) -> bool {
        (self.low..=self.high).contains(&breath.level())
    }

    /// The level that is easiest to come by: fresh, spent, or else as far as can be from both edges.
    pub fn aim(self) -> Breath {
        Breath::at_level(match self {
            Self { high: Breath::TOP_LEVEL, .. } => Breath::TOP_LEVEL,
            Self { low: 0, .. } => 0,
            Self { low, high } => low.midpoint(high),
        })
    }
}
