//! Where each value of a RON file stands, so that one can be changed and the comments and layout around it kept.

use std::ops::Range;

use super::splice::Splice;
use super::text::SourceFile;

const INDENT: &str = "    ";

/// From a value to one inside its brackets.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    Field(&'a str),
    /// An id, which needs no escapes.
    Key(&'a str),
    Index(usize),
}

/// Each gives none where the file is not laid out as the path says.
impl SourceFile {
    /// Adds the value, and the brackets around it, if they are not there.
    pub fn with_value(&self, path: &[Step], value: &str) -> Option<Self> {
        let ((&last, parents), text) = (path.split_last()?, self.text());
        let (brackets, item) = match last {
            Step::Field(name) => ("()", format!("{name}: {value}")),
            Step::Key(id) => ("{}", format!("\"{id}\": {value}")),
            Step::Index(_) => ("[]", value.to_owned()),
        };
        let set = |file: &Self| {
            let root = Spanned::of(file.text());
            let parent =
                root.at(parents).filter(|parent| file.text()[parent.span.clone()].ends_with(&brackets[1..]))?;
            Some(file.spliced(match parent.at(&[last]) {
                Some(old) => old.replace(file.text(), &[value.to_owned()]),
                None => vec![parent.append(file.text(), std::slice::from_ref(&item))],
            }))
        };
        if Spanned::of(text).at(parents).is_some() { set(self) } else { set(&self.with_value(parents, brackets)?) }
    }

    pub fn without_value(&self, path: &[Step]) -> Option<Self> {
        let (root, text) = (Spanned::of(self.text()), self.text());
        let Some(old) = root.at(path) else { return Some(self.clone()) };
        let entry = Spanned { span: old.start()..old.span.end, ..Spanned::default() };
        let before = text[..old.start()].strip_suffix(", ").filter(|_| comma_after(text, old.span.end).is_none());
        Some(self.spliced(
            before.map_or(entry.replace(text, &[]), |before| vec![Splice::new(before.len()..old.span.end, "")]),
        ))
    }

    pub fn with_key(&self, path: &[Step], id: &str) -> Option<Self> {
        let (_, span) = Spanned::of(self.text()).at(path)?.key.clone()?;
        Some(self.spliced(vec![Splice::new(span, format!("\"{id}\""))]))
    }
}

/// A value, with those inside its brackets.
#[derive(Debug, Default)]
pub struct Spanned {
    key: Option<(String, Range<usize>)>,
    pub span: Range<usize>,
    pub items: Vec<Spanned>,
}

impl Spanned {
    /// The text must have been read as RON already, which bounds its depth.
    pub fn of(text: &str) -> Self {
        Scanner { text, at: 0 }.items().pop().unwrap_or_default()
    }

    /// A field of a struct, or an entry of a map.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.items.iter().find(|item| item.key.as_ref().is_some_and(|(own, _)| own == key))
    }

    pub fn at(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |value, step| match *step {
            Step::Field(key) | Step::Key(key) => value.get(key),
            Step::Index(index) => value.items.get(index),
        })
    }

    /// With its key, if it has one.
    fn start(&self) -> usize {
        self.key.as_ref().map_or(self.span.start, |(_, key)| key.start)
    }

    /// Puts any number of items in place of this one, a line each if it has a line to itself.
    pub fn replace(&self, text: &str, items: &[String]) -> Vec<Splice> {
        let indent = indent_at(text, self.span.start);
        if !items.is_empty() {
            let gap = indent.map_or(", ".to_owned(), |indent| format!(",{}{indent}", line_end(text)));
            return vec![Splice::new(self.span.clone(), items.join(&gap))];
        }
        let comma = comma_after(text, self.span.end);
        let end = comma.clone().map_or(self.span.end, |comma| comma.end);
        let rest_of_line = text[end..].split_inclusive('\n').next().unwrap_or_default();
        match indent.filter(|_| rest_of_line.trim().is_empty() && end - self.span.end <= 1) {
            Some(indent) => vec![Splice::new(self.span.start - indent.len()..end + rest_of_line.len(), "")],
            None => [self.span.clone()].into_iter().chain(comma).map(|span| Splice::new(span, "")).collect(),
        }
    }

    /// Adds items at the end of this list or struct.
    pub fn append(&self, text: &str, items: &[String]) -> Splice {
        let close = self.span.end - 1;
        let lines =
            |indent: &str| String::from_iter(items.iter().map(|item| format!("{indent}{item},{}", line_end(text))));
        let Some(last) = self.items.last() else {
            let is_map = text[close..].starts_with('}');
            return match (indent_at(text, close), indent_at(text, self.start()).filter(|_| is_map)) {
                (Some(outer), _) => Splice::insert(close - outer.len(), lines(&format!("{outer}{INDENT}"))),
                (_, Some(outer)) => {
                    Splice::insert(close, [line_end(text), &lines(&format!("{outer}{INDENT}")), outer].concat())
                }
                _ => Splice::insert(close, items.join(", ")),
            };
        };
        match (indent_at(text, last.start()), indent_at(text, close), comma_after(text, last.span.end)) {
            (Some(indent), Some(outer), Some(_)) => Splice::insert(close - outer.len(), lines(indent)),
            _ => Splice::insert(last.span.end, format!(", {}", items.join(", "))),
        }
    }
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The white space before an offset, if its line holds nothing else up to there.
fn indent_at(text: &str, at: usize) -> Option<&str> {
    text[..at].rsplit('\n').next().filter(|before| before.trim().is_empty())
}

