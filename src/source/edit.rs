//! Changing parts of a data file, and saving it without undoing anyone else's change.

use std::ops::Range;

use super::data::DataSource;
use super::problem::Problem;
use super::text::SourceFile;
use super::write::write_atomically;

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
}

impl SourceFile {
    /// The splices must not overlap. Those at one place keep their order.
    pub fn spliced(&self, mut splices: Vec<Splice>) -> Self {
        splices.sort_by_key(|splice| splice.span.start);
        let (old, mut new, mut copied) = (self.text(), String::new(), 0);
        for Splice { span, text } in &splices {
            new.extend([old.get(copied..span.start).unwrap_or_default(), text]);
            copied = span.end;
        }
        self.with_text(new + old.get(copied..).unwrap_or_default())
    }
}

impl DataSource {
    /// Writes new text to a file in its own encoding, provided that it still reads as `earlier` does.
    pub fn replace_text(&self, earlier: &SourceFile, text: &str) -> Result<(), Problem> {
        let name = earlier.name();
        let refuse = |cause: &str| Problem::in_file(name, format!("not saved: {cause}"));
        let Self::Folder(root) = self else {
            let help = "`second-wind unpack DIR` writes files to edit".to_owned();
            return Err(refuse("this data is built into the game").with_help(help));
        };
        let bytes = self.read_bytes(name, SourceFile::MAX_BYTES)?;
        let present = SourceFile::decode(name, &bytes)?;
        if present.text() != earlier.text() {
            return Err(refuse("the file has been changed outside the game"));
        } else if present.encode(present.text()) != *bytes {
            return Err(refuse("some of its bytes are not text, and would be lost"));
        } else if root.join(name).metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(refuse("the file is read-only"));
        }
        write_atomically(&root.join(name), &present.encode(text)).map_err(|error| refuse(&error.to_string()))
    }
}
