//! Which parts of a story depend on the hero's stamina.

use super::*;
use crate::tuning::Tuning;

/// How much his stamina matters to something, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BreathUse {
    None,
    /// It only picks text.
    Flavour,
    /// A race begins with it.
    Start,
    /// A Spent trial judges it.
    Judged,
    /// A condition reads it, or a conversation holds it.
    Read,
}

impl Story {
    pub(super) fn note_breath_uses(&mut self) {
        let reads = |story: &Self, reply: &Reply| {
            let by_effects = matches!(story.breath_use(&reply.effects), BreathUse::Flavour | BreathUse::Read);
            by_effects || !reply.marks.is_empty() || reply.when.reads_stamina()
        };
        loop {
            let mut held = self.breath_uses.held_topics.clone();
            for (id, topic) in self.topics.iter().filter(|(_, topic)| topic.replies.iter().any(|it| reads(self, it))) {
                held.insert(id);
                held.extend(topic.onward());
            }
            let onward = Vec::from_iter(held.iter().flat_map(|&id| self.topics[id].onward()));
            held.extend(onward);
            if std::mem::replace(&mut self.breath_uses.held_topics, held) == self.breath_uses.held_topics {
                break;
            }
        }
        let is_read = |&room: &RoomId| self.rules_in(room).any(|rule| self.rule_breath_use(rule) == BreathUse::Read);
        self.breath_uses.rooms = self.rooms.ids().filter(is_read).collect();
    }

    pub fn breath_use(&self, effects: &[Effect]) -> BreathUse {
        let of_effect = |effect: &Effect| match effect {
            Effect::If { when, changes_progress: true, .. } if when.reads_stamina() => BreathUse::Read,
            Effect::If { when, then, otherwise, .. } => {
                let own = if when.reads_stamina() { BreathUse::Flavour } else { BreathUse::None };
                own.max(self.breath_use(then)).max(self.breath_use(otherwise))
            }
            Effect::Vary(vary) => vary.variants.iter().map(|it| self.breath_use(it)).fold(BreathUse::None, Ord::max),
            Effect::Cue(Cue::Change(Change::Enter(spot))) => self.breath_use(&self.rooms[spot.room].enter),
            Effect::Cue(Cue::Change(Change::Topic(Some(topic)))) if self.holds_breath(*topic) => BreathUse::Read,
            Effect::Cue(Cue::Change(Change::Trial(Some(trial)))) => match self.trials[*trial].limit {
                Limit::NoRunning { .. } => BreathUse::None,
                Limit::Spent { .. } => BreathUse::Judged,
                _ => BreathUse::Start,
            },
            Effect::Cue(_) => BreathUse::None,
        };
        effects.iter().map(of_effect).fold(BreathUse::None, Ord::max)
    }

    fn rule_breath_use(&self, rule: &Rule) -> BreathUse {
        if rule.when.reads_stamina() { BreathUse::Read } else { self.breath_use(&rule.effects) }
    }

    /// Whatever the flags and items are.
    pub fn action_breath_use(&self, situation: &Progress, action: Action) -> BreathUse {
        let trial = situation.trial.map(|trial| &self.trials[trial]);
        let of_trial = match trial {
            Some(trial) if action == trial.passing_action() => self.breath_use(&trial.pass),
            Some(trial) if action == Action::Fail => self.breath_use(&trial.fail),
            _ => BreathUse::None,
        };
        of_trial.max(match (action, situation.topic) {
            (Action::Do(sentence), _) => self.sentence_breath_use(situation.place.room, sentence),
            (Action::Reply(reply), Some(topic)) => self.breath_use(&self.topics[topic].replies[reply].effects),
            _ => BreathUse::None,
        })
    }

    fn sentence_breath_use(&self, room: RoomId, sentence: Sentence) -> BreathUse {
        let rules = self.rules_in(room).filter(|rule| rule.triggers.iter().any(|it| it.distance(sentence).is_some()));
        let by_exit = match (sentence.verb, sentence.thing().and_then(|thing| self[thing].exit)) {
            (Verb::Go, Some(exit)) => self.breath_use(&self.rooms[exit.room].enter),
            (Verb::Open | Verb::Use, Some(_)) => {
                self.sentence_breath_use(room, Sentence::new(Verb::Go, sentence.target))
            }
            _ => BreathUse::None,
        };
        rules.map(|rule| self.rule_breath_use(rule)).fold(by_exit, Ord::max)
    }

    pub fn holds_breath(&self, topic: TopicId) -> bool {
        self.breath_uses.held_topics.contains(&topic)
    }

    /// Whether his breath is part of this state: in a conversation that holds it, or at the start of a trial.
    pub fn keeps_breath(&self, progress: &Progress) -> bool {
        progress.topic.is_some_and(|topic| self.holds_breath(topic))
            || progress.trial.is_some_and(|trial| !self.trials[trial].allows_actions())
    }

    /// Whether his breath is held while he walks up to do this. Nobody could time the walk to someone who moves about.
    pub fn holds_breath_on_the_way(&self, progress: &Progress, sentence: Sentence) -> bool {
        sentence.thing().is_some_and(|thing| self.moves_about(thing))
            && self.action_breath_use(progress, Action::Do(sentence)) != BreathUse::None
    }

    pub fn reads_breath_in(&self, room: RoomId) -> bool {
        self.breath_uses.rooms.contains(&room)
    }

    /// His breath in a state that keeps it.
    pub fn breath_in(&self, progress: &Progress, tuning: &Tuning) -> Breath {
        let set = progress.body.new_breath.map(|parameter| Breath(tuning.value(self.parameters.name(parameter))));
        set.unwrap_or(progress.body.breath)
    }
}
