//! The text files that a story is compiled from: those of a data source, or a copy that the asset server has read.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::names::picture_stem;
use super::problem::Problem;
use super::text::SourceFile;

pub trait TextFiles {
    fn read_text(&self, name: &str) -> Result<SourceFile, Problem>;

    fn has_file(&self, name: &str) -> bool;

    /// The names in a folder, sorted.
    fn list(&self, folder: &str) -> Vec<String>;

    /// The files that are there for the picture `NAME.svg`, whether drawn or painted. The first is the one to use.
    fn picture_files(&self, name: &str) -> Vec<String> {
        let Some((folder, (stem, _))) =
            name.rsplit_once('/').and_then(|(folder, file)| Some((folder, picture_stem(file)?)))
        else {
            return Vec::new();
        };
        let mut files = self.list(folder);
        files.retain(|file| picture_stem(file).is_some_and(|(own, _)| own == stem));
        files.sort_by_key(|file| picture_stem(file).map(|(_, rank)| rank));
        files.iter().map(|file| format!("{folder}/{file}")).collect()
    }
}

#[derive(Default)]
pub struct FileSnapshot {
    pub files: BTreeMap<String, Result<SourceFile, Problem>>,
    pub folders: BTreeMap<String, Vec<String>>,
}

impl FileSnapshot {
    /// The same for the same names and texts.
    pub fn fingerprint(&self) -> u64 {
        let texts =
            Vec::from_iter(self.files.iter().map(|(name, file)| (name, file.as_ref().ok().map(SourceFile::text))));
        BuildHasherDefault::<DefaultHasher>::default().hash_one((texts, &self.folders))
    }
}

impl TextFiles for FileSnapshot {
    fn read_text(&self, name: &str) -> Result<SourceFile, Problem> {
        self.files.get(name).cloned().unwrap_or_else(|| Err(Problem::in_file(name, "the file is missing")))
    }

    fn has_file(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.folders.get(folder).cloned().unwrap_or_default()
    }
}
