//! Data files as text: where they come from, how they are decoded and written, and how a fault in one is reported.

mod data;
mod edit;
mod files;
mod lines;
mod names;
mod problem;
mod retry;
pub mod ron;
mod spans;
mod splice;
mod text;
mod write;

pub use data::*;
pub use edit::{FileChange, WithChanges};
pub use files::{FileSnapshot, TextFiles};
pub use lines::standard_input_lines;
pub use names::{id_from, picture_stem};
pub use problem::{Problem, Problems, SourceLocation, as_suffix, did_you_mean};
pub use spans::{Spanned, Step};
pub use splice::Splice;
pub use text::SourceFile;
pub use write::{remove_abandoned, write_atomically};

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn log(message: impl std::fmt::Display) {
    use std::io::Write;
    let _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}