fn comma_after(text: &str, at: usize) -> Option<Range<usize>> {
    let mut scanner = Scanner { text, at };
    scanner.skip_blanks();
    scanner.take(",").then(|| scanner.at - 1..scanner.at)
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl Scanner<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn take(&mut self, token: &str) -> bool {
        let is_next = self.rest().starts_with(token);
        self.at += if is_next { token.len() } else { 0 };
        is_next
    }

    fn step(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|letter| self.at += letter.len_utf8())
    }

    fn skip_until(&mut self, stops: impl Fn(char) -> bool) {
        self.at += self.rest().find(stops).unwrap_or(self.rest().len());
    }

    fn skip_blanks(&mut self) {
        let mut depth = 0;
        loop {
            self.skip_until(|letter| !letter.is_whitespace());
            if self.take("/*") {
                depth += 1;
            } else if depth > 0 && self.take("*/") {
                depth -= 1;
            } else if depth == 0 && self.take("//") {
                self.skip_until(|letter| letter == '\n');
            } else if depth == 0 || self.step().is_none() {
                return;
            }
        }
    }

    /// Up to and past a closing bracket.
    fn items(&mut self) -> Vec<Spanned> {
        let mut items = Vec::new();
        loop {
            self.skip_blanks();
            if self.rest().is_empty() || [")", "]", "}"].iter().any(|close| self.take(close)) {
                return items;
            } else if self.take(",") {
                continue;
            }
            let first = self.value();
            self.skip_blanks();
            items.push(if self.take(":") {
                self.skip_blanks();
                Spanned {
                    key: Some((self.text[first.span.clone()].trim_matches('"').to_owned(), first.span)),
                    ..self.value()
                }
            } else {
                first
            });
        }
    }

    fn value(&mut self) -> Spanned {
        let (start, mut items) = (self.at, Vec::new());
        match self.step() {
            Some('(' | '[' | '{') => items = self.items(),
            Some('r') if self.rest().trim_start_matches('#').starts_with('"') => {
                let hashes = self.rest().split('"').next().unwrap_or_default();
                let (opening, closing) = (hashes.len() + 1, format!("\"{hashes}"));
                self.at +=
                    self.rest()[opening..].find(&closing).map_or(self.rest().len(), |at| opening + at + closing.len());
            }
            Some('"') => {
                while let Some(letter) = self.step().filter(|&letter| letter != '"') {
                    if letter == '\\' {
                        self.step();
                    }
                }
            }
            _ => {
                self.skip_until(|letter| letter.is_whitespace() || "()[]{},:/".contains(letter));
                // A name before a bracket, as in `Some(..)`, is part of the value.
                if self.take("(") {
                    items = self.items();
                }
            }
        }
        Spanned { key: None, span: start..self.at, items }
    }
}
