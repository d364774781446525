//! The moves that can change progress, and whether a player can count on making each.

use super::bands::Band;
use super::clicks::can_click;
use super::effort::Efforts;
use super::exercise::Preparation;
use super::trials::Verdict;
use crate::story::*;
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub action: Action,
    /// The foothold that the hero walks to first, for an action that he takes from wherever he is.
    pub foothold: Option<SpotId>,
    /// The stamina that he brings to it, where that matters.
    pub band: Option<Band>,
    /// What he makes it with. [`Moves::make`] works that out.
    pub body: Body,
}

impl Move {
    /// The state that the action is taken in. None if he cannot walk to the foothold.
    pub fn starting_from(self, story: &Story, progress: &Progress) -> Option<Progress> {
        let mut moved = Progress { body: self.body, ..progress.clone() };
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
    pub by: Move,
    pub preparation: Option<Preparation>,
    pub progress: Progress,
    /// False for what only some players could do, such as winning a race with relaxed timing.
    pub is_certain: bool,
}

pub struct Moves<'a> {
    pub story: &'a Story,
    pub tuning: &'a Tuning,
    pub efforts: Efforts<'a>,
    /// The things that were there to be acted on, but could not be clicked.
    pub unclickable: Vec<InRoom<ThingId>>,
}

