//! `unpack`: writes the built-in data out for editing.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use super::failure::Failure;
use crate::source::{BUILT_IN_ASSETS, BUILT_IN_LEVELS, Problem, log, write_atomically};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write `assets` and `levels` into. Files that are there already are kept
    dir: PathBuf,
}

#[derive(Default)]
struct Counts {
    written: usize,
    kept: usize,
}

pub fn run(Arguments { dir }: &Arguments) -> Result<(), Failure> {
    let mut counts = Counts::default();
    unpack(&BUILT_IN_ASSETS, &dir.join("assets"), &mut counts)?;
    unpack(&BUILT_IN_LEVELS, &dir.join("levels"), &mut counts)?;
    let (Counts { written, kept }, how) = (counts, format!("second-wind --data {}", dir.display()));
    log(format_args!("wrote {written} files and kept {kept} that were there; play them with: {how}"));
    Ok(())
}

fn unpack(folder: &Dir, root: &Path, counts: &mut Counts) -> Result<(), Problem> {
    for file in folder.files() {
        let path = root.join(file.path());
        if fs::symlink_metadata(&path).is_ok() {
            counts.kept += 1;
        } else {
            write_atomically(&path, file.contents()).map_err(|error| Problem::unwritten(&path, error))?;
            counts.written += 1;
        }
    }
    folder.dirs().try_for_each(|inner| unpack(inner, root, counts))
}
