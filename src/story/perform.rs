//! Plays a list of effects. Progress comes out the same with any sink, since no change to it may depend on flavour.

use std::ops::Range;

use super::{Breath, Change, Condition, Cue, Effect, Flavour, Progress, Rule, Story, Vary};

/// Which branches of a condition that reads notes are to be played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Branches {
    pub holds: bool,
    pub fails: bool,
}

/// Receives the cues of a step, and decides its flavour. The defaults skip all flavour.
pub trait EffectSink {
    fn on_cue(&mut self, _story: &Story, _cue: &Cue) {}

    fn on_rule(&mut self, _rule: &Rule) {}

    /// Whether to look into an `If` that changes no progress.
    fn wants(&self, _flavour: &Effect) -> bool {
        false
    }

    fn branches(&self, _when: &Condition, _progress: &Progress) -> Branches {
        Branches::default()
    }

    fn variants(&mut self, _vary: &Vary) -> Range<usize> {
        0..0
    }
}

/// Ignores everything, for searches.
pub struct NullSink;

impl EffectSink for NullSink {}

/// Collects the cues for the game to play, and keeps the flavour.
pub(super) struct CueRecorder {
    pub flavour: Flavour,
    pub cues: Vec<Cue>,
}

impl EffectSink for CueRecorder {
    fn on_cue(&mut self, story: &Story, cue: &Cue) {
        match cue {
            Cue::Change(change) => self.flavour.apply(story, change),
            Cue::Say(line) => self.flavour.hear(story, &story.lines[*line].text),
            _ => {}
        }
        self.cues.push(cue.clone());
    }

    fn wants(&self, _: &Effect) -> bool {
        true
    }

    fn branches(&self, when: &Condition, progress: &Progress) -> Branches {
        let holds = when.holds_with(progress, |note, wanted| self.flavour.notes.contains(note) == wanted);
        Branches { holds, fails: !holds }
    }

    fn variants(&mut self, vary: &Vary) -> Range<usize> {
        let count = self.flavour.counts.entry(vary.key.clone()).or_default();
        let last = vary.variants.len().saturating_sub(1);
        let turn = (*count as usize).min(last);
        *count = if turn == last && vary.cycles { 0 } else { last.min(turn + 1) as u32 };
        turn..vary.variants.len().min(turn + 1)
    }
}

pub(super) struct EffectRunner<'a, A> {
    pub story: &'a Story,
    pub progress: Progress,
    pub sink: &'a mut A,
}

impl<A: EffectSink> EffectRunner<'_, A> {
    pub fn play(&mut self, effects: &[Effect]) {
        for effect in effects {
            match effect {
                Effect::Cue(cue) => self.cue(cue),
                Effect::If { changes_progress: false, .. } if !self.sink.wants(effect) => {}
                Effect::If { when, then, otherwise, .. } => {
                    let branches = self.branches(when);
                    if branches.holds {
                        self.play(then);
                    }
                    if branches.fails {
                        self.play(otherwise);
                    }
                }
                Effect::Vary(vary) => {
                    vary.variants[self.sink.variants(vary)].iter().for_each(|variant| self.play(variant))
                }
            }
        }
    }

    pub fn branches(&self, when: &Condition) -> Branches {
        if when.reads_flavour() {
            return self.sink.branches(when, &self.progress);
        }
        let holds = when.allows(&self.progress);
        Branches { holds, fails: !holds }
    }

    pub fn change(&mut self, change: Change) {
        self.cue(&Cue::Change(change));
    }

    pub fn cue(&mut self, cue: &Cue) {
        self.sink.on_cue(self.story, cue);
        let Cue::Change(change) = cue else { return };
        self.progress.apply(change);
        if let Change::Enter(spot) = change {
            self.progress.topic = None;
            self.play(&self.story.rooms[spot.room].enter);
        }
    }

    /// Ends a step. A new trial closes the conversation and walks the hero to its start, unless he has left its room.
    pub fn finish(mut self, before: &Progress) -> Progress {
        let story = self.story;
        let may_run = |&trial: &_| !self.progress.ended && story.trials[trial].can_run_in(self.progress.place.room);
        let begun = self.progress.trial.filter(|_| self.progress.trial != before.trial);
        if begun.is_some_and(|trial| !may_run(&trial)) {
            self.change(Change::Trial(None));
        } else if let Some(trial) = begun.map(|id| &story.trials[id]) {
            self.progress.topic = None;
            if trial.finish().is_some() {
                self.cue(&Cue::Walk { who: story.hero, to: trial.start });
                self.change(Change::Stand(trial.start));
            }
        }
        // A talk with nothing left to say would hold the player for ever.
        let is_live = |topic| story.topics[topic].is_live(&self.progress);
        self.progress.topic = self.progress.topic.filter(|&topic| !self.progress.ended && is_live(topic));
        if !story.keeps_breath(&self.progress) {
            self.progress.body.new_breath = None;
        }
        if !story.keeps_breath(&self.progress) || self.progress.body.new_breath.is_some() {
            self.progress.body.breath = Breath::FRESH;
        }
        let (area, spot) = (story.walkable_area(&self.progress), self.progress.place.id);
        let keeps_place = story.keeps_exact_place(&self.progress);
        self.progress.place.id = if keeps_place { area.on_floor(spot) } else { area.home(spot) };
        self.progress
    }
}
