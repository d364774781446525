//! What a curve file holds.

use std::ops::Range;

use super::{ResponseCurve, xml};
use crate::source::{Problem, Problems, SourceFile, did_you_mean};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Curve(ResponseCurve),
    Parameter(f64),
}

/// One `Curve` or `Parameter` element.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub value: Value,
    /// Labels for the axes of a plot.
    pub input_unit: Option<String>,
    pub output_unit: Option<String>,
    /// Where the attributes' text stands in the file. A parameter's `Value` counts as its output.
    pub input_span: Option<Range<usize>>,
    pub output_span: Range<usize>,
    pub interpolation_span: Option<Range<usize>>,
}

#[derive(Clone, Debug)]
pub struct CurveFile {
    pub source: SourceFile,
    pub entries: Vec<Entry>,
}

impl CurveFile {
    pub fn parse(source: SourceFile) -> Result<Self, Problems> {
        Ok(Self { entries: xml::read(&source)?, source })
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

/// Names match whatever their letter case and spacing.
pub fn same_name(a: &str, b: &str) -> bool {
    name_key(a) == name_key(b)
}

pub fn name_key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
