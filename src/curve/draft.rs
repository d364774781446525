//! Unsaved changes to a curve file, which give way to changes made outside.

use std::sync::Arc;

use super::entry::{Entry, Value};
use super::file::CurveFile;
use crate::source::Problem;

#[derive(Clone, Debug)]
pub struct Draft {
    /// The file as it was last read or written.
    pub saved: Arc<CurveFile>,
    pub edited: Arc<CurveFile>,
}

impl Draft {
    pub fn of(file: Arc<CurveFile>) -> Self {
        Self { saved: file.clone(), edited: file }
    }

    pub fn with_value(&self, name: &str, value: &Value) -> Result<Self, Problem> {
        let draft = Self { saved: self.saved.clone(), edited: Arc::new(self.edited.with_value(name, value)?) };
        // Back at the saved values, it is also back at their spelling.
        Ok(if draft.changes().next().is_none() { Self::of(draft.saved) } else { draft })
    }

    /// The entries whose values are not saved.
    pub fn changes(&self) -> impl Iterator<Item = &Entry> {
        differing(&self.edited, &self.saved)
    }

    /// Carries the changes over to a newer version of the file, and names the entries that changed there.
    /// Where both changed an entry, the newer file wins.
    pub fn rebase(&mut self, newer: Arc<CurveFile>) -> Vec<String> {
        let overtaken: Vec<String> = differing(&self.saved, &newer).map(|entry| entry.name.clone()).collect();
        if newer.source.text() == self.saved.source.text() {
            return overtaken;
        }
        let carried = self.changes().filter(|entry| !overtaken.contains(&entry.name));
        *self =
            carried.fold(Self::of(newer), |draft, entry| draft.with_value(&entry.name, &entry.value).unwrap_or(draft));
        overtaken
    }
}

/// The entries of one file that the other lacks, or has another value for.
fn differing<'a>(file: &'a CurveFile, other: &'a CurveFile) -> impl Iterator<Item = &'a Entry> {
    let is_matched = |&(index, entry): &(usize, &Entry)| {
        let in_place = other.entries.get(index).filter(|twin| twin.name == entry.name);
        in_place.or_else(|| other.entry(&entry.name).ok()).is_some_and(|twin| twin.value.is_same_as(&entry.value))
    };
    file.entries.iter().enumerate().filter(move |pair| !is_matched(pair)).map(|(_, entry)| entry)
}
