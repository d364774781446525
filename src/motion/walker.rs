//! Someone following a path.

use std::collections::VecDeque;

use glam::DVec2;

use super::{DepthScale, Facing};
use crate::{nav::Path, tuning::Gait};

const KMH_PER_METRE_A_SECOND: f64 = 3.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    Walk,
    Run,
}

/// Whether stamina counts. In a cutscene it neither sets the speed nor changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Real,
    Staged,
}

/// What turns metres into the pixels of one room.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    pub scale: &'a DepthScale,
    /// Where the scale is 1.
    pub pixels_per_metre: f64,
}

impl Ground<'_> {
    pub fn metres_between(&self, a: DVec2, b: DVec2) -> f64 {
        a.distance(b) / self.metre_at(a.midpoint(b))
    }

    fn metre_at(&self, point: DVec2) -> f64 {
        self.pixels_per_metre * self.scale.at(point.y)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Walker {
    pub position: DVec2,
    pub facing: Facing,
    /// From 0, spent, to 1, fresh.
    pub stamina: f64,
    pace: Pace,
    /// In metres a second.
    speed: f64,
    /// Cycles of two steps taken so far.
    strides: f64,
    route: VecDeque<DVec2>,
    /// Whether the facing has yet to be chosen for the leg in hand.
    leg_is_new: bool,
}

impl Walker {
    /// Fresh and at rest.
    pub fn at(position: DVec2, facing: Facing) -> Self {
        let route = VecDeque::new();
        Self { position, facing, stamina: 1.0, pace: Pace::Walk, speed: 0.0, strides: 0.0, route, leg_is_new: false }
    }

    /// Takes a new path without losing speed or stride.
    pub fn follow(&mut self, path: Path, pace: Pace) {
        self.route = path.points.into_iter().skip_while(|point| *point == self.position).collect();
        self.pace = pace;
        self.leg_is_new = true;
    }

    pub fn stop(&mut self) {
        self.route.clear();
        self.speed = 0.0;
    }

    pub fn is_moving(&self) -> bool {
        !self.route.is_empty()
    }

    pub fn is_running(&self) -> bool {
        self.is_moving() && self.pace == Pace::Run
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn speed_kmh(&self) -> f64 {
        self.speed * KMH_PER_METRE_A_SECOND
    }

    pub fn strides(&self) -> f64 {
        self.strides
    }

    /// The waypoints still ahead.
    pub fn route(&self) -> impl Iterator<Item = DVec2> + '_ {
        self.route.iter().copied()
    }

    pub fn destination(&self) -> Option<DVec2> {
        self.route.back().copied()
    }

    pub fn metres_left(&self, ground: Ground) -> f64 {
        self.legs().map(|(from, to)| ground.metres_between(from, to)).sum()
    }

    /// Whether a point is within so many metres.
    pub fn has_reached(&self, goal: DVec2, radius: f64, ground: Ground) -> bool {
        ground.metres_between(self.position, goal) <= radius
    }

    pub fn step(&mut self, gait: &Gait, ground: Ground, effort: Effort, seconds: f64) {
        let stamina_per_second = match (effort, self.is_moving(), self.pace) {
            (Effort::Staged, ..) => 0.0,
            (Effort::Real, true, Pace::Run) => -gait.running_drain,
            (Effort::Real, true, Pace::Walk) => gait.walking_recovery,
            (Effort::Real, false, _) => gait.standing_recovery,
        };
        if self.is_moving() {
            self.turn(gait, ground);
            self.speed = self.next_speed(gait, ground, effort, seconds);
            let covered = self.advance(self.speed * seconds, ground);
            let stride = if self.pace == Pace::Run { gait.running_stride } else { gait.walking_stride };
            self.strides += (covered / stride).min(gait.top_cadence * seconds);
        }
        if !self.is_moving() {
            self.speed = 0.0;
        }
        self.stamina = (self.stamina + stamina_per_second * seconds).clamp(0.0, 1.0);
    }

    fn next_speed(&self, gait: &Gait, ground: Ground, effort: Effort, seconds: f64) -> f64 {
        let stamina = if effort == Effort::Staged { 1.0 } else { self.stamina };
        let top = gait.max_speed.get_result(stamina) / KMH_PER_METRE_A_SECOND;
        let wanted = if self.pace == Pace::Run { top } else { top * gait.walking_share.get_result(stamina) };
        let eased = wanted.clamp(self.speed - gait.easing_off * seconds, self.speed + gait.acceleration * seconds);

        // Speed that is in proportion to the distance left falls by the same share each second, and ends on the spot.
        let braking_rate = -(1.0 - gait.stopping_loss).max(f64::MIN_POSITIVE).ln();
        eased.min(top).min(braking_rate * self.metres_left(ground) + gait.arrival_speed / KMH_PER_METRE_A_SECOND)
    }

    /// Faces along the first leg that is long enough to be seen, once for each leg, so that the sprite cannot flicker.
    fn turn(&mut self, gait: &Gait, ground: Ground) {
        if std::mem::take(&mut self.leg_is_new) {
            let leg = self.legs().find(|&(from, to)| ground.metres_between(from, to) >= gait.shortest_turning_leg);
            self.facing = leg.map_or(self.facing, |(from, to)| Facing::towards(to - from));
        }
    }

    /// Moves along the route, and returns the metres covered.
    fn advance(&mut self, metres: f64, ground: Ground) -> f64 {
        let mut left = metres;
        while let Some(&waypoint) = self.route.front() {
            let metre = ground.metre_at(self.position);
            let leg = self.position.distance(waypoint) / metre;
            if leg > left {
                self.position = self.position.move_towards(waypoint, left * metre);
                return metres;
            }
            (self.position, left, self.leg_is_new) = (waypoint, left - leg, true);
            self.route.pop_front();
        }
        metres - left
    }

    fn legs(&self) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
        std::iter::once(self.position).chain(self.route()).zip(self.route())
    }
}