impl<'a> Moves<'a> {
    pub fn new(story: &'a Story, tuning: &'a Tuning) -> Self {
        Self { story, tuning, efforts: Efforts::new(story, tuning), unclickable: Vec::new() }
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
            let breath = story.breath_in(situation, self.tuning);
            let replies =
                story.topics[topic].replies.iter().enumerate().filter(|(_, it)| it.outcomes().any(|it| matters(it)));
            actions = replies.map(|(at, reply)| reply.action(at, breath, self.tuning)).collect();
        } else if trial.is_none_or(Trial::allows_actions) {
            let rules = story.rules_in(room).filter(|rule| matters(&rule.effects));
            let of_rules = rules.flat_map(|rule| sentences(story, room, rule));
            actions.extend(exits(story, room).chain(of_rules).map(Action::Do));
        }
        let footholds = story.rooms[room].footholds.iter().filter(|_| !story.keeps_exact_place(situation));
        let variants = |action| {
            let anywhere =
                Vec::from_iter(footholds.clone().filter(|_| is_from_afar(story, action)).map(|it| Some(it.spot)));
            let bands = self.bands_for(situation, action);
            let with = move |foothold| {
                Vec::from_iter(bands.iter().map(|&band| Move { action, foothold, band, body: Body::default() }))
            };
            (if anywhere.is_empty() { vec![None] } else { anywhere }).into_iter().flat_map(with)
        };
        let can_rest = situation.body.timed_gait.is_some() && trial.is_none_or(Trial::allows_actions);
        let rest = Move { action: Action::Rest, foothold: None, band: None, body: situation.body };
        can_rest.then_some(rest).into_iter().chain(actions.into_iter().flat_map(variants)).collect()
    }

    /// The choices of stamina that an action is tried with, the easiest to come by first.
    pub fn bands_for(&self, situation: &Progress, action: Action) -> Vec<Option<Band>> {
        match self.story.action_breath_use(situation, action) {
            _ if situation.topic.is_some_and(|topic| self.story.holds_breath(topic)) => vec![None],
            BreathUse::None | BreathUse::Flavour => vec![None],
            BreathUse::Start => vec![Some(Band::WHOLE)],
            BreathUse::Judged | BreathUse::Read => self.efforts.bands.iter().rev().copied().map(Some).collect(),
        }
    }

    /// None if nobody could make the move in this state, or if another move stands for it.
    pub fn make(&mut self, by: Move, from: &Progress) -> Option<Outcome> {
        let story = self.story;
        let is_racing = from.trial.is_some_and(|trial| !story.trials[trial].allows_actions());
        let mut outcome = match by.action {
            Action::Rest => return self.step(Move { body: from.body, ..by }, from, true),
            _ if is_racing => self.end_trial(by, from)?,
            _ => self.act(by, from)?,
        };
        outcome.is_certain &= match by.action {
            Action::Do(_) if outcome.progress == *from => return None,
            Action::Do(sentence) => match sentence.thing() {
                Some(thing) if !can_click(story, from, thing) => {
                    self.unclickable.push(thing);
                    false
                }
                // Only a script can walk into an item.
                thing => thing.is_some() || sentence.verb != Verb::Go,
            },
            Action::Fail if is_racing => self.efforts.verdict(from)?.can_be_failed,
            Action::Pass => Some(self.efforts.verdict(from)?).filter(|it| it.may_be_passed)?.passes(),
            _ => true,
        };
        // Whatever is only possible during a timed gait is possible after it too.
        (outcome.is_certain || is_racing || from.body.timed_gait.is_none()).then_some(outcome)
    }

    fn step(&self, by: Move, from: &Progress, is_certain: bool) -> Option<Outcome> {
        Some(Outcome { by, preparation: None, progress: by.outcome(self.story, from)?, is_certain })
    }

    fn end_trial(&mut self, by: Move, from: &Progress) -> Option<Outcome> {
        let body = self.efforts.after_trial(from, by.action)?;
        let other = by.band.filter(|band| !band.contains(body.breath)).map(Band::aim);
        self.step(Move { body: Body { breath: other.unwrap_or(body.breath), ..body }, ..by }, from, other.is_none())
    }

    fn act(&mut self, by: Move, from: &Progress) -> Option<Outcome> {
        let walks = u8::from(matches!(by.action, Action::Do(_))) + u8::from(by.foothold.is_some());
        let timed_gait = match from.body.timed_gait {
            Some(_) if by.action == Action::Fail => return None,
            Some(age) => Some(self.efforts.aged(from, age, walks, by.band.is_some())?),
            None => None,
        };
        let with = |breath| Move { body: Body { breath, new_breath: None, timed_gait }, ..by };
        let Some(band) = by.band else { return self.step(with(self.story.breath_in(from, self.tuning)), from, true) };
        let possible = self.step(with(band.aim()), from, false)?;
        let standing = possible.by.starting_from(self.story, from)?;
        let bring = |moves: &mut Self, band, aim| {
            let preparation =
                moves.efforts.prepare(&standing, by.action, band, aim).filter(|_| by.action != Action::Fail)?;
            let outcome = moves.step(with(preparation.breath), from, true)?;
            Some(Outcome { preparation: Some(preparation), ..outcome })
        };
        let begun =
            possible.progress.trial.filter(|_| possible.progress.trial != from.trial).map(|it| &self.story.trials[it]);
        let Some(usual) = bring(self, band, band.aim()) else {
            // A Spent trial is then judged on the best that he can do.
            let is_spent = begun.is_some_and(|trial| matches!(trial.limit, Limit::Spent { .. }));
            let best = is_spent.then(|| bring(self, Band::WHOLE, Breath(0.0))).flatten();
            let is_alike =
                |it: &Outcome| Progress { body: possible.progress.body, ..it.progress.clone() } == possible.progress;
            return best.filter(is_alike).or(Some(possible));
        };
        if begun.is_none_or(|trial| trial.finish().is_none())
            || self.efforts.verdict(&usual.progress).is_none_or(|it| it.passes() || !it.may_be_passed)
        {
            return Some(usual);
        }
        let mut tenths = (0..Breath::TOP_LEVEL).step_by(100).map(Breath::at_level).filter(|&aim| band.contains(aim));
        let better = tenths.find_map(|aim| {
            bring(self, band, aim).filter(|it| self.efforts.verdict(&it.progress).is_some_and(Verdict::passes))
        });
        better.or(Some(usual))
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
