//! What a curve file holds.

use std::sync::Arc;

use super::entry::{Entry, same_name};
use super::xml;
use crate::source::{DataSource, Problem, Problems, SourceFile, TextFiles, did_you_mean};

#[derive(Clone, Debug)]
pub struct CurveFile {
    pub source: SourceFile,
    pub entries: Vec<Entry>,
    /// What was read in a way that its writer may not have meant.
    pub warnings: Vec<Problem>,
}

impl CurveFile {
    pub fn parse(source: SourceFile) -> Result<Self, Problems> {
        let (entries, warnings) = xml::read(&source)?;
        Ok(Self { source, entries, warnings })
    }

    /// Every curve file of a data folder.
    pub fn read_all(data: &DataSource) -> Result<Vec<Arc<Self>>, Problems> {
        let mut problems = Problems::default();
        let read = |name: &String| Self::parse(data.read_text(name)?).map(Arc::new);
        let files = data.curve_files().iter().filter_map(|name| problems.take(read(name))).collect();
        problems.or_value(files)
    }

    pub fn entry(&self, name: &str) -> Result<&Entry, Problem> {
        self.entries.iter().find(|entry| same_name(&entry.name, name)).ok_or_else(|| {
            let names = || self.entries.iter().map(|entry| entry.name.as_str());
            let listing = || format!("it has \"{}\"", names().take(20).collect::<Vec<_>>().join("\", \""));
            Problem::in_file(self.source.name(), format!("there is no curve named \"{name}\""))
                .with_help(did_you_mean(name, names()).unwrap_or_else(listing))
        })
    }
}
