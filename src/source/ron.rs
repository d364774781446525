//! Reads RON so that every string remembers where it stood, and every error names a line.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use ron::{Error, Options};
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::problem::{Problem, SourceLocation, did_you_mean};
use super::text::SourceFile;

/// In the parser's steps, of which a nested list of effects takes about six.
const MAX_NESTING: usize = 64;

/// They look like nothing, and RON takes none of them as white space.
const ODD_SPACES: [char; 7] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{200b}', '\u{202f}', '\u{3000}', '\u{feff}'];

pub fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(MAX_NESTING)
}

pub fn read<T: DeserializeOwned>(file: &SourceFile) -> Result<T, Problem> {
    if file.text().trim().is_empty() {
        return Err(Problem::in_file(file.name(), "the file is empty"));
    }
    options().from_str(file.text()).map_err(|error| explain(file, &error))
}

fn explain(file: &SourceFile, error: &SpannedError) -> Problem {
    let offset = |at: ron::error::Position| {
        let line_start: usize = file.text().split_inclusive('\n').take(at.line.saturating_sub(1)).map(str::len).sum();
        line_start + file.text()[line_start..].chars().take(at.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
    };
    let (start, end) = (offset(error.span.start), offset(error.span.end));
    let start = if file.location(start) == file.location(end) { start } else { end };
    let unknown = |kind: &str, found: &str, expected: &[&str]| {
        let choices = || Some(format!("the choices are {}", expected.join(", ")));
        (format!("unknown {kind} \"{found}\""), did_you_mean(found, expected).or_else(choices))
    };
    let is_curly = file.text()[end..].starts_with(['“', '”']);
    let odd_space = file.text()[start..].char_indices().take_while(|&(at, _)| start + at <= end);
    let mut odd_space = odd_space.filter(|(_, letter)| ODD_SPACES.contains(letter));
    if let Some((at, space)) =
        odd_space.next().filter(|&(at, _)| file.text()[start..start + at].trim().is_empty() || start + at == end)
    {
        let cause = format!(
            "this is a no-break or invisible space (U+{:04X}), as pasting from a web page leaves",
            u32::from(space)
        );
        return file
            .problem(start + at..start + at + space.len_utf8(), cause)
            .with_help("type an ordinary space in its place".to_owned());
    }
    let (cause, help) = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("word", found, expected),
        Error::MissingStructField { field, .. } => (format!("the field \"{field}\" is missing"), None),
        Error::DuplicateStructField { field, .. } => (format!("the field \"{field}\" is there twice"), None),
        Error::ExceededRecursionLimit => (format!("brackets are nested past the limit of {MAX_NESTING} steps"), None),
        Error::Message(message) => (message.clone(), None),
        _ if is_curly => ("text needs straight quotes (\") around it, not curly ones".into(), None),
        Error::Eof => ("the file ends too soon".into(), Some("a bracket or quote is never closed".into())),
        Error::ExpectedComma => ("a comma or a closing bracket is missing before this".into(), None),
        Error::ExpectedStringEnd => ("a quote is never closed".into(), None),
        Error::ExpectedString => ("expected text in quotes".into(), None),
        Error::ExpectedFloat | Error::ExpectedInteger => ("expected a number".into(), None),
        Error::ExpectedNamedStructLike(_) | Error::ExpectedStructLike => ("expected an opening `(`".into(), None),
        other => (other.to_string().to_lowercase(), None),
    };
    file.problem(start..end, cause).with_help(help)
}

/// A string of a RON file that can be found in the file again.
#[derive(Clone, Debug, Default, derive_more::Deref, derive_more::Display)]
#[display("{text}")]
pub struct SpannedString {
    #[deref(forward)]
    text: String,
    /// The address that the parser lent the string from. A string with escapes is a copy, and has none.
    address: Option<usize>,
}

