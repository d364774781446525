//! Whether a trial can be passed from a state, and by how much.

use glam::DVec2;

use super::plan::{Course, Plan, Run};
use crate::motion::{Pace, TICK, ticks};
use crate::replay::{Command, Instruction};
use crate::source::Problem;
use crate::story::{Action, InRoom, Limit, NullSink, Progress, Puzzle, Sentence, SpotId, Story, TrialId};
use crate::tuning::{Tuning, ValidRange};

#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
pub enum Margin {
    #[display("{_0:+.1} s")]
    Seconds(f64),
    #[display("{_0:+.2} stamina")]
    Stamina(f64),
}

impl Margin {
    pub fn value(self) -> f64 {
        let (Self::Seconds(value) | Self::Stamina(value)) = self;
        value
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub trial: TrialId,
    /// The state that it was tried from.
    pub from: Progress,
    /// None where the goal cannot be reached at all.
    pub margin: Option<Margin>,
    /// What it needs and what the best plan gives, following the trial's name.
    pub summary: String,
    pub warnings: Vec<String>,
    /// The plan that passes. For a race it follows the start; for a Spent trial it leads up to it.
    pub plan: Option<Vec<Command>>,
    /// How long a race lasts.
    pub seconds: f64,
}

impl Verdict {
    pub fn passes(&self) -> bool {
        self.plan.is_some()
    }

    pub fn failure(&self, story: &Story) -> Option<Problem> {
        let trial = &story.trials[self.trial];
        let passed = story.advance(&self.from, trial.passing_action(), &mut NullSink).ok();
        let is_broken = |puzzle: &&Puzzle| {
            passed.as_ref().is_some_and(|it| puzzle.done.allows(it) && !puzzle.done.allows(&self.from))
        };
        let broken =
            story.puzzles.values().find(is_broken).map(|puzzle| format!("that breaks the puzzle \"{}\"", puzzle.name));
        let id = story.trials.name(self.trial);
        let cause = format!("the trial \"{id}\" cannot be passed: {} {}", trial.name, self.summary);
        (!self.passes()).then(|| trial.location.problem(cause).with_help(broken))
    }

    pub fn cautions<'a>(&'a self, story: &'a Story) -> impl Iterator<Item = Problem> + 'a {
        let trial = &story.trials[self.trial];
        self.warnings.iter().map(|warning| trial.location.problem(format!("{} {warning}", trial.name)))
    }
}

/// Simulates a trial from a state in which it has just begun.
pub fn judge(story: &Story, tuning: &Tuning, trial: TrialId, from: &Progress) -> Verdict {
    let summary = "has no way to its goal".to_owned();
    let blank =
        Verdict { trial, from: from.clone(), margin: None, summary, warnings: Vec::new(), plan: None, seconds: 0.0 };
    let simulation = Simulation { story, tuning, from, start: story.trials[trial].start, blank: blank.clone() };
    let parameter = |name| tuning.catalogue.parameter(name, ValidRange::ZERO_OR_MORE).ok();
    match &story.trials[trial].limit {
        Limit::Clock { goal, seconds } => {
            parameter(seconds).and_then(|seconds| simulation.race(*goal, ticks(seconds), false))
        }
        Limit::Rival { goal, who, from: line } => {
            let course = Course { gait: story.gait(*who, line.room, tuning), ..simulation.course(from, *line) };
            let rival = course.race(story[*goal].at, tuning.trials.goal_radius, Plan::PLAIN_RUN);
            rival.and_then(|rival| simulation.race(*goal, rival.ticks(), true))
        }
        Limit::NoRunning { goal, .. } => simulation.walk_to_goal(*goal),
        Limit::Spent { max_stamina } => parameter(max_stamina).and_then(|most| simulation.exhaustion(most)),
    }
    .unwrap_or(blank)
}

/// The spot furthest from the hero that he can walk to.
pub fn furthest_spot(story: &Story, progress: &Progress, from: DVec2) -> DVec2 {
    let area = story.walkable_area(progress);
    let spots = story.rooms[progress.place.room].spots.iter().filter(|&(id, _)| area.connects(progress.place.id, id));
    spots.map(|(_, spot)| spot.at).max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
}

/// Standing long enough to be fresh, however spent he was.
pub fn rest(story: &Story, tuning: &Tuning, progress: &Progress) -> Command {
    Instruction::Wait((1.0 / story.gait(story.hero, progress.place.room, tuning).standing_recovery).ceil().min(3600.0))
        .into()
}

struct Simulation<'a> {
    story: &'a Story,
    tuning: &'a Tuning,
    from: &'a Progress,
    start: InRoom<SpotId>,
    blank: Verdict,
}

