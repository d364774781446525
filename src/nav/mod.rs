//! Floors made of convex polygons, and the true shortest paths over them.

mod corners;
mod floor;
mod mesh;
mod polygon;
mod split;
mod walk_file;

pub use floor::{Floor, Island, Path};
pub use polygon::{ConvexPolygon, PolygonError, bounds, edges, nearest_on_edge, outline_contains};
pub use split::{convex_pieces, cut_in_two, signed_area, to_a_thousandth};
pub use walk_file::{convex_polygons, read_floor};

/// Gaps and dents smaller than this many pixels do not count, since corners on a slanted edge are never exact.
pub const TOLERANCE: f64 = 0.01;