impl SpannedString {
    /// Where the word stands in the file that it was read from.
    pub fn span(&self, file: &SourceFile) -> Range<usize> {
        let lent = self.address.and_then(|address| address.checked_sub(file.text().as_ptr().addr()));
        let start = lent.filter(|&start| start <= file.text().len()).or_else(|| {
            let longest_plain_run = self.text.split(['"', '\\', '\n', '\t']).max_by_key(|run| run.len())?;
            file.text().find(longest_plain_run)
        });
        start.map_or(0..0, |start| start..start + self.text.len())
    }

    pub fn location(&self, file: &SourceFile) -> SourceLocation {
        file.location(self.span(file).start)
    }

    /// A part of this word, such as one id of a condition, that still knows its place.
    pub fn part(&self, part: &str) -> Self {
        let offset = part.as_ptr().addr().checked_sub(self.text.as_ptr().addr()).filter(|&at| at <= self.text.len());
        Self { text: part.to_owned(), address: self.address.map(|address| address + offset.unwrap_or(0)) }
    }
}

/// One string, or a list of them.
#[derive(Clone, Debug, Default)]
pub struct StringList(pub Vec<SpannedString>);

struct StringListVisitor;

impl<'de> Visitor<'de> for StringListVisitor {
    type Value = Vec<SpannedString>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Vec<SpannedString>, E> {
        Ok(vec![SpannedString { text: text.replace("\r\n", "\n"), address: Some(text.as_ptr().addr()) }])
    }

    fn visit_str<E>(self, text: &str) -> Result<Vec<SpannedString>, E> {
        Ok(vec![SpannedString { text: text.replace("\r\n", "\n"), address: None }])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<SpannedString>, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect()
    }
}

impl<'de> Deserialize<'de> for SpannedString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(deserializer.deserialize_str(StringListVisitor)?.pop().unwrap_or_default())
    }
}

impl<'de> Deserialize<'de> for StringList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StringListVisitor).map(Self)
    }
}

/// A map from ids, in the file's order. Unlike a plain map, it refuses an id that is there twice.
#[derive(Clone, Debug)]
pub struct Named<T>(pub Vec<(SpannedString, T)>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Named<T> {
    pub fn iter(&self) -> impl Iterator<Item = (&SpannedString, &T)> {
        self.0.iter().map(|(id, value)| (id, value))
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(id, _)| &**id)
    }

    pub fn get(&self, wanted: &str) -> Option<&T> {
        self.iter().find(|(id, _)| &***id == wanted).map(|(_, value)| value)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NamedVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedVisitor<T> {
            type Value = Named<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("ids in quotes, each with a colon and a value, in curly brackets")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
                let mut entries = Vec::new();
                let mut seen = std::collections::HashSet::new();
                while let Some(id) = map.next_key::<SpannedString>()? {
                    if !seen.insert(id.text.clone()) {
                        return Err(de::Error::custom(format!("\"{id}\" is there twice")));
                    }
                    entries.push((id, map.next_value()?));
                }
                Ok(Named(entries))
            }
        }

        deserializer.deserialize_map(NamedVisitor(PhantomData))
    }
}

/// Reads a number that is neither infinite nor absurdly large, for `#[serde(deserialize_with)]`.
pub fn sane_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    const LARGEST: f64 = 1e6;
    let number = f64::deserialize(deserializer)?;
    let refusal = || de::Error::custom(format!("{number} is not a number between -{LARGEST} and {LARGEST}"));
    (number.abs() <= LARGEST).then_some(number).ok_or_else(refusal)
}

/// A [`sane_number`] as a type.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Number(#[serde(deserialize_with = "sane_number")] pub f64);

/// A place in a picture, written `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Point(
    #[serde(deserialize_with = "sane_number")] pub f64,
    #[serde(deserialize_with = "sane_number")] pub f64,
);

impl From<Point> for glam::DVec2 {
    fn from(Point(x, y): Point) -> Self {
        Self::new(x, y)
    }
}

/// A length of time above zero.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub f64);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        let refusal = || format!("{seconds} is not a time above 0 and up to 600 seconds");
        (seconds > 0.0 && seconds <= 600.0).then_some(Self(seconds)).ok_or_else(refusal)
    }
}

/// Any text, as a RON string.
pub fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}
