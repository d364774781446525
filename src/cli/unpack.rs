//! `unpack`: writes the built-in data out for editing.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, File};

use super::failure::Failure;
use crate::source::{BUILT_IN_ASSETS, BUILT_IN_LEVELS, Problem, log, write_atomically};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write `assets` and `levels` into. Files that are there already are kept
    dir: PathBuf,
}

pub fn run(Arguments { dir }: &Arguments) -> Result<(), Failure> {
    let (mut written, mut kept) = (0, 0);
    for (name, folder) in [("assets", &BUILT_IN_ASSETS), ("levels", &BUILT_IN_LEVELS)] {
        for file in files_in(folder) {
            let path = dir.join(name).join(file.path());
            if is_taken(&path) {
                kept += 1;
            } else {
                write_atomically(&path, file.contents()).map_err(|error| Problem::unwritten(&path, error))?;
                written += 1;
            }
        }
    }
    log(format_args!(
        "wrote {written} files and kept {kept} that were there; play them with: second-wind --data {}",
        dir.display()
    ));
    Ok(())
}

/// A link that leads nowhere counts too.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn files_in<'a>(folder: &'a Dir<'a>) -> Vec<&'a File<'a>> {
    let within = |entry: &'a DirEntry<'a>| match entry {
        DirEntry::Dir(inner) => files_in(inner),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(within).collect()
}
