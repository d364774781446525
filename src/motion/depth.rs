//! How large a person is at each depth of a room.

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
