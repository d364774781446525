//! The actions that can change progress. Every other sentence leads back to the state that it started from.

use crate::story::*;

/// A sentence, with a condition without which it cannot matter.
struct Candidate<'a> {
    sentence: Sentence,
    when: Option<&'a Condition>,
}

pub struct Moves<'a> {
    story: &'a Story,
    by_room: Vec<Vec<Candidate<'a>>>,
    by_topic: Vec<Vec<usize>>,
}

impl<'a> Moves<'a> {
    pub fn new(story: &'a Story) -> Self {
        let matters = |effects: &[Effect]| Effect::progress(effects).next().is_some();
        let in_room = |room| {
            let rules = story.rules_in(room).filter(|rule| matters(&rule.effects));
            let of_rules = rules.flat_map(|rule| {
                sentences(story, room, rule).map(|sentence| Candidate { sentence, when: Some(&rule.when) })
            });
            of_rules.chain(exits(story, room).map(|sentence| Candidate { sentence, when: None })).collect()
        };
        let by_topic = story
            .topics
            .values()
            .map(|topic| (0..topic.replies.len()).filter(|&at| matters(&topic.replies[at].effects)).collect());
        Self { story, by_room: story.rooms.ids().map(in_room).collect(), by_topic: by_topic.collect() }
    }

    /// Visits each other state that one action leads to. `can_pass` says whether the trial in hand can be passed.
    pub fn each(&self, from: &Progress, can_pass: impl FnOnce() -> bool, mut visit: impl FnMut(Action, Progress)) {
        let mut attempt = |action| match self.story.advance(from, action, &mut NullSink) {
            Ok(next) if next != *from => visit(action, next),
            _ => {}
        };
        if let Some(topic) = from.topic {
            return self.by_topic[topic.index()].iter().for_each(|&reply| attempt(Action::Reply(reply)));
        }
        match from.trial.map(|trial| &self.story.trials[trial].limit) {
            None => {}
            Some(Limit::NoRunning { goal, .. }) => [Action::Do(*goal), Action::Fail].into_iter().for_each(&mut attempt),
            Some(_) => return can_pass().then_some(Action::Pass).into_iter().chain([Action::Fail]).for_each(attempt),
        }
        for candidate in &self.by_room[from.place.room.index()] {
            if candidate.sentence.items().all(|item| from.has(item))
                && candidate.when.is_none_or(|when| when.allows(from))
            {
                attempt(Action::Do(candidate.sentence));
            }
        }
    }
}

pub fn exits(story: &Story, room: RoomId) -> impl Iterator<Item = Sentence> {
    let exits = story.rooms[room].things.iter().filter(|(_, thing)| thing.exit.is_some());
    exits.map(move |(id, _)| Sentence::new(Verb::Go, Noun::Thing(InRoom { room, id })))
}

/// The sentences that a rule's triggers spell out in a room. Any other that reaches the rule has a twin among these.
pub fn sentences<'a>(story: &'a Story, room: RoomId, rule: &'a Rule) -> impl Iterator<Item = Sentence> + 'a {
    rule.triggers.iter().flat_map(move |trigger| {
        let things = story.rooms[room].things.ids().map(move |id| Noun::Thing(InRoom { room, id }));
        let targets = things.chain(story.items.ids().map(Noun::Item)).filter(|&noun| trigger.target.admits(noun));
        targets.flat_map(move |target| {
            let fits = move |&item: &_| {
                trigger.item.is_some_and(|it: Pattern| it.admits(Noun::Item(item))) && Noun::Item(item) != target
            };
            let items = story.items.ids().filter(fits).map(Some).chain(trigger.item.is_none().then_some(None));
            items.map(move |item| Sentence { verb: trigger.verb, item, target })
        })
    })
}
