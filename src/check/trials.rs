//! Whether a trial can be passed from a state, and by how much.

use glam::DVec2;

use super::plan::{Course, Plan, Run};
use crate::motion::{Pace, TICK, ticks};
use crate::replay::{Command, Instruction};
use crate::source::Problem;
use crate::story::{Action, InRoom, Limit, NullSink, Progress, Puzzle, SpotId, Story, TrialId};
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
    /// Whether anyone at all might pass it, with relaxed timing or a better plan. It errs towards yes.
    pub may_be_passed: bool,
    pub can_be_failed: bool,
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

    fn hopeless(trial: TrialId, from: &Progress) -> Self {
        let (from, summary, warnings) = (from.clone(), "has no way to its goal".to_owned(), Vec::new());
        Self {
            trial,
            from,
            margin: None,
            summary,
            warnings,
            plan: None,
            may_be_passed: false,
            can_be_failed: true,
            seconds: 0.0,
        }
    }
}

/// Simulates a race or a Spent trial, from a state in which it has just begun.
pub fn judge(story: &Story, tuning: &Tuning, trial: TrialId, from: &Progress) -> Verdict {
    let simulation =
        Simulation { story, tuning, from, start: story.trials[trial].start, blank: Verdict::hopeless(trial, from) };
    let parameter = |name| tuning.catalogue.parameter(name, ValidRange::ZERO_OR_MORE).unwrap_or_default();
    let (longest, radius) = (ticks(tuning.trials.longest_race), tuning.trials.goal_radius);
    match &story.trials[trial].limit {
        Limit::Clock { goal, seconds } => simulation.race(*goal, ticks(parameter(seconds)).min(longest), false),
        Limit::Rival { goal, who, from: line } => {
            let course = Course {
                gait: story.gait(*who, line.room, from, tuning),
                start: story[*line].at,
                ..simulation.course()
            };
            let rival = course.race(story[*goal].at, radius, Plan::PLAIN_RUN, longest);
            simulation.race(*goal, rival.map_or(longest, |rival| rival.ticks()), true)
        }
        Limit::Spent { max_stamina } => simulation.exhaustion(parameter(max_stamina)),
        Limit::NoRunning { .. } => simulation.blank,
    }
}

/// Walks a Slow trial by the actions that pass it, if any do. He sets out with no breath, which is the worst case.
pub fn judge_errand(
    story: &Story,
    tuning: &Tuning,
    trial: TrialId,
    from: &Progress,
    way: Option<&[Action]>,
) -> Verdict {
    let Some(way) = way else { return Verdict::hopeless(trial, from) };
    let (mut progress, mut at, mut stamina) = (from.clone(), story.trials[trial].start, 0.0);
    for &action in way {
        let thing = if let Action::Do(sentence) = action { sentence.thing().map(|thing| &story[thing]) } else { None };
        if let Some(stand) = thing.and_then(|thing| thing.stand).filter(|stand| stand.room == at.room) {
            let course = Course::new(story, tuning, &progress, at);
            stamina = course.travel(course.start, story[stand].at, Pace::Walk, stamina).unwrap_or(stamina);
        }
        progress = story.advance(&progress, action, &mut NullSink).unwrap_or(progress);
        at = thing.and_then(|thing| thing.exit).filter(|to| to.room == progress.place.room).unwrap_or(progress.place);
    }
    let summary = format!("needs no running; walking it from no breath ends on stamina {stamina:.2}");
    let (margin, plan) = (Some(Margin::Stamina(stamina)), Some(Vec::new()));
    Verdict { margin, summary, plan, may_be_passed: true, ..Verdict::hopeless(trial, from) }
}

/// Standing long enough to be fresh, however spent he was.
pub fn rest(story: &Story, tuning: &Tuning, progress: &Progress) -> Command {
    let seconds = story.gait(story.hero, progress.place.room, progress, tuning).seconds_to_recover();
    Instruction::Wait(seconds.ceil().min(3600.0)).into()
}

struct Simulation<'a> {
    story: &'a Story,
    tuning: &'a Tuning,
    from: &'a Progress,
    start: InRoom<SpotId>,
    blank: Verdict,
}

