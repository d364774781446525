//! Whether a trial can be passed from a state, and by how much.

use super::course::{Course, Run};
use super::plan::{Plan, Race};
use crate::motion::{Bounds, GaitEntry, Pace, TICK, ticks, to_kmh};
use crate::replay::{Command, Instruction};
use crate::source::Problem;
use crate::story::{Action, Limit, NullSink, Progress, Puzzle, Restores, Story, TrialId};
use crate::tuning::Tuning;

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
    pub plan: Option<Passing>,
    /// Whether anyone at all might pass it, with relaxed timing or a better plan. It errs towards yes.
    pub may_be_passed: bool,
    pub can_be_failed: bool,
    /// Stands still until a race is lost.
    pub losing: Vec<Command>,
    pub stamina_after_loss: f64,
}

/// A way to pass a trial, from its start.
#[derive(Clone, Debug, Default)]
pub struct Passing {
    pub commands: Vec<Command>,
    pub ticks: u32,
    /// At the end.
    pub stamina: f64,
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
            losing: Vec::new(),
            stamina_after_loss: 1.0,
        }
    }
}

/// Simulates a race or a Spent trial, from a state in which it has just begun.
pub fn judge(story: &Story, tuning: &Tuning, trial: TrialId, from: &Progress) -> Verdict {
    let blank = Verdict::hopeless(trial, from);
    match (&story.trials[trial].limit, set_up(story, tuning, trial, from)) {
        (Limit::Spent { max_stamina }, _) => {
            exhaustion(story.breath_in(from, tuning).0, tuning.value(max_stamina), blank)
        }
        (_, Some(race)) => {
            let simulation = Simulation { story, tuning, race, blank };
            story.trials[trial].bounds(tuning).map_or_else(|| simulation.against_time(), |it| simulation.within(&it))
        }
        _ => blank,
    }
}

/// None for a trial that has no finish.
pub fn set_up<'a>(story: &'a Story, tuning: &Tuning, trial: TrialId, from: &Progress) -> Option<Race<'a>> {
    let (trial, rules) = (&story.trials[trial], tuning.trials);
    let (goal, mut other) = (story[trial.finish()?].at, Run::default());
    let mut course = Course::new(story, tuning, from, story.hero, trial.start);
    course.stamina = story.breath_in(from, tuning).0;
    if let Some((who, line, pace)) = trial.other_runner() {
        let theirs = Course::new(story, tuning, from, who, line);
        other.0 = theirs.moments(goal, |_, _| Some(pace)).take(ticks(rules.longest_race) as usize).collect();
        if story.characters[story.hero].fed_by(from) == Some(who) {
            course.feed_from(&other);
        }
    }
    Some(Race { course, goal, radius: rules.goal_radius, other, reaction_ticks: ticks(rules.seconds_to_spare).max(1) })
}

/// The ticks after which a race is lost.
pub fn time_allowed(story: &Story, tuning: &Tuning, trial: TrialId, race: &Race) -> u32 {
    let longest = ticks(tuning.trials.longest_race);
    match &story.trials[trial].limit {
        Limit::Clock { seconds, .. } => ticks(tuning.value(seconds)).min(longest),
        Limit::Rival { .. } => {
            race.other.0.iter().position(|it| race.is_at_goal(it.position)).map_or(longest, |at| at as u32 + 1)
        }
        _ => longest,
    }
}

fn exhaustion(stamina: f64, most: f64, blank: Verdict) -> Verdict {
    Verdict {
        margin: Some(Margin::Stamina(most - stamina)),
        summary: format!("needs stamina {most:.2} or less; the best run ends on {stamina:.2}"),
        warnings: (most >= 1.0).then(|| "is passed without any running".to_owned()).into_iter().collect(),
        plan: (stamina <= most).then(|| Passing { stamina, ..Passing::default() }),
        may_be_passed: true,
        can_be_failed: stamina > most,
        stamina_after_loss: stamina,
        ..blank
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
            let course = Course::new(story, tuning, &progress, story.hero, at);
            stamina = course.travel(course.start, story[stand].at, Pace::Walk, stamina).unwrap_or(stamina);
        }
        progress = story.advance(&progress, action, &mut NullSink).unwrap_or(progress);
        at = thing.and_then(|thing| thing.exit).filter(|to| to.room == progress.place.room).unwrap_or(progress.place);
    }
    let summary = format!("needs no running; walking it from no breath ends on stamina {stamina:.2}");
    let (margin, plan) = (Some(Margin::Stamina(stamina)), Some(Passing::default()));
    Verdict { margin, summary, plan, may_be_passed: true, ..Verdict::hopeless(trial, from) }
}

struct Simulation<'a> {
    story: &'a Story,
    tuning: &'a Tuning,
    race: Race<'a>,
    blank: Verdict,
}

