//! How anyone moves: one pure function of tuning, a path and a fixed time step.

mod depth;
mod facing;
mod walker;

pub use depth::DepthScale;
pub use facing::Facing;
pub use walker::{Effort, Ground, Pace, Walker};

/// The game and the checker both step at this rate, so that they agree to the tick.
pub const TICKS_PER_SECOND: f64 = 60.0;
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND;

/// The whole number of ticks nearest to a time.
pub fn ticks(seconds: f64) -> u32 {
    (seconds * TICKS_PER_SECOND).round() as u32
}