impl Simulation<'_> {
    fn course(&self, progress: &Progress, start: InRoom<SpotId>) -> Course<'_> {
        let room = &self.story.rooms[start.room];
        let (ground, gait) =
            (self.tuning.ground(&room.scale), self.story.gait(self.story.hero, start.room, self.tuning));
        Course { floor: &room.walkable_area(progress).floor, ground, gait, start: self.story[start].at }
    }

    fn race(&self, goal: InRoom<SpotId>, limit: u32, is_paced: bool) -> Option<Verdict> {
        let (course, goal, rules) = (self.course(self.from, self.start), self.story[goal].at, self.tuning.trials);
        let best = course.best_race(goal, rules.goal_radius)?;
        let (allowed, taken) = (f64::from(limit) * TICK, f64::from(best.ticks()) * TICK);
        let seconds = |run: Run| f64::from(run.ticks()) * TICK;
        let time_of = |plan| course.race(goal, rules.goal_radius, plan).map_or(f64::INFINITY, seconds);
        let (walking, running) = (time_of(Plan::PLAIN_WALK), time_of(Plan::PLAIN_RUN));
        let passes = best.ticks() < limit;
        let warnings = [
            (walking <= allowed).then(|| format!("is won by plain walking, in {walking:.1} s of {allowed:.1} s")),
            (is_paced && running <= allowed)
                .then(|| format!("is won by plain running, in {running:.1} s of {allowed:.1} s")),
            (passes && allowed - taken < rules.seconds_to_spare)
                .then(|| format!("leaves a person only {:.2} s to spare", allowed - taken)),
            (passes && walking >= allowed * rules.relaxed_factor)
                .then(|| "cannot be won at a walk with relaxed timing".to_owned()),
        ];
        Some(Verdict {
            margin: Some(Margin::Seconds(allowed - taken)),
            summary: format!("needs {allowed:.1} s; the best run takes {taken:.1} s"),
            warnings: warnings.into_iter().flatten().collect(),
            plan: passes.then(|| best.commands(goal)),
            seconds: allowed,
            ..self.blank.clone()
        })
    }

    /// Walks through the rooms to the goal, starting with no breath, which is the worst case.
    fn walk_to_goal(&self, goal: Sentence) -> Option<Verdict> {
        let (mut progress, mut at, mut stamina) = (self.from.clone(), self.start, 0.0);
        for sentence in self.story.way_to(&progress, goal.thing()?.room)?.into_iter().chain([goal]) {
            let thing = &self.story[sentence.thing()?];
            if let Some(stand) = thing.stand {
                stamina =
                    self.course(&progress, at).travel(self.story[at].at, self.story[stand].at, Pace::Walk, stamina)?;
            }
            progress = self.story.advance(&progress, Action::Do(sentence), &mut NullSink).ok()?;
            at = thing.exit.filter(|to| to.room == progress.place.room).unwrap_or(progress.place);
        }
        let summary = format!("needs no running; walking it from no breath ends on stamina {stamina:.2}");
        Some(Verdict { margin: Some(Margin::Stamina(stamina)), summary, plan: Some(Vec::new()), ..self.blank.clone() })
    }

    fn exhaustion(&self, most: f64) -> Option<Verdict> {
        let course = self.course(self.from, self.start);
        let turn = furthest_spot(self.story, self.from, course.start);
        let (laps, stamina) = course.laps(turn)?;
        let lap = [turn, course.start].map(|point| Instruction::Walk(point).at(Pace::Run));
        // The last way back is the action that begins the trial.
        let running = lap.into_iter().cycle().take(2 * laps - 1);
        let resting = [Instruction::Walk(course.start).into(), rest(self.story, self.tuning, self.from)];
        Some(Verdict {
            margin: Some(Margin::Stamina(most - stamina)),
            summary: format!("needs stamina {most:.2} or less; the best run ends on {stamina:.2}"),
            warnings: (most >= 1.0).then(|| "is passed without any running".to_owned()).into_iter().collect(),
            plan: (stamina <= most).then(|| resting.into_iter().chain(running).collect()),
            ..self.blank.clone()
        })
    }
}