impl Simulation<'_> {
    fn against_time(&self) -> Verdict {
        let (race, rules) = (&self.race, self.tuning.trials);
        let limit = time_allowed(self.story, self.tuning, self.blank.trial, race);
        let (longest, allowed, lost) = (ticks(rules.longest_race), f64::from(limit) * TICK, self.lost_after(limit));
        let Some(least) = self.least_seconds() else { return lost };
        let mut verdict = Verdict {
            summary: format!("needs {allowed:.1} s; no run finishes in {} s", rules.longest_race),
            may_be_passed: least <= (allowed + TICK) * rules.relaxed_factor.max(1.0),
            can_be_failed: !race.is_at_goal(race.course.start),
            ..lost
        };
        let Some(best) = (least <= rules.longest_race).then(|| race.fastest(longest)).flatten() else { return verdict };
        let time_of = |plan| race.run(plan, longest).as_ref().map_or(f64::INFINITY, Run::seconds);
        let (taken, walking, running) = (best.seconds(), time_of(Plan::PLAIN_WALK), time_of(Plan::PLAIN_RUN));
        let (passes, is_paced) = (best.ticks() < limit || !verdict.can_be_failed, !race.other.0.is_empty());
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
        verdict.summary = format!("needs {allowed:.1} s; the best run takes {taken:.1} s{}", self.starting_stamina());
        Verdict { margin: Some(Margin::Seconds(allowed - taken)), plan: passes.then(|| self.passing(&best)), ..verdict }
    }

    fn within(&self, bounds: &Bounds) -> Verdict {
        let (race, rules, longest) = (&self.race, self.tuning.trials, ticks(self.tuning.trials.longest_race));
        let standing = race.attempt(Plan::Stand, bounds, longest);
        let mut verdict = Verdict {
            may_be_passed: true,
            can_be_failed: !standing.has_passed,
            ..self.lost_after(standing.run.ticks())
        };
        let Some(best) =
            race.steadiest(bounds, longest).filter(|it| it.has_passed).or(standing.has_passed.then_some(standing))
        else {
            return Verdict {
                summary: format!("allows {:.1} s out of bounds; every plan has more", rules.grace),
                ..verdict
            };
        };
        let (relaxed, out) = (bounds.relaxed(rules.relaxed_factor), f64::from(best.lapses.ticks) * TICK);
        let takes_one_click =
            [Plan::PLAIN_WALK, Plan::PLAIN_RUN].iter().any(|&it| race.attempt(it, &relaxed, longest).has_passed);
        let warnings = [
            (rules.grace - out < rules.seconds_to_spare)
                .then(|| format!("leaves a person only {:.2} s to spare", rules.grace - out)),
            (!takes_one_click).then(|| "cannot be won with one click with relaxed timing".to_owned()),
        ];
        verdict.warnings.extend(warnings.into_iter().flatten());
        verdict.summary = format!(
            "allows {:.1} s out of bounds; the best plan has {out:.1} s{}",
            rules.grace,
            self.starting_stamina()
        );
        Verdict { margin: Some(Margin::Seconds(rules.grace - out)), plan: Some(self.passing(&best.run)), ..verdict }
    }

    fn starting_stamina(&self) -> String {
        let stamina = self.race.course.stamina;
        if stamina < 1.0 { format!(", from stamina {stamina:.2}") } else { String::new() }
    }

    fn passing(&self, run: &Run) -> Passing {
        Passing {
            commands: run.commands(self.race.goal),
            ticks: run.ticks(),
            stamina: run.0.last().map_or(1.0, |it| it.stamina),
        }
    }

    fn lost_after(&self, ticks: u32) -> Verdict {
        let course = &self.race.course;
        let stamina_after_loss = match self.story.trials[self.blank.trial].restores {
            Restores::Fresh => self.tuning.trials.stamina_after_loss,
            Restores::Start => course.stamina,
            Restores::Nothing => {
                self.race.moments(Plan::Stand, 0.0).take(ticks as usize).last().map_or(1.0, |it| it.stamina)
            }
        };
        let stand =
            Command { limit: Some((f64::from(ticks) * TICK).ceil() + 1.0), ..Instruction::Walk(course.start).into() };
        Verdict { losing: vec![stand], stamina_after_loss, ..self.blank.clone() }
    }

    /// A time that nobody can beat: a straight line at the highest speed, with any timed gait. None if the floor comes
    /// nowhere near the goal.
    fn least_seconds(&self) -> Option<f64> {
        let Race { course, goal, radius, .. } = &self.race;
        let metres_at_least =
            |from: glam::DVec2| from.distance(*goal) / course.ground.pixels_per_metre / course.ground.scale.largest();
        let nearest = *course.floor.path_towards(course.start, *goal)?.points.last()?;
        let timed = self
            .story
            .timed_gaits
            .values()
            .map(|it| self.tuning.changed_gait(course.lasting_gait().clone(), &it.curves));
        let top_speeds = timed.chain([course.lasting_gait().clone()]).map(|gait| {
            let highest = |entry| *gait[entry].output_range().end();
            let downhill = if course.ground.slopes.is_empty() { 1.0 } else { highest(GaitEntry::SlopeSpeed).max(1.0) };
            highest(GaitEntry::MaxSpeed) * downhill / to_kmh(1.0)
        });
        (metres_at_least(nearest) <= *radius)
            .then(|| (metres_at_least(course.start) - radius) / top_speeds.fold(0.0, f64::max))
    }
}
