//! Second Wind, a point-and-click adventure.
//!
//! The library's API is [`ResponseCurve`] and the two types beside it. The hidden modules are the game itself. They are
//! public only so that the binary, the tests and the benchmarks can reach them, and may change in any release.

pub use curve::{CurveError, Interpolation, ResponseCurve};

#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod curve;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod media;
#[doc(hidden)]
pub mod motion;
#[doc(hidden)]
pub mod nav;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod story;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod tuning;
