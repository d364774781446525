//! Ground that rises.

use glam::DVec2;

use super::direction::Direction;
use crate::nav::outline_contains;

#[derive(Clone, Debug)]
pub struct Slope {
    pub outline: Vec<DVec2>,
    pub uphill: Direction,
    /// Metres up for each metre along.
    pub rise: f64,
}

impl Slope {
    /// The rise along a heading, for someone at this point. None if the point is not on the slope.
    pub(super) fn rise_at(&self, point: DVec2, heading: DVec2) -> Option<f64> {
        outline_contains(&self.outline, point)
            .then(|| self.rise * heading.normalize_or_zero().dot(self.uphill.vector()))
    }
}
