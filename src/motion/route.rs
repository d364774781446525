//! The part of a path that is still ahead.

use std::collections::VecDeque;

use glam::DVec2;

use super::depth::Ground;
use super::direction::Direction;
use super::gait::Pace;
use crate::nav::Path;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub pace: Pace,
    waypoints: VecDeque<DVec2>,
    /// Whether a direction has yet to be chosen for the current leg.
    leg_is_new: bool,
}

impl Route {
    pub fn new(path: Path, from: DVec2, pace: Pace) -> Self {
        Self { pace, waypoints: path.points.into_iter().skip_while(|point| *point == from).collect(), leg_is_new: true }
    }

    pub fn is_finished(&self) -> bool {
        self.waypoints.is_empty()
    }

    pub fn waypoints(&self) -> impl Iterator<Item = DVec2> + '_ {
        self.waypoints.iter().copied()
    }

    pub fn metres_left(&self, from: DVec2, ground: Ground) -> f64 {
        self.legs(from).map(|(from, to)| ground.metres_between(from, to)).sum()
    }

    /// The rise of the slope underfoot, along the current leg. Where slopes overlap, the first counts.
    pub fn rise(&self, from: DVec2, ground: Ground) -> Option<f64> {
        ground.slopes.iter().find_map(|slope| slope.rise_at(from, self.waypoints.front()? - from))
    }

    /// The direction of the first leg that is long enough to be seen. It is given once a leg, so sprites cannot flicker.
    pub fn turn(&mut self, from: DVec2, shortest_leg: f64, ground: Ground) -> Option<Direction> {
        if !std::mem::take(&mut self.leg_is_new) {
            return None;
        }
        let leg = self.legs(from).find(|&(from, to)| ground.metres_between(from, to) >= shortest_leg);
        leg.map(|(from, to)| Direction::towards(to - from))
    }

    /// Moves a position along the route, and returns the metres covered.
    pub fn advance(&mut self, position: &mut DVec2, metres: f64, ground: Ground) -> f64 {
        let mut left = metres;
        while let Some(&waypoint) = self.waypoints.front() {
            let metre = ground.metre_at(*position);
            let leg = position.distance(waypoint) / metre;
            if leg > left {
                *position = position.move_towards(waypoint, left * metre);
                return metres;
            }
            (*position, left, self.leg_is_new) = (waypoint, left - leg, true);
            self.waypoints.pop_front();
        }
        metres - left
    }

    fn legs(&self, from: DVec2) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
        std::iter::once(from).chain(self.waypoints()).zip(self.waypoints())
    }
}
