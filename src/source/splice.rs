//! Changes stretches of a text, and keeps the rest as it was typed.

use std::ops::Range;

use super::text::SourceFile;

/// New text for a stretch of a file.
#[derive(Clone, Debug)]
pub struct Splice {
    span: Range<usize>,
    text: String,
}

impl Splice {
    pub fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }

    /// One stretch of a text, with splices that lie within it. Those at one place keep their order.
    pub fn apply(old: &str, within: Range<usize>, mut splices: Vec<Self>) -> String {
        splices.sort_by_key(|splice| splice.span.start);
        let (mut new, mut copied) = (String::new(), within.start);
        for Self { span, text } in &splices {
            new.extend([old.get(copied..span.start).unwrap_or_default(), text]);
            copied = copied.max(span.end);
        }
        new + old.get(copied..within.end).unwrap_or_default()
    }
}

impl SourceFile {
    pub fn spliced(&self, splices: Vec<Splice>) -> Self {
        self.with_text(Splice::apply(self.text(), 0..self.text().len(), splices))
    }
}
