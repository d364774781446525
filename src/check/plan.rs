//! Plays a race or a bout of running with the game's own motion, over a small family of plans.

use glam::DVec2;

use crate::motion::{Gait, GaitEntry, Ground, Pace, TICK, Walker, ticks, to_kmh};
use crate::nav::{Floor, TOLERANCE};
use crate::replay::{Command, Instruction};
use crate::story::{InRoom, Progress, SpotId, Story};
use crate::tuning::Tuning;

/// A walk or run that takes longer than this counts as one that cannot be finished.
const MAX_SECONDS: f64 = 600.0;
/// He runs this many laps for a margin, and more only while he needs them.
const USUAL_LAPS: usize = 12;
const MAX_LAPS: usize = 300;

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
    pub gait: Gait,
    pub start: DVec2,
}

impl<'a> Course<'a> {
    /// The hero's, from a spot. If that is off the open floor, he starts where the game would put him.
    pub fn new(story: &'a Story, tuning: &Tuning, progress: &Progress, from: InRoom<SpotId>) -> Self {
        let (room, spot) = (&story.rooms[from.room], story[from].at);
        let area = room.walkable_area(progress);
        let nearest = area.floor.nearest_point(spot, area.island(area.on_floor(from.id)));
        let start = nearest.filter(|nearest| nearest.distance(spot) > TOLERANCE).unwrap_or(spot);
        Self {
            floor: &area.floor,
            ground: room.ground(tuning),
            gait: story.gait(story.hero, from.room, progress, tuning),
            start,
        }
    }

    /// A time that nobody can beat: a straight line at the highest speed. None if the floor comes nowhere near.
    pub fn least_seconds(&self, goal: DVec2, radius: f64) -> Option<f64> {
        let metres_at_least =
            |from: DVec2| from.distance(goal) / self.ground.pixels_per_metre / self.ground.scale.largest();
        let nearest = *self.floor.path_towards(self.start, goal)?.points.last()?;
        let highest = |entry| *self.gait[entry].output_range().end();
        let downhill = if self.ground.slopes.is_empty() { 1.0 } else { highest(GaitEntry::SlopeSpeed).max(1.0) };
        let top_speed = highest(GaitEntry::MaxSpeed) * downhill / to_kmh(1.0);
        (metres_at_least(nearest) <= radius).then(|| (metres_at_least(self.start) - radius) / top_speed)
    }

    pub fn best_race(&self, goal: DVec2, radius: f64, max_ticks: u32) -> Option<Run> {
        Plan::family().fold(None, |best: Option<Run>, plan| {
            self.race(goal, radius, plan, best.as_ref().map_or(max_ticks, |best| best.ticks() - 1)).or(best)
        })
    }

    /// Races from fresh until within `radius` metres of the goal.
    pub fn race(&self, goal: DVec2, radius: f64, plan: Plan, max_ticks: u32) -> Option<Run> {
        let mut walker = Walker::at(self.start);
        walker.follow(self.floor.path_towards(self.start, goal)?, Pace::Run);
        let length = walker.metres_left(self.ground);
        let mut run = Run::default();
        for _ in 0..max_ticks {
            let pace = plan.pace(walker.route.pace, walker.stamina, walker.metres_left(self.ground) / length);
            match run.0.last_mut() {
                Some((kept, ticks)) if *kept == pace => *ticks += 1,
                _ => {
                    walker.follow(self.floor.path_towards(walker.position, goal)?, pace);
                    run.0.push((pace, 1));
                }
            }
            walker.step(&self.gait, self.ground, TICK);
            if self.ground.metres_between(walker.position, goal) <= radius {
                return Some(run);
            } else if walker.route.is_finished() {
                break;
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
            walker.step(&self.gait, self.ground, TICK);
        }
        None
    }

    /// Runs from fresh to a point and back, again and again: the fewest laps that tire him most, and the stamina left.
    pub fn laps(&self, turn: DVec2, needed: f64) -> Option<(usize, f64)> {
        let lap = |&stamina: &f64| {
            self.travel(turn, self.start, Pace::Run, self.travel(self.start, turn, Pace::Run, stamina)?)
        };
        let mut best: Option<(usize, f64)> = None;
        for (laps, stamina) in std::iter::successors(Some(1.0), lap).enumerate().skip(1).take(MAX_LAPS) {
            let least = best.map_or(f64::MAX, |(_, least)| least);
            if laps > USUAL_LAPS && least <= needed {
                break;
            } else if stamina < least - 0.005 || (stamina <= needed && least > needed) {
                best = Some((laps, stamina));
            }
        }
        best
    }
}
