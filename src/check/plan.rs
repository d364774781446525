//! The ways of running a race that are tried. Each is simple enough for a person to follow.

use glam::DVec2;

use super::course::{Course, Moment, Run};
use crate::motion::{Bounds, Lapses, Pace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plan {
    /// Run down to one stamina, walk up to another, and so on; then sprint the last share of the way.
    ByStamina {
        run_down_to: f64,
        walk_up_to: f64,
        sprint_share: f64,
    },
    /// Walk, but stand while this share of the distance allowed ahead of the companion, and run while that share behind.
    Beside {
        ahead: f64,
        behind: f64,
    },
    Stand,
}

impl Plan {
    pub const PLAIN_RUN: Self = Self::ByStamina { run_down_to: -1.0, walk_up_to: 0.0, sprint_share: 1.0 };
    pub const PLAIN_WALK: Self = Self::ByStamina { run_down_to: 2.0, walk_up_to: 2.0, sprint_share: 0.0 };

    /// Stamina goes in tenths, which is as finely as a person can read the bar.
    fn by_stamina() -> impl Iterator<Item = Self> {
        let bands =
            (1..10).flat_map(|low| (low + 1..=10).map(move |high| (f64::from(low) / 10.0, f64::from(high) / 10.0)));
        let paced = bands.flat_map(|(run_down_to, walk_up_to)| {
            [0.0, 0.1, 0.2, 0.3, 0.5].map(|sprint_share| Self::ByStamina { run_down_to, walk_up_to, sprint_share })
        });
        [Self::PLAIN_RUN, Self::PLAIN_WALK].into_iter().chain(paced)
    }

    fn beside() -> impl Iterator<Item = Self> {
        let shares = [0.0, 0.3, 0.6].into_iter().flat_map(|ahead| [f64::MAX, 0.6, 0.2].map(|behind| (ahead, behind)));
        shares.map(|(ahead, behind)| Self::Beside { ahead, behind })
    }
}

/// A course with a finish.
pub struct Race<'a> {
    pub course: Course<'a>,
    pub goal: DVec2,
    pub radius: f64,
    /// The rival's or the companion's, for as long as any race lasts.
    pub other: Run,
    /// How often a person can be expected to look at the companion and click.
    pub reaction_ticks: u32,
}

/// An attempt to keep within bounds.
pub struct Attempt {
    pub run: Run,
    pub lapses: Lapses,
    pub has_passed: bool,
}

impl Race<'_> {
    pub fn is_at_goal(&self, position: DVec2) -> bool {
        self.course.ground.metres_between(position, self.goal) <= self.radius
    }

    /// `reach` is the distance allowed from the companion.
    pub fn moments(&self, plan: Plan, reach: f64) -> impl Iterator<Item = Moment> {
        let mut length = None;
        self.course.moments(self.goal, move |last, tick| match plan {
            Plan::ByStamina { run_down_to, walk_up_to, sprint_share } => {
                let is_running = last.pace != Some(Pace::Walk);
                let keeps_running = if is_running { last.stamina > run_down_to } else { last.stamina >= walk_up_to };
                let share_left = last.metres_left / *length.get_or_insert(last.metres_left);
                Some(if keeps_running || share_left < sprint_share { Pace::Run } else { Pace::Walk })
            }
            Plan::Beside { .. } if tick % self.reaction_ticks > 0 => last.pace,
            Plan::Beside { ahead, behind } => {
                match (self.other.0.get(tick as usize)?.metres_left - last.metres_left) / reach {
                    lead if lead > ahead => None,
                    lead if -lead > behind => Some(Pace::Run),
                    _ => Some(Pace::Walk),
                }
            }
            Plan::Stand => None,
        })
    }

    /// None if it does not reach the goal in that time.
    pub fn run(&self, plan: Plan, max_ticks: u32) -> Option<Run> {
        let mut run = Run::default();
        for moment in self.moments(plan, 0.0).take(max_ticks as usize) {
            run.0.push(moment);
            if self.is_at_goal(moment.position) {
                return Some(run);
            } else if !moment.is_moving {
                break;
            }
        }
        None
    }

    pub fn fastest(&self, max_ticks: u32) -> Option<Run> {
        let better =
            |best: Option<Run>, plan| self.run(plan, best.as_ref().map_or(max_ticks, |it| it.ticks() - 1)).or(best);
        Plan::by_stamina().fold(None, better)
    }

    pub fn attempt(&self, plan: Plan, bounds: &Bounds, max_ticks: u32) -> Attempt {
        let mut attempt = Attempt { run: Run::default(), lapses: Lapses::default(), has_passed: false };
        for (tick, moment) in self.moments(plan, bounds.furthest).take(max_ticks as usize).enumerate() {
            attempt.run.0.push(moment);
            let companion = self.other.0.get(tick).map_or(moment.position, |it| it.position);
            let gap = self.course.ground.metres_between(moment.position, companion);
            let is_at_goal = self.is_at_goal(moment.position) || self.is_at_goal(companion);
            let pace = moment.pace.filter(|_| moment.is_moving);
            if let Some(has_passed) = bounds.judge(&mut attempt.lapses, pace, moment.speed, gap, is_at_goal) {
                return Attempt { has_passed, ..attempt };
            }
        }
        attempt
    }

    /// The first that passes with the fewest lapses, or else the one that lasts longest.
    pub fn steadiest(&self, bounds: &Bounds, max_ticks: u32) -> Option<Attempt> {
        let plans = Plan::by_stamina().filter(|it| !matches!(it, Plan::ByStamina { sprint_share: 0.01..1.0, .. }));
        let plans = plans.chain(Plan::beside().filter(|_| !self.other.0.is_empty()));
        let rank = |it: &Attempt| if it.has_passed { (0, it.lapses.ticks) } else { (1, u32::MAX - it.run.ticks()) };
        plans.map(|plan| self.attempt(plan, bounds, max_ticks)).min_by_key(rank)
    }
}
