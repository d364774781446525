//! Conversations, and replies that are cut short for want of breath.

use super::{Action, Breath, Change, Condition, Effect, Progress, TopicId};
use crate::source::SourceLocation;
use crate::tuning::Tuning;

#[derive(Debug)]
pub struct Topic {
    pub replies: Vec<Reply>,
    pub location: SourceLocation,
}

impl Topic {
    /// Whether some reply is on offer, whatever the notes, and whatever an effect has just set his stamina to.
    pub(super) fn is_live(&self, progress: &Progress) -> bool {
        let sure = self.replies.iter().filter(|it| progress.body.new_breath.is_none() || !it.when.reads_stamina());
        progress.facts.satisfy_any(sure.flat_map(|reply| reply.when.literals_with(progress, |_, _| false)))
    }

    /// Every change to progress that a reply may make.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.replies.iter().flat_map(Reply::outcomes).flat_map(|effects| Effect::progress(effects))
    }

    pub fn onward(&self) -> impl Iterator<Item = TopicId> {
        self.changes().filter_map(|change| if let Change::Topic(next) = change { *next } else { None })
    }
}

#[derive(Debug)]
pub struct Reply {
    pub text: String,
    /// With its marks, as a translation knows it.
    pub marked: String,
    pub when: Condition,
    /// If he says it all.
    pub effects: Vec<Effect>,
    pub marks: Vec<Mark>,
    /// The note that says that it has been chosen before.
    pub used: std::sync::Arc<str>,
}

/// A place in a reply where he may run out of breath.
#[derive(Debug)]
pub struct Mark {
    /// In bytes of the reply's text.
    pub end: usize,
    pub effects: Vec<Effect>,
}

impl Reply {
    pub fn outcomes(&self) -> impl Iterator<Item = &Vec<Effect>> {
        self.marks.iter().map(|mark| &mark.effects).chain([&self.effects])
    }

    /// Whether it can end the conversation, with nothing else to come of it.
    pub fn leaves(&self) -> bool {
        let mut changes = Effect::progress(&self.effects).peekable();
        changes.peek().is_some() && changes.all(|change| *change == Change::Topic(None))
    }

    /// The last mark that his breath reaches, or else the first. None if he can say it all.
    pub fn cut(&self, breath: Breath, tuning: &Tuning) -> Option<usize> {
        // Without the slack, a curve that passes through a whole number could fall a word short there.
        let words = tuning.staging.words_per_breath.get_result(Breath::at_level(breath.level()).0) + 1e-9;
        let reaches = |end: usize| self.text[..end].split_whitespace().count() as f64 <= words;
        let is_cut = !self.marks.is_empty() && !reaches(self.text.len());
        is_cut.then(|| self.marks.iter().rposition(|mark| reaches(mark.end)).unwrap_or(0))
    }

    /// What choosing it comes to. `number` is its place in the topic.
    pub fn action(&self, number: usize, breath: Breath, tuning: &Tuning) -> Action {
        self.cut(breath, tuning).map_or(Action::Reply(number), |mark| Action::CutReply(number, mark))
    }
}
