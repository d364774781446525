//! Data files as text: where they come from, how they are decoded and written, and how a fault in one is reported.

mod data;
mod edit;
mod lines;
mod problem;
pub mod ron;
mod spans;
mod text;
mod write;

pub use data::{BUILT_IN_ASSETS, BUILT_IN_LEVELS, DataSource, MAIN_CURVE_FILE, is_leftover};
pub use edit::Splice;
pub use lines::Lines;
pub use problem::{Place, Problem, Problems, did_you_mean};
pub use spans::Spanned;
pub use text::SourceFile;
pub use write::write_atomically;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn log(message: impl std::fmt::Display) {
    use std::io::Write;
    let _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}
