//! Floors made of convex polygons, and the true shortest paths over them.

mod corners;
mod floor;
mod mesh;
mod polygon;
mod walk_file;

pub use floor::{Floor, Island, Path};
pub use polygon::{ConvexPolygon, PolygonError, outline_contains};
pub use walk_file::{convex_polygons, read_floor};

/// Gaps and dents smaller than this many pixels do not count, since corners on a slanted edge are never exact.
pub const TOLERANCE: f64 = 0.01;
