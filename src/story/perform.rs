//! Plays a list of effects. Progress comes out the same whoever is watching, since flavour cannot hold a change to it.

use std::ops::Range;

use super::{Change, Condition, Cue, Effect, Flavour, Progress, Rule, Story, Vary};

/// Which branches of a condition that reads notes are to be played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Verdicts {
    pub holds: bool,
    pub fails: bool,
}

/// Whoever watches a step, and decides what is a matter of flavour. The defaults skip all flavour.
pub trait Audience {
    fn watch(&mut self, _story: &Story, _cue: &Cue) {}

    fn rule_used(&mut self, _rule: &Rule) {}

    fn judge(&self, _when: &Condition, _progress: &Progress) -> Verdicts {
        Verdicts::default()
    }

    fn pick(&mut self, _vary: &Vary) -> Range<usize> {
        0..0
    }
}

/// The audience of a search.
pub struct Nobody;

impl Audience for Nobody {}

/// The audience of the game itself.
pub(super) struct Player {
    pub flavour: Flavour,
    pub cues: Vec<Cue>,
}

impl Audience for Player {
    fn watch(&mut self, story: &Story, cue: &Cue) {
        match cue {
            Cue::Change(change) => self.flavour.apply(story, change),
            Cue::Say(line) => self.flavour.hear(story, &story.lines[*line].text),
            _ => {}
        }
        self.cues.push(cue.clone());
    }

    fn judge(&self, when: &Condition, progress: &Progress) -> Verdicts {
        let holds = when.holds_with(progress, |note, wanted| self.flavour.notes.contains(note) == wanted);
        Verdicts { holds, fails: !holds }
    }

    fn pick(&mut self, vary: &Vary) -> Range<usize> {
        let count = self.flavour.counts.entry(vary.key.clone()).or_default();
        let last = vary.variants.len().saturating_sub(1);
        let turn = (*count as usize).min(last);
        *count = if turn < last {
            turn + 1
        } else if vary.cycles {
            0
        } else {
            last
        } as u32;
        turn..vary.variants.len().min(turn + 1)
    }
}

pub(super) struct Performance<'a, A> {
    pub story: &'a Story,
    pub progress: Progress,
    pub audience: &'a mut A,
}

impl<A: Audience> Performance<'_, A> {
    pub fn play(&mut self, effects: &[Effect]) {
        for effect in effects {
            match effect {
                Effect::Cue(cue) => self.cue(cue),
                Effect::If { when, then, otherwise } => {
                    let verdicts = self.judge(when);
                    if verdicts.holds {
                        self.play(then);
                    }
                    if verdicts.fails {
                        self.play(otherwise);
                    }
                }
                Effect::Vary(vary) => {
                    vary.variants[self.audience.pick(vary)].iter().for_each(|variant| self.play(variant))
                }
            }
        }
    }

    pub fn judge(&self, when: &Condition) -> Verdicts {
        if when.reads_flavour() {
            return self.audience.judge(when, &self.progress);
        }
        let holds = when.allows(&self.progress);
        Verdicts { holds, fails: !holds }
    }

    pub fn change(&mut self, change: Change) {
        self.cue(&Cue::Change(change));
    }

    pub fn cue(&mut self, cue: &Cue) {
        self.audience.watch(self.story, cue);
        let Cue::Change(change) = cue else { return };
        self.progress.apply(change);
        if let Change::Enter(spot) = change {
            self.progress.topic = None;
            self.play(&self.story.rooms[spot.room].enter);
        }
    }

    /// Ties up a step: a new trial ends the talk and lines the hero up, and so on.
    pub fn finish(mut self, before: &Progress) -> Progress {
        let story = self.story;
        if let Some(trial) =
            self.progress.trial.filter(|_| self.progress.trial != before.trial).map(|id| &story.trials[id])
        {
            self.progress.topic = None;
            if trial.finish().is_some() && trial.start.room == self.progress.place.room {
                self.cue(&Cue::Walk { who: story.hero, to: trial.start });
                self.change(Change::Stand(trial.start));
            }
        }
        // A talk with nothing left to say would hold the player for ever.
        let is_live = |topic| story.topics[topic].replies.iter().any(|reply| !reply.when.may_fail(&self.progress));
        self.progress.topic = self.progress.topic.filter(|&topic| !self.progress.ended && is_live(topic));
        self.progress.place.id = story.layout(&self.progress).home(self.progress.place.id);
        self.progress
    }
}
