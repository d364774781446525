//! How anyone moves: pure functions of a gait, a path and a fixed time step.

mod bounds;
mod depth;
mod direction;
mod gait;
mod labour;
mod route;
mod slope;
mod walker;

pub use bounds::{Bounds, Breach, Lapses};
pub use depth::{DepthScale, Ground};
pub use direction::Direction;
pub use gait::{Exertion, Gait, GaitEntry, Pace, to_kmh};
pub use labour::Labour;
pub use route::Route;
pub use slope::Slope;
pub use walker::Walker;

/// The game and the checker both step at this rate, so that they agree to the tick.
pub const TICKS_PER_SECOND: f64 = 60.0;
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND;

/// The whole number of ticks nearest to a time.
pub fn ticks(seconds: f64) -> u32 {
    (seconds * TICKS_PER_SECOND).round() as u32
}
