//! What the curves do in a trial, tick by tick, for the curve editor to draw.

use super::course::{Course, Moment, Run};
use super::plan::{Plan, Race};
use super::trials::{set_up, time_allowed};
use crate::motion::{TICK, ticks};
use crate::story::{CharacterId, Limit, Progress, Story, TrialId};
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    Running,
    Walking,
    BestPlan,
    Other(CharacterId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub seconds: f64,
    /// Towards the goal, from the hero's start.
    pub metres: f64,
    pub stamina: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traces {
    pub runs: Vec<(Runner, Vec<Sample>)>,
    /// When the race is lost.
    pub deadline: Option<f64>,
    /// The most that passes a Spent trial.
    pub stamina_limit: Option<f64>,
}

/// A trial that has no finish is shown over the longest way across its room.
pub fn traces(story: &Story, tuning: &Tuning, id: TrialId, from: &Progress) -> Traces {
    let (trial, longest) = (&story.trials[id], ticks(tuning.trials.longest_race));
    let race = set_up(story, tuning, id, from).unwrap_or_else(|| {
        let course = Course::new(story, tuning, from, story.hero, trial.start);
        let goal = story.rooms[trial.start.room].walkable_area(from).furthest_corner(trial.start.id, course.start);
        Race { course, goal, radius: tuning.trials.goal_radius, other: Run::default(), reaction_ticks: 1 }
    });
    let length = race.moments(Plan::Stand, 0.0).next().map_or(0.0, |start| start.metres_left);
    let samples = |run: Run| {
        let finish = run.0.iter().position(|it| race.is_at_goal(it.position) || (it.pace.is_some() && !it.is_moving));
        let moments = (1..).zip(&run.0).take(finish.map_or(usize::MAX, |at| at + 1));
        let sample = |(tick, it): (u32, &Moment)| Sample {
            seconds: f64::from(tick) * TICK,
            metres: length - it.metres_left,
            stamina: it.stamina,
        };
        Vec::from_iter(moments.map(sample))
    };
    let plain =
        |plan| race.run(plan, longest).unwrap_or_else(|| Run(race.moments(plan, 0.0).take(longest as usize).collect()));
    let best = match trial.bounds(tuning) {
        Some(bounds) => race.steadiest(&bounds, longest).map(|attempt| attempt.run),
        None => trial.finish().and_then(|_| race.fastest(longest)),
    };
    let other = trial.other_runner().map(|(who, ..)| (Runner::Other(who), race.other.clone()));
    let runs = [(Runner::Walking, plain(Plan::PLAIN_WALK)), (Runner::Running, plain(Plan::PLAIN_RUN))];
    let runs = runs.into_iter().chain(other).chain(best.map(|run| (Runner::BestPlan, run)));
    let is_timed = matches!(trial.limit, Limit::Clock { .. } | Limit::Rival { .. });
    Traces {
        runs: runs.map(|(runner, run)| (runner, samples(run))).collect(),
        deadline: is_timed.then(|| f64::from(time_allowed(story, tuning, id, &race)) * TICK),
        stamina_limit: if let Limit::Spent { max_stamina } = &trial.limit {
            Some(tuning.value(max_stamina))
        } else {
            None
        },
    }
}
