//! Why a command stopped, and the writing of its files.

use std::io;

use crate::source::{Problem, Problems, write_atomically};

/// Why a command stopped.
#[derive(Debug, derive_more::From)]
pub enum Failure {
    #[from(Problems, Problem)]
    Data(Problems),
    /// The cause has been written out already.
    Reported,
    #[from]
    Output(io::Error),
    Usage(String),
}

/// Writes a file that the user asked for.
pub fn write_file(path: &std::path::Path, text: &str) -> Result<(), Problem> {
    // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
    let is_special = path.metadata().is_ok_and(|metadata| !metadata.is_file());
    let written = if is_special { std::fs::write(path, text) } else { write_atomically(path, text.as_bytes()) };
    written.map_err(|error| Problem::unwritten(path, error))
}
