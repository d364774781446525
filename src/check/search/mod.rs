//! The search. It follows whole sets of states at once, so that independent things add to its cost and do not
//! multiply it. `docs/checker.md` says why that is sound.

mod order;
mod sets;
mod space;
mod ways;

pub use sets::Set;
pub use space::{Edge, Limits, Space, TooLarge};
pub use ways::Approach;
