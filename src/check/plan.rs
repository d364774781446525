//! Plays a race or a bout of running with the game's own motion, over a small family of plans.

use glam::DVec2;

use crate::motion::{Gait, Ground, Pace, TICK, Walker, ticks};
use crate::nav::Floor;
use crate::replay::{Command, Instruction};

/// A course that takes longer than this counts as one that cannot be finished.
const MAX_SECONDS: f64 = 600.0;
const MAX_LAPS: usize = 12;

/// Run down to one stamina, walk up to another, and so on; then sprint the last share of the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    run_down_to: f64,
    walk_up_to: f64,
    sprint_share: f64,
}

impl Plan {
    pub const PLAIN_RUN: Self = Self { run_down_to: -1.0, walk_up_to: 0.0, sprint_share: 1.0 };
    pub const PLAIN_WALK: Self = Self { run_down_to: 2.0, walk_up_to: 2.0, sprint_share: 0.0 };

    /// Stamina goes in tenths, which is as finely as a person can read the bar.
    fn family() -> impl Iterator<Item = Self> {
        let bands =
            (1..10).flat_map(|low| (low + 1..=10).map(move |high| (f64::from(low) / 10.0, f64::from(high) / 10.0)));
        let paced = bands.flat_map(|(run_down_to, walk_up_to)| {
            [0.0, 0.1, 0.2, 0.3, 0.5].map(|sprint_share| Self { run_down_to, walk_up_to, sprint_share })
        });
        [Self::PLAIN_RUN, Self::PLAIN_WALK].into_iter().chain(paced)
    }

    fn pace(self, current: Pace, stamina: f64, share_left: f64) -> Pace {
        let keeps_running = if current == Pace::Run { stamina > self.run_down_to } else { stamina >= self.walk_up_to };
        if keeps_running || share_left < self.sprint_share { Pace::Run } else { Pace::Walk }
    }
}

/// How long each pace was kept up, in ticks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run(Vec<(Pace, u32)>);

impl Run {
    pub fn ticks(&self) -> u32 {
        self.0.iter().map(|(_, ticks)| ticks).sum()
    }

    pub fn commands(&self, goal: DVec2) -> Vec<Command> {
        let leg = |(index, &(pace, ticks)): (usize, &(Pace, u32))| {
            let limit = (index + 1 < self.0.len()).then_some(f64::from(ticks) * TICK);
            Command { instruction: Instruction::Walk(goal), pace, limit }
        };
        self.0.iter().enumerate().map(leg).collect()
    }
}

pub struct Course<'a> {
    pub floor: &'a Floor,
    pub ground: Ground<'a>,
    pub gait: &'a Gait,
    pub start: DVec2,
}

impl Course<'_> {
    /// Races from fresh until within `radius` metres of the goal.
    pub fn race(&self, goal: DVec2, radius: f64, plan: Plan) -> Option<Run> {
        self.race_within(goal, radius, plan, ticks(MAX_SECONDS))
    }

    pub fn best_race(&self, goal: DVec2, radius: f64) -> Option<Run> {
        Plan::family().fold(None, |best: Option<Run>, plan| {
            let to_beat = best.as_ref().map_or(ticks(MAX_SECONDS), |best| best.ticks() - 1);
            self.race_within(goal, radius, plan, to_beat).or(best)
        })
    }

    fn race_within(&self, goal: DVec2, radius: f64, plan: Plan, max_ticks: u32) -> Option<Run> {
        let mut walker = Walker::at(self.start);
        walker.follow(self.floor.path(self.start, goal)?, Pace::Run);
        let length = walker.metres_left(self.ground);
        let mut run = Run::default();
        for _ in 0..max_ticks {
            let pace = plan.pace(walker.route.pace, walker.stamina, walker.metres_left(self.ground) / length);
            match run.0.last_mut() {
                Some((kept, ticks)) if *kept == pace => *ticks += 1,
                _ => {
                    walker.follow(self.floor.path(walker.position, goal)?, pace);
                    run.0.push((pace, 1));
                }
            }
            walker.step(self.gait, self.ground, TICK);
            if self.ground.metres_between(walker.position, goal) <= radius {
                return Some(run);
            }
        }
        None
    }

    /// Goes to a point until at rest, and returns the stamina left.
    pub fn travel(&self, from: DVec2, to: DVec2, pace: Pace, stamina: f64) -> Option<f64> {
        let mut walker = Walker::at(from);
        walker.stamina = stamina;
        walker.follow(self.floor.path(from, to)?, pace);
        for _ in 0..ticks(MAX_SECONDS) {
            if walker.route.is_finished() {
                return Some(walker.stamina);
            }
            walker.step(self.gait, self.ground, TICK);
        }
        None
    }

    /// Runs from fresh to a point and back, again and again: the fewest laps that tire him most, and the stamina left.
    pub fn laps(&self, turn: DVec2) -> Option<(usize, f64)> {
        let lap = |&stamina: &f64| {
            self.travel(turn, self.start, Pace::Run, self.travel(self.start, turn, Pace::Run, stamina)?)
        };
        let after_each = std::iter::successors(Some(1.0), lap).enumerate().skip(1).take(MAX_LAPS);
        after_each.reduce(|best, next| if next.1 < best.1 - 0.005 { next } else { best })
    }
}
