//! Saving changes to data files without undoing anyone else's.

use std::fs;
use std::path::PathBuf;

use super::data::DataSource;
use super::files::TextFiles;
use super::problem::Problem;
use super::text::SourceFile;
use super::write::write_atomically;

/// A file before and after a change. None is a file that is not there.
#[derive(Clone, Debug)]
pub struct FileChange {
    pub name: String,
    pub before: Option<SourceFile>,
    pub after: Option<SourceFile>,
}

impl FileChange {
    pub fn new(before: Option<SourceFile>, after: SourceFile) -> Self {
        Self { name: after.name().to_owned(), before, after: Some(after) }
    }

    pub fn reversed(&self) -> Self {
        Self { name: self.name.clone(), before: self.after.clone(), after: self.before.clone() }
    }

    pub fn changes_nothing(&self) -> bool {
        self.before.as_ref().map(SourceFile::text) == self.after.as_ref().map(SourceFile::text)
    }
}

/// The data as it would be after some changes to its files.
pub struct WithChanges<'a>(pub &'a DataSource, pub &'a [FileChange]);

impl WithChanges<'_> {
    fn changed(&self, name: &str) -> Option<&SourceFile> {
        self.1.iter().find(|change| change.name == name)?.after.as_ref()
    }
}

impl TextFiles for WithChanges<'_> {
    fn read_text(&self, name: &str) -> Result<SourceFile, Problem> {
        self.changed(name).cloned().map_or_else(|| self.0.read_text(name), Ok)
    }

    fn has_file(&self, name: &str) -> bool {
        self.changed(name).is_some() || self.0.has_file(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }
}

fn not_saved(name: &str, cause: impl std::fmt::Display) -> Problem {
    Problem::in_file(name, format!("not saved: {cause}"))
}

const CHANGED_OUTSIDE: &str = "the file has been changed outside the game";

impl DataSource {
    /// Writes new text to a file in its own encoding, provided that it still reads as `earlier` does.
    pub fn replace_text(&self, earlier: &SourceFile, text: &str) -> Result<(), Problem> {
        let (name, path) = (earlier.name(), self.writable(earlier.name())?);
        let bytes = self.read_bytes(name, SourceFile::MAX_BYTES)?;
        let present = SourceFile::decode(name, &bytes)?;
        let new_bytes = present.encode(text);
        if present.text() != earlier.text() {
            Err(not_saved(name, CHANGED_OUTSIDE))
        } else if present.encode(present.text()) != *bytes {
            Err(not_saved(name, "some of its bytes are not text, and would be lost"))
        } else if SourceFile::decode(name, &new_bytes)?.text() != text {
            Err(not_saved(name, "its encoding lacks a letter; save it as UTF-8"))
        } else if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            Err(not_saved(name, "the file is read-only"))
        } else {
            write_atomically(&path, &new_bytes).map_err(|error| not_saved(name, error))
        }
    }

    /// Makes all of the changes, or none.
    pub fn change_files(&self, changes: &[FileChange]) -> Result<(), Problem> {
        for (done, change) in changes.iter().enumerate() {
            if let Err(problem) = self.change_file(change) {
                changes[..done].iter().rev().try_for_each(|change| self.change_file(&change.reversed()))?;
                return Err(problem);
            }
        }
        Ok(())
    }

    fn change_file(&self, FileChange { name, before, after }: &FileChange) -> Result<(), Problem> {
        let path = self.writable(name)?;
        let written = match (before, after) {
            (Some(before), Some(after)) => return self.replace_text(before, after.text()),
            (None, Some(after)) if !path.exists() => write_atomically(&path, after.text().as_bytes()),
            // Its folder goes too, if that leaves it empty.
            (Some(before), None) if self.read_text(name)?.text() == before.text() => {
                fs::remove_file(&path).map(|()| _ = path.parent().map(fs::remove_dir))
            }
            _ => return Err(not_saved(name, CHANGED_OUTSIDE)),
        };
        written.map_err(|error| not_saved(name, error))
    }

    fn writable(&self, name: &str) -> Result<PathBuf, Problem> {
        let help = "`second-wind unpack DIR` writes files to edit".to_owned();
        match self {
            Self::Folder(root) => Ok(root.join(name)),
            Self::BuiltIn => Err(not_saved(name, "this data is built into the game").with_help(help)),
        }
    }
}
