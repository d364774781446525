//! The step function: a state and an action in, the next state and what to show out.

use pathfinding::prelude::bfs;

use super::perform::{CueRecorder, EffectRunner};
use super::*;

/// Why a player could not have done something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game has ended")]
    Ended,
    #[error("a conversation is open, so a reply must be chosen")]
    Talking,
    #[error("a race is on, so a click only moves the hero")]
    Racing,
    #[error("that thing is not here now")]
    Hidden,
    #[error("that item is not held")]
    NotHeld,
    #[error("that reply is not on offer")]
    NoSuchReply,
    #[error("no trial that ends this way is running")]
    NoTrial,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub state: State,
    pub cues: Vec<Cue>,
}

impl Step {
    /// Whether it begins by going to another room, with nothing to see first.
    pub fn leaves_at_once(&self) -> bool {
        matches!(self.cues[..], [Cue::Change(Change::Enter(_)), ..])
    }
}

enum Response<'a> {
    Rule(&'a Rule),
    Effects(&'a [Effect]),
    Change(Change),
    Pass(&'a Trial),
}

impl Story {
    /// A new game, with its opening scene.
    pub fn begin(&self) -> Step {
        self.run_effects(&self.blank_state(), &self.opening)
    }

    /// The state before the opening scene.
    pub fn blank_state(&self) -> State {
        State { progress: Progress::at(self.start), flavour: Flavour::default() }
    }

    /// Plays effects from outside the rules, as the opening and the designer's tools do.
    pub fn run_effects(&self, state: &State, effects: &[Effect]) -> Step {
        let mut recorder = CueRecorder { flavour: state.flavour.clone(), cues: Vec::new() };
        let progress = self.perform(&state.progress, effects, &mut recorder);
        self.conclude(progress, recorder)
    }

    pub fn perform(&self, progress: &Progress, effects: &[Effect], sink: &mut impl EffectSink) -> Progress {
        let mut runner = EffectRunner { story: self, progress: progress.clone(), sink };
        runner.play(effects);
        runner.finish(progress)
    }

    /// [`Self::advance`], as a player sees it.
    pub fn step(&self, state: &State, action: Action) -> Result<Step, Refusal> {
        self.step_on(state.clone(), action)
    }

    /// The same, without copying the state.
    pub fn step_on(&self, state: State, action: Action) -> Result<Step, Refusal> {
        let mut recorder = CueRecorder { flavour: state.flavour, cues: Vec::new() };
        let progress = self.advance(&state.progress, action, &mut recorder)?;
        Ok(self.conclude(progress, recorder))
    }

    fn conclude(&self, progress: Progress, CueRecorder { flavour, cues }: CueRecorder) -> Step {
        let mut state = State { progress, flavour };
        state.look_around(self);
        Step { state, cues }
    }

    pub fn advance(&self, before: &Progress, action: Action, sink: &mut impl EffectSink) -> Result<Progress, Refusal> {
        let trial = before.trial.map(|trial| &self.trials[trial]);
        if before.ended {
            return Err(Refusal::Ended);
        } else if let Action::Do(sentence) = action {
            self.permit(before, sentence)?;
        }
        let mut runner = EffectRunner { story: self, progress: before.clone(), sink };
        match action {
            Action::Do(sentence) => match trial.map(|trial| &trial.limit) {
                Some(Limit::NoRunning { busy, .. }) if self.would_interrupt(before, sentence) => runner.play(busy),
                _ => runner.act(sentence),
            },
            Action::Reply(index) => runner.play(&runner.offered(index)?.effects),
            Action::CutReply(index, mark) => {
                runner.play(&runner.offered(index)?.marks.get(mark).ok_or(Refusal::NoSuchReply)?.effects)
            }
            Action::Rest => runner.progress.body.timed_gait = None,
            Action::Pass => runner.pass(trial.filter(|trial| !trial.allows_actions()).ok_or(Refusal::NoTrial)?),
            Action::Fail => runner.fail(trial.ok_or(Refusal::NoTrial)?),
        }
        Ok(runner.finish(before))
    }

    /// Whether a player could put this sentence together now.
    pub fn permit(&self, progress: &Progress, sentence: Sentence) -> Result<(), Refusal> {
        if progress.ended {
            Err(Refusal::Ended)
        } else if progress.topic.is_some() {
            Err(Refusal::Talking)
        } else if !sentence.items().all(|item| progress.has(item)) {
            Err(Refusal::NotHeld)
        } else if sentence.thing().is_some_and(|it| it.room != progress.place.room || !self[it].when.allows(progress)) {
            Err(Refusal::Hidden)
        } else if progress.trial.is_some_and(|trial| !self.trials[trial].allows_actions()) {
            Err(Refusal::Racing)
        } else {
            Ok(())
        }
    }

    /// Whether the sentence would change progress by more than a change of place, without being the trial's goal.
    fn would_interrupt(&self, before: &Progress, sentence: Sentence) -> bool {
        let mut dry_run = EffectRunner { story: self, progress: before.clone(), sink: &mut NullSink };
        dry_run.act(sentence);
        !matches!(self.respond(before, sentence), Response::Pass(_)) && !before.is_same_but_for_place(&dry_run.progress)
    }

    /// The rule that answers the sentence best.
    pub fn rule_for(&self, progress: &Progress, sentence: Sentence) -> Option<&Rule> {
        let mut best: Option<(u8, &Rule)> = None;
        for rule in self.rules_in(progress.place.room) {
            let Some(distance) = rule.triggers.iter().filter_map(|trigger| trigger.distance(sentence)).min() else {
                continue;
            };
            if best.is_none_or(|(nearest, _)| distance < nearest) && rule.when.allows(progress) {
                best = Some((distance, rule));
                if distance == 0 {
                    break;
                }
            }
        }
        best.map(|(_, rule)| rule)
    }

    /// Whether a plain click on a thing is more than a walk to it.
    pub fn answers_go(&self, progress: &Progress, thing: InRoom<ThingId>) -> bool {
        let go = Sentence::new(Verb::Go, Noun::Thing(thing));
        let is_goal = progress.trial.is_some_and(|trial| self.trials[trial].passing_action() == Action::Do(go));
        is_goal || self[thing].exit.is_some() || self.rule_for(progress, go).is_some()
    }

    fn respond(&self, progress: &Progress, sentence: Sentence) -> Response<'_> {
        if sentence.verb != Verb::LookAt && sentence.thing().is_some_and(|thing| !self.can_reach(progress, thing)) {
            return Response::Effects(&self.out_of_reach);
        }
        if let Some(trial) = progress.trial.map(|trial| &self.trials[trial])
            && let Limit::NoRunning { goal, .. } = trial.limit
            && (goal.item, goal.target) == (sentence.item, sentence.target)
            && (goal.verb == sentence.verb || goal.item.is_some())
        {
            return Response::Pass(trial);
        }
        if let Some(rule) = self.rule_for(progress, sentence) {
            return Response::Rule(rule);
        }
        let items = &self.items;
        match (sentence.verb, sentence.target, sentence.thing().and_then(|thing| self[thing].exit)) {
            (Verb::Use, ..) if sentence.item.is_some() => Response::Effects(&self.stock_pair),
            (Verb::Go, _, Some(exit)) => Response::Change(Change::Enter(exit)),
            (Verb::Open | Verb::Use, target, Some(_)) => self.respond(progress, Sentence::new(Verb::Go, target)),
            (Verb::LookAt, Noun::Thing(it), _) if !self[it].look.is_empty() => Response::Effects(&self[it].look),
            (Verb::LookAt, Noun::Item(it), _) if !items[it].look.is_empty() => Response::Effects(&items[it].look),
            (verb, ..) => Response::Effects(self.stock.get(&verb).map_or(&[], Vec::as_slice)),
        }
    }

    /// The replies on offer, each with the number that [`Action::Reply`] takes.
    pub fn replies<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (usize, &'a Reply)> {
        let replies = state.progress.topic.into_iter().flat_map(|topic| &self.topics[topic].replies);
        replies.enumerate().filter(|(_, reply)| reply.when.holds(state))
    }

    /// The way that the map takes to a room: one that has been seen, and never during a trial.
    pub fn travel(&self, state: &State, room: RoomId) -> Option<Vec<Sentence>> {
        let is_known = self.rooms[room].map.is_some() && state.flavour.visited.contains(self.rooms.name(room));
        self.way_to(&state.progress, room).filter(|_| is_known && state.progress.trial.is_none())
    }

    /// The exits that lead to a room without anything else changing. Quick travel takes them, so it adds no new states.
    pub fn way_to(&self, from: &Progress, room: RoomId) -> Option<Vec<Sentence>> {
        let onward = |progress: &Progress| {
            let exits = self.visible_things(progress).filter(|&thing| self[thing].exit.is_some());
            let sentences = exits.map(|exit| Sentence::new(Verb::Go, Noun::Thing(exit)));
            let steps =
                sentences.filter_map(|go| Some((go, self.advance(progress, Action::Do(go), &mut NullSink).ok()?)));
            steps.filter(|(_, next)| from.is_same_but_for_place(next)).collect::<Vec<_>>()
        };
        let places =
            bfs(from, |progress| onward(progress).into_iter().map(|(_, next)| next), |at| at.place.room == room)?;
        places
            .array_windows()
            .map(|[here, there]| Some(onward(here).into_iter().find(|it| it.1 == *there)?.0))
            .collect()
    }
}

impl<'a, A: EffectSink> EffectRunner<'a, A> {
    fn offered(&self, index: usize) -> Result<&'a Reply, Refusal> {
        let reply = self.progress.topic.and_then(|topic| self.story.topics[topic].replies.get(index));
        reply.filter(|reply| self.branches(&reply.when).holds).ok_or(Refusal::NoSuchReply)
    }

    fn act(&mut self, sentence: Sentence) {
        let story = self.story;
        let response = story.respond(&self.progress, sentence);
        let reached = sentence.thing().filter(|&thing| story.can_reach(&self.progress, thing));
        self.progress.place = reached.and_then(|thing| story[thing].stand).unwrap_or(self.progress.place);
        match response {
            Response::Rule(rule) => {
                self.sink.on_rule(rule);
                self.play(&rule.effects);
            }
            Response::Effects(effects) => self.play(effects),
            Response::Change(change) => self.change(change),
            Response::Pass(trial) => self.pass(trial),
        }
    }

    fn pass(&mut self, trial: &Trial) {
        self.progress.apply(&Change::Stand(trial.finish().unwrap_or(self.progress.place)));
        self.end_trial(&trial.pass);
    }

    fn fail(&mut self, trial: &Trial) {
        if trial.finish().is_some() {
            self.progress.apply(&Change::Stand(trial.start));
        }
        self.end_trial(&trial.fail);
    }

    /// What the trial opened stays on show until its last words are said, so that nobody is left standing on water.
    fn end_trial(&mut self, effects: &[Effect]) {
        self.progress.trial = None;
        self.play(effects);
        self.change(Change::Trial(self.progress.trial));
    }
}
