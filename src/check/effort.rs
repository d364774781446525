//! What stamina and timed gait the hero can count on having when he makes a move.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::bands::Band;
use super::course::Course;
use super::durations::longest_walk;
use super::exercise::{Arrival, Exercise, Preparation};
use super::trials::{Verdict, judge};
use crate::motion::ticks;
use crate::story::*;
use crate::tuning::Tuning;

/// A timed gait is followed through this many actions, the one that begins a race included. Then it must be waited out.
const MAX_TIMED_ACTIONS: u8 = 3;

/// All that the hero's motion at a spot depends on.
#[derive(PartialEq, Eq, Hash)]
struct Setting {
    spot: InRoom<SpotId>,
    floor: OpenAreas,
    gait: Option<usize>,
    timed_gait: Option<TimedGaitId>,
}

/// All that a trial's outcome depends on.
#[derive(PartialEq, Eq, Hash)]
pub struct Attempt {
    trial: TrialId,
    floor: OpenAreas,
    body: Body,
    /// For each runner, and whoever feeds their speed: which of their `gaits` they have, and whether they labour.
    people: Vec<(Option<usize>, bool)>,
}

/// Simulates each case once. The facts that tell the cases apart are asked for every time, so that the search sees them.
pub struct Efforts<'a> {
    story: &'a Story,
    tuning: &'a Tuning,
    pub bands: Vec<Band>,
    pub verdicts: IndexMap<Attempt, Verdict>,
    exercises: HashMap<Setting, Exercise<'a>>,
    crossings: HashMap<(RoomId, Option<usize>, TimedGaitId), f64>,
}

fn unwatched(state: &Progress) -> Progress {
    Progress { facts: state.facts.clone().unwatched(), ..*state }
}

impl<'a> Efforts<'a> {
    pub fn new(story: &'a Story, tuning: &'a Tuning) -> Self {
        let (verdicts, exercises, crossings) = Default::default();
        Self { story, tuning, bands: Band::all(story, tuning), verdicts, exercises, crossings }
    }

    pub fn verdict(&mut self, state: &Progress) -> Option<&Verdict> {
        let (story, trial) = (self.story, state.trial?);
        let runners = story.trials[trial].other_runner().map(|(who, ..)| who).into_iter().chain([story.hero]);
        let people = runners.flat_map(|who| story.characters[who].fed_by(state).into_iter().chain([who]));
        let people =
            people.map(|who| (story.characters[who].gait_in(state), story.characters[who].labours.allows(state)));
        let floor = story.rooms[state.place.room].open_areas(state);
        let key = Attempt { trial, floor, body: state.body, people: people.collect() };
        Some(self.verdicts.entry(key).or_insert_with(|| judge(story, self.tuning, trial, &unwatched(state))))
    }

    /// For an action that is taken in this state, with the hero free to run about first.
    pub fn prepare(&mut self, state: &Progress, action: Action, band: Band, aim: Breath) -> Option<Preparation> {
        let story = self.story;
        let Action::Do(sentence) = action else {
            // While a list of replies is open, he can only stand.
            return self.exercise(state, state.place).fresh(Arrival::Held).filter(|it| band.contains(it.breath));
        };
        let stand =
            sentence.thing().filter(|&thing| story.can_reach(state, thing)).and_then(|thing| story[thing].stand);
        let arrival = match stand {
            _ if story.holds_breath_on_the_way(state, sentence) => Arrival::Held,
            // A run at an exit takes it at once.
            Some(_) if sentence.verb != Verb::Go => Arrival::OnFoot,
            _ => Arrival::InPlace,
        };
        let aim = if state.trial.is_some() { Breath::FRESH } else { aim };
        self.exercise(state, stand.unwrap_or(state.place)).reach(band, aim, arrival)
    }

    fn exercise(&mut self, state: &Progress, spot: InRoom<SpotId>) -> &Exercise<'a> {
        let (story, room) = (self.story, &self.story.rooms[spot.room]);
        let (gait, timed_gait) = (story.characters[story.hero].gait_in(state), state.body.timed_gait.map(|it| it.id));
        self.exercises.entry(Setting { spot, floor: room.open_areas(state), gait, timed_gait }).or_insert_with(|| {
            let state = unwatched(state);
            let turn = room.walkable_area(&state).furthest_corner(spot.id, story[spot].at);
            Exercise::new(Course::new(story, self.tuning, &state, story.hero, spot), turn)
        })
    }

    /// A timed gait after so many of the room's longest walks, and perhaps a rest. None if it is no longer to be counted on.
    pub fn aged(&mut self, state: &Progress, age: TimedGaitAge, walks: u8, rests: bool) -> Option<TimedGaitAge> {
        let (story, tuning, room) = (self.story, self.tuning, state.place.room);
        if age.actions >= MAX_TIMED_ACTIONS || story.trials.values().all(|trial| trial.finish().is_none()) {
            return None;
        }
        let key = (room, story.characters[story.hero].gait_in(state), age.id);
        let exercise = self.exercise(state, state.place);
        let (gait, rest) = (exercise.course.gait().clone(), if rests { exercise.rest() } else { 0.0 });
        let walk = *self.crossings.entry(key).or_insert_with(|| longest_walk(story, tuning, story.hero, room, &[gait]));
        let gone = age.ticks.saturating_add(ticks(walk * f64::from(walks) + rest)).saturating_add(1);
        let aged = TimedGaitAge { ticks: gone, actions: age.actions + 1, ..age };
        (gone < ticks(tuning.value(&story.timed_gaits[age.id].seconds))).then_some(aged)
    }

    /// How a race or a Spent trial leaves him.
    pub fn after_trial(&mut self, state: &Progress, action: Action) -> Option<Body> {
        let verdict = self.verdict(state)?;
        let passing = verdict.plan.as_ref().filter(|_| action == Action::Pass);
        let aged = |age: TimedGaitAge| match passing {
            Some(plan) => TimedGaitAge { ticks: age.ticks.saturating_add(plan.ticks), ..age },
            None => TimedGaitAge { ticks: 0, actions: MAX_TIMED_ACTIONS, ..age },
        };
        let breath = passing.map_or(verdict.stamina_after_loss, |plan| plan.stamina);
        Some(Body { timed_gait: state.body.timed_gait.map(aged), ..Body::at(breath) })
    }
}
