//! One named entry of a curve file.

use std::ops::Range;

use super::response::ResponseCurve;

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
    /// Where its tag stands in the file.
    pub span: Range<usize>,
    /// Where the attributes' text stands in the file. A parameter's `Value` counts as its output.
    pub input_span: Option<Range<usize>>,
    pub output_span: Range<usize>,
    pub interpolation_span: Option<Range<usize>>,
}

impl Entry {
    /// Of the input, and of the output.
    pub fn units(&self) -> [Option<&str>; 2] {
        [self.input_unit.as_deref(), self.output_unit.as_deref()]
    }
}

/// Names match whatever their letter case and spacing.
pub fn same_name(a: &str, b: &str) -> bool {
    name_key(a) == name_key(b)
}

pub fn name_key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
