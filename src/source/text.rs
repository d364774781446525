//! Decodes a file however it was saved, and encodes it back the same way.

use super::retry::while_held;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::problem::{Excerpt, Problem, SourceLocation};

/// A data file's text, with what is needed to point into it and to save it unchanged.
#[derive(Clone, Debug)]
pub struct SourceFile {
    name: Arc<str>,
    text: String,
    line_starts: Vec<usize>,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
}

impl SourceFile {
    pub const MAX_BYTES: usize = 1 << 20;

    pub fn new(name: &str, text: impl Into<String>) -> Self {
        let text = text.into();
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let line_starts = std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect();
        Self { name: name.into(), text, line_starts, encoding: UTF_8, has_byte_order_mark: false }
    }

    /// Reads a file that the user named, and reports it under that name.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let name = path.display().to_string();
        Self::decode(&name, &read_at_most(path, &name, Self::MAX_BYTES)?)
    }

    /// Trusts the bytes over any declaration in them, since editors change one without the other.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        Self::decode_up_to(name, bytes, Self::MAX_BYTES)
    }

    pub fn decode_up_to(name: &str, bytes: &[u8], limit: usize) -> Result<Self, Problem> {
        refuse_past(name, bytes.len(), limit)?;
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
        let (text, _) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
        Ok(Self { encoding, has_byte_order_mark: mark_length > 0, ..Self::new(name, text) })
    }

    /// The same file, in the same encoding, with other text.
    pub fn with_text(&self, text: String) -> Self {
        Self { encoding: self.encoding, has_byte_order_mark: self.has_byte_order_mark, ..Self::new(&self.name, text) }
    }

    /// The bytes of `text` in this file's encoding.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = if self.has_byte_order_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(&text).0.into_owned()
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines without their ends, whichever of the three kinds those are.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        (1..=self.line_starts.len()).map(|line| &self.text[self.line_span(line)])
    }

    pub fn location(&self, offset: usize) -> SourceLocation {
        SourceLocation { file: self.name.clone(), line: Some(self.line_of(offset)) }
    }

    pub fn problem(&self, span: Range<usize>, cause: impl Into<String>) -> Problem {
        const MAX_EXCERPT_BYTES: usize = 400;
        let line = self.line_span(self.line_of(span.start));
        let within = |offset: usize| self.text.floor_char_boundary(offset.clamp(line.start, line.end)) - line.start;
        let text = &self.text[line.clone()];
        let quotable =
            (1..=MAX_EXCERPT_BYTES).contains(&text.len()) && !text.contains(|c: char| c.is_control() && c != '\t');
        let marked = within(span.start)..within(span.end.max(span.start));
        let excerpt = quotable.then(|| Box::new(Excerpt { line: text.to_owned(), span: marked }));
        Problem { excerpt, ..self.location(span.start).problem(cause) }
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn line_span(&self, line: usize) -> Range<usize> {
        let start = self.line_starts[line - 1];
        let end = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=u8::MAX, 0, ..] => UTF_16LE,
        [0, 1..=u8::MAX, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Stops reading at the limit, so that a huge or endless file is refused at once.
pub(super) fn read_at_most(path: &Path, name: &str, limit: usize) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let read = || {
        bytes.clear();
        File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)
    };
    match while_held(read) {
        Ok(length) => refuse_past(name, length, limit).map(|()| bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Problem::in_file(name, "the file is missing")),
        Err(error) => Err(Problem::in_file(name, format!("the file cannot be read: {error}"))),
    }
}

fn refuse_past(name: &str, length: usize, limit: usize) -> Result<(), Problem> {
    if length > limit {
        return Err(Problem::in_file(name, format!("the file is larger than the limit of {} MB", limit >> 20)));
    }
    Ok(())
}