impl Simulation<'_> {
    fn course(&self) -> Course<'_> {
        Course::new(self.story, self.tuning, self.from, self.start)
    }

    fn race(&self, goal: InRoom<SpotId>, limit: u32, is_paced: bool) -> Verdict {
        let (course, goal, rules) = (self.course(), self.story[goal].at, self.tuning.trials);
        let (radius, longest, allowed) = (rules.goal_radius, ticks(rules.longest_race), f64::from(limit) * TICK);
        let Some(least) = course.least_seconds(goal, radius) else {
            return Verdict { seconds: allowed, ..self.blank.clone() };
        };
        let mut verdict = Verdict {
            summary: format!("needs {allowed:.1} s; no run finishes in {} s", rules.longest_race),
            may_be_passed: least <= (allowed + TICK) * rules.relaxed_factor.max(1.0),
            can_be_failed: course.ground.metres_between(course.start, goal) > radius,
            seconds: allowed,
            ..self.blank.clone()
        };
        let best = (least <= rules.longest_race).then(|| course.best_race(goal, radius, longest)).flatten();
        let Some(best) = best else { return verdict };
        let seconds = |run: &Run| f64::from(run.ticks()) * TICK;
        let time_of = |plan| course.race(goal, radius, plan, longest).as_ref().map_or(f64::INFINITY, seconds);
        let (taken, walking, running) = (seconds(&best), time_of(Plan::PLAIN_WALK), time_of(Plan::PLAIN_RUN));
        let passes = best.ticks() < limit || !verdict.can_be_failed;
        let warnings = [
            (walking <= allowed).then(|| format!("is won by plain walking, in {walking:.1} s of {allowed:.1} s")),
            (is_paced && running <= allowed)
                .then(|| format!("is won by plain running, in {running:.1} s of {allowed:.1} s")),
            (passes && allowed - taken < rules.seconds_to_spare)
                .then(|| format!("leaves a person only {:.2} s to spare", allowed - taken)),
            (passes && walking >= allowed * rules.relaxed_factor)
                .then(|| "cannot be won at a walk with relaxed timing".to_owned()),
        ];
        verdict.warnings.extend(warnings.into_iter().flatten());
        verdict.summary = format!("needs {allowed:.1} s; the best run takes {taken:.1} s");
        Verdict { margin: Some(Margin::Seconds(allowed - taken)), plan: passes.then(|| best.commands(goal)), ..verdict }
    }

    fn exhaustion(&self, most: f64) -> Verdict {
        let blank = Verdict { may_be_passed: true, can_be_failed: most < 1.0, ..self.blank.clone() };
        let (floor, start) =
            (&self.story.rooms[self.start.room].widest_walkable_area().floor, self.story[self.start].at);
        let (course, turn) = (Course { floor, start, ..self.course() }, self.turning_point());
        let Some((laps, stamina)) = course.laps(turn, most) else { return blank };
        let lap = [turn, course.start].map(|point| Instruction::Walk(point).at(Pace::Run));
        // The last way back is the action that begins the trial.
        let running = lap.into_iter().cycle().take(2 * laps - 1);
        let resting = [Instruction::Walk(course.start).into(), rest(self.story, self.tuning, self.from)];
        Verdict {
            margin: Some(Margin::Stamina(most - stamina)),
            summary: format!("needs stamina {most:.2} or less; the best run ends on {stamina:.2}"),
            warnings: (most >= 1.0).then(|| "is passed without any running".to_owned()).into_iter().collect(),
            plan: (stamina <= most).then(|| resting.into_iter().chain(running).collect()),
            ..blank
        }
    }

    /// The far end of his laps. He runs them before the trial begins, and so before its rule opens or closes any area.
    /// In a room with areas they therefore keep to the polygon that he starts on.
    fn turning_point(&self) -> DVec2 {
        let (room, from) = (&self.story.rooms[self.start.room], self.story[self.start].at);
        let area = room.widest_walkable_area();
        if room.footholds.is_empty() {
            return area.furthest_corner(self.start.id, from);
        }
        let polygon = area.floor.polygons().iter().find(|polygon| polygon.contains(from));
        let corners = polygon.into_iter().flat_map(|polygon| polygon.corners().iter().copied());
        corners.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
    }
}
