//! The moves that can change progress, and whether a player can count on making each.

use indexmap::IndexMap;

use super::clicks::can_click;
use super::trials::{Verdict, judge};
use crate::story::*;
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub action: Action,
    /// The foothold that the hero walks to first, for an action that he takes from wherever he is.
    pub foothold: Option<SpotId>,
}

impl Move {
    /// The state that the action is taken in. None if he cannot walk to the foothold.
    pub fn starting_from(self, story: &Story, progress: &Progress) -> Option<Progress> {
        let mut moved = progress.clone();
        if let Some(spot) = self.foothold {
            moved.place.id = story.footholds(progress).find(|it| it.spot == spot)?.spot;
        }
        Some(moved)
    }

    pub fn outcome(self, story: &Story, progress: &Progress) -> Option<Progress> {
        story.advance(&self.starting_from(story, progress)?, self.action, &mut NullSink).ok()
    }
}

/// Makes moves from a new game. `visit` sees each with the state before it, and the progress after.
pub fn play(story: &Story, moves: &[Move], mut visit: impl FnMut(usize, &State, &Progress)) -> Option<State> {
    moves.iter().enumerate().try_fold(story.begin().state, |mut state, (position, by)| {
        visit(position, &state, &by.outcome(story, &state.progress)?);
        state.progress = by.starting_from(story, &state.progress)?;
        Some(story.step_on(state, by.action).ok()?.state)
    })
}

pub struct Outcome {
    pub progress: Progress,
    /// False for what only some players could do, such as winning a race with relaxed timing.
    pub is_certain: bool,
}

/// All that a trial's outcome depends on, so that each case is simulated once.
#[derive(PartialEq, Eq, Hash)]
pub struct Attempt {
    trial: TrialId,
    floor: OpenAreas,
    /// Which of their `gaits` the hero and any rival have.
    gaits: [Option<usize>; 2],
}

pub struct Moves<'a> {
    pub story: &'a Story,
    pub tuning: &'a Tuning,
    pub verdicts: IndexMap<Attempt, Verdict>,
    /// The things that were there to be acted on, but could not be clicked.
    pub unclickable: Vec<InRoom<ThingId>>,
}

impl<'a> Moves<'a> {
    pub fn new(story: &'a Story, tuning: &'a Tuning) -> Self {
        Self { story, tuning, verdicts: IndexMap::new(), unclickable: Vec::new() }
    }

    /// Whatever the facts. Every other move leads back to the state that it started from, or has a twin among these.
    pub fn worth_trying(&self, situation: &Progress) -> Vec<Move> {
        let (story, room) = (self.story, situation.place.room);
        let matters = |effects: &[Effect]| Effect::progress(effects).next().is_some();
        let trial = situation.trial.map(|trial| &story.trials[trial]);
        // Failing comes first: where passing comes to the same, failing needs no plan.
        let mut actions = Vec::from_iter(trial.into_iter().flat_map(|trial| [Action::Fail, trial.passing_action()]));
        if situation.ended {
            return Vec::new();
        } else if let Some(topic) = situation.topic {
            let replies = story.topics[topic].replies.iter().enumerate();
            actions = replies.filter(|(_, reply)| matters(&reply.effects)).map(|(at, _)| Action::Reply(at)).collect();
        } else if trial.is_none_or(Trial::allows_actions) {
            let rules = story.rules_in(room).filter(|rule| matters(&rule.effects));
            let of_rules = rules.flat_map(|rule| sentences(story, room, rule));
            actions.extend(exits(story, room).chain(of_rules).map(Action::Do));
        }
        let footholds = story.rooms[room].footholds.iter().filter(|_| !story.keeps_exact_place(situation));
        let from_each = |action| {
            let anywhere = footholds.clone().filter(|_| is_from_afar(story, action)).map(|it| Some(it.spot));
            let choices = Vec::from_iter(anywhere);
            (if choices.is_empty() { vec![None] } else { choices })
                .into_iter()
                .map(move |foothold| Move { action, foothold })
        };
        actions.into_iter().flat_map(from_each).collect()
    }

    /// None if nobody could make the move in this state.
    pub fn make(&mut self, by: Move, from: &Progress) -> Option<Outcome> {
        let (story, progress) = (self.story, by.outcome(self.story, from)?);
        let is_certain = match by.action {
            Action::Do(_) if progress == *from => return None,
            Action::Do(sentence) => match sentence.thing() {
                Some(thing) if !can_click(story, from, thing) => {
                    self.unclickable.push(thing);
                    false
                }
                // Only a script can walk into an item.
                thing => thing.is_some() || sentence.verb != Verb::Go,
            },
            Action::Reply(_) => true,
            Action::Fail if story.trials[from.trial?].allows_actions() => true,
            Action::Fail => self.verdict(from)?.can_be_failed,
            Action::Pass => Some(self.verdict(from)?).filter(|it| it.may_be_passed)?.passes(),
        };
        Some(Outcome { progress, is_certain })
    }

    pub fn verdict(&mut self, state: &Progress) -> Option<&Verdict> {
        let (story, trial) = (self.story, state.trial?);
        let rival = if let Limit::Rival { who, .. } = story.trials[trial].limit { Some(who) } else { None };
        let gaits = [Some(story.hero), rival].map(|who| story.characters[who?].gait_in(state));
        let key = Attempt { trial, floor: story.rooms[state.place.room].open_areas(state), gaits };
        let unwatched = || Progress { facts: state.facts.clone().unwatched(), ..*state };
        Some(self.verdicts.entry(key).or_insert_with(|| judge(story, self.tuning, trial, &unwatched())))
    }
}

/// Whether the hero may do it without first walking to a standing point.
fn is_from_afar(story: &Story, action: Action) -> bool {
    let Action::Do(sentence) = action else { return true };
    sentence.verb == Verb::LookAt || sentence.thing().is_none_or(|thing| story[thing].stand.is_none())
}

pub fn exits(story: &Story, room: RoomId) -> impl Iterator<Item = Sentence> {
    let exits = story.rooms[room].things.iter().filter(|(_, thing)| thing.exit.is_some());
    exits.map(move |(id, _)| Sentence::new(Verb::Go, Noun::Thing(InRoom { room, id })))
}

/// The sentences that a rule's triggers spell out in a room. Any other that reaches the rule has a twin among these.
pub fn sentences(story: &Story, room: RoomId, rule: &Rule) -> Vec<Sentence> {
    let nouns = |pattern| match pattern {
        Pattern::Exactly(noun) => vec![noun],
        Pattern::Anything => {
            let things = story.rooms[room].things.ids().map(|id| Noun::Thing(InRoom { room, id }));
            things.chain(story.items.ids().map(Noun::Item)).collect()
        }
    };
    let mut all = Vec::new();
    for &Trigger { verb, item, target } in &rule.triggers {
        let held = |noun| if let Noun::Item(item) = noun { Some(Some(item)) } else { None };
        let items = item.map_or(vec![None], |pattern| nouns(pattern).into_iter().filter_map(held).collect());
        for target in nouns(target) {
            let others = items.iter().filter(|item| item.map(Noun::Item) != Some(target));
            all.extend(others.map(|&item| Sentence { verb, item, target }));
        }
    }
    all
}
