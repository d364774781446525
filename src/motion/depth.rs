//! How large a person is at each depth of a room.

use glam::DVec2;

use super::slope::Slope;
use crate::curve::{CurveError, ResponseCurve};

#[derive(Clone, Debug, PartialEq)]
pub struct DepthScale(ResponseCurve);

impl DepthScale {
    /// From pairs of the feet's y and the size there, far to near.
    pub fn new(points: impl IntoIterator<Item = (f64, f64)>) -> Result<Self, CurveError> {
        let (depths, sizes): (Vec<_>, Vec<_>) = points.into_iter().unzip();
        ResponseCurve::new("scale", depths, sizes).map(Self)
    }

    pub fn at(&self, y: f64) -> f64 {
        self.0.get_result(y)
    }

    pub fn largest(&self) -> f64 {
        *self.0.output_range().end()
    }
}

impl Default for DepthScale {
    /// Full size everywhere.
    fn default() -> Self {
        Self(ResponseCurve::placeholder())
    }
}

/// What turns metres into the pixels of one room, and where it rises.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    pub scale: &'a DepthScale,
    pub slopes: &'a [Slope],
    /// Where the scale is 1.
    pub pixels_per_metre: f64,
}

impl Ground<'_> {
    pub fn metres_between(&self, a: DVec2, b: DVec2) -> f64 {
        a.distance(b) / self.metre_at(a.midpoint(b))
    }

    /// In pixels.
    pub(super) fn metre_at(&self, point: DVec2) -> f64 {
        self.pixels_per_metre * self.scale.at(point.y)
    }
}
