//! Finds changes by looking. The system's watcher misses those behind a link, and all in a folder that was replaced.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::source::is_leftover;

pub const FOLDERS: [&str; 2] = ["assets", "levels"];
/// Deeper than any data lies. It ends a loop of links.
const MAX_DEPTH: usize = 7;

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Stamp {
    fn of(file: &Metadata) -> Self {
        Self { length: file.len(), modified: file.modified().ok(), created: file.created().ok() }
    }
}

/// Each file as it was last seen, by its path within the data folder.
pub struct Survey {
    root: PathBuf,
    files: HashMap<PathBuf, Stamp>,
}

impl Survey {
    pub fn of(root: &Path) -> Self {
        let mut survey = Self { root: root.to_owned(), files: HashMap::new() };
        FOLDERS.iter().for_each(|folder| survey.add(folder.as_ref()));
        survey
    }

    fn add(&mut self, path: &Path) {
        let whole = self.root.join(path);
        match fs::metadata(&whole) {
            _ if is_leftover(path) || path.iter().count() > MAX_DEPTH => {}
            Ok(folder) if folder.is_dir() => {
                fs::read_dir(whole).into_iter().flatten().flatten().for_each(|it| self.add(&path.join(it.file_name())));
            }
            Ok(file) => _ = self.files.insert(path.to_owned(), Stamp::of(&file)),
            Err(_) => {}
        }
    }

    /// Takes note of a file whose change is known already.
    pub fn note(&mut self, path: &Path) {
        match fs::metadata(self.root.join(path)).ok().filter(Metadata::is_file) {
            Some(file) => self.files.insert(path.to_owned(), Stamp::of(&file)),
            None => self.files.remove(path),
        };
    }

    /// The files that have come, gone or changed since they were last seen.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        let mut earlier = std::mem::replace(self, Self::of(&self.root)).files;
        let changed = self.files.iter().filter(|&(path, stamp)| earlier.remove(path) != Some(*stamp));
        let changed: Vec<PathBuf> = changed.map(|(path, _)| path.clone()).collect();
        changed.into_iter().chain(earlier.into_keys()).collect()
    }
}
