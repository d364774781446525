//! A room's `geometry.ron`, as it is written.

use serde::Deserialize;

use crate::motion::Direction;
use crate::source::ron::{Named, Point, sane_number};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GeometryFile {
    #[serde(deserialize_with = "sane_number")]
    pub width: f64,
    /// Pairs of the feet's y and the size of a person there.
    pub scale: Vec<Point>,
    pub walk: Vec<Vec<Point>>,
    #[serde(default)]
    pub areas: Named<Vec<Vec<Point>>>,
    #[serde(default)]
    pub hotspots: Named<Hotspot>,
    #[serde(default)]
    pub spots: Named<NamedSpot>,
    #[serde(default)]
    pub slopes: Named<Slope>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slope {
    pub shape: Vec<Point>,
    pub uphill: Direction,
    pub rise: f64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hotspot {
    pub shape: Vec<Point>,
    pub stand: Option<Point>,
    pub face: Option<Direction>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedSpot {
    pub at: Point,
    #[serde(default)]
    pub face: Direction,
}
