//! Reads a curve file with quick-xml's event reader. Its serde reader would drop misspelt and misplaced things silently.

use std::collections::HashMap;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError, SyntaxError};
use quick_xml::events::Event;

use super::element::{Element, Kind};
use super::entry::{Entry, name_key};
use super::repair::repair;
use crate::source::{Problem, Problems, SourceFile, did_you_mean};

const MAX_NESTING: usize = 64;
const STRAY_END: &str = "this --> closes no comment, so what stands before it is in force; comments cannot be nested";
const INNER_START: &str = "this <!-- is inside a comment; either that one lacks its -->, or the two are nested";

struct OpenTag {
    name: String,
    span: Range<usize>,
}

/// The entries, and any warnings.
pub fn read(file: &SourceFile) -> Result<(Vec<Entry>, Vec<Problem>), Problems> {
    if file.text().trim().is_empty() {
        return Err(Problem::in_file(file.name(), "the file is empty").into());
    }
    let (open, entries, names, problems, warnings) = Default::default();
    let mut reading = Reading { file, open, entries, names, problems, warnings };
    if let Err(fatal) = reading.read_events(&repair(file.text())) {
        reading.problems.push(fatal);
    } else if reading.entries.is_empty() && reading.problems.is_empty() {
        reading.problems.push(Problem::in_file(file.name(), "the file holds no Curve or Parameter"));
    }
    reading.problems.or_value((reading.entries, reading.warnings))
}

struct Reading<'a> {
    file: &'a SourceFile,
    open: Vec<OpenTag>,
    entries: Vec<Entry>,
    /// Where each name was first used.
    names: HashMap<String, usize>,
    problems: Problems,
    warnings: Vec<Problem>,
}

impl Reading<'_> {
    fn read_events(&mut self, xml: &str) -> Result<(), Problem> {
        let mut reader = Reader::from_str(xml);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
        // The reader does not count a byte order mark, and a file that was joined from two can still start with one.
        let skipped = if xml.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        loop {
            let start = skipped + reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| self.explain(&error, start))?;
            let span = start..skipped + reader.buffer_position() as usize;
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let name = tag.local_name().into_inner();
                    let help = || did_you_mean(name, ["Curve", "Parameter"]).unwrap_or("use Curve or Parameter".into());
                    let has_children = matches!(event, Event::Start(_));
                    let entry = match Kind::named(name) {
                        Some(kind) => {
                            Element::read(self.file, xml, kind, tag, span.clone()).and_then(|e| e.entry().map(Some))
                        }
                        // Any element may wrap others, but one that carries numbers is a misspelling.
                        None if has_children && !Element::carries_numbers(tag) => Ok(None),
                        None => Err(self
                            .file
                            .problem(span.clone(), format!("unknown element \"{name}\""))
                            .with_help(help())),
                    };
                    if let Some(entry) = self.problems.take(entry).flatten() {
                        self.add(entry, span.clone());
                    }
                    if has_children {
                        self.enter(OpenTag { name: name.to_owned(), span })?;
                    }
                }
                Event::End(tag) => self.leave(tag.local_name().into_inner(), span)?,
                Event::Text(_) | Event::CData(_) => {
                    self.warn_of("-->", span.clone(), STRAY_END);
                    self.refuse_lost_text(&xml[span.clone()], span);
                }
                Event::Comment(_) => self.warn_of("<!--", span.start + 1..span.end, INNER_START),
                Event::Eof => break,
                _ => {}
            }
        }
        match self.open.last() {
            Some(tag) if Kind::named(&tag.name).is_some() => Err(self.never_closed(tag, "end its tag with />")),
            Some(tag) => Err(self.never_closed(tag, &format!("the file should end with </{}>", tag.name))),
            None => Ok(()),
        }
    }

    fn add(&mut self, entry: Entry, span: Range<usize>) {
        let first = *self.names.entry(name_key(&entry.name)).or_insert(span.start);
        if first == span.start {
            return self.entries.push(entry);
        }
        let line = self.file.location(first).line.unwrap_or_default();
        let cause = format!("the name \"{}\" is already used on line {line}", entry.name);
        self.problems.push(self.file.problem(span, cause));
    }

    fn enter(&mut self, tag: OpenTag) -> Result<(), Problem> {
        if self.open.len() == MAX_NESTING {
            let cause = format!("elements are nested past the limit of {MAX_NESTING} levels");
            return Err(self.file.problem(tag.span, cause));
        }
        self.open.push(tag);
        Ok(())
    }

    fn leave(&mut self, name: &str, span: Range<usize>) -> Result<(), Problem> {
        match self.open.pop() {
            Some(tag) if tag.name.to_lowercase() == name.to_lowercase() => Ok(()),
            Some(tag) if Kind::named(&tag.name).is_some() => Err(self.never_closed(&tag, "end its tag with />")),
            Some(tag) => Err(self.file.problem(span, format!("</{name}> does not match <{}>", tag.name))),
            None => Err(self.file.problem(span, format!("</{name}> closes nothing"))),
        }
    }

    /// Plain words between elements are harmless, but a tag that has lost its `<` would vanish unnoticed.
    fn refuse_lost_text(&mut self, text: &str, span: Range<usize>) {
        let span = span.end - text.trim_start().len()..span.end;
        if text.contains('=') && text.contains('>') {
            self.problems.push(self.file.problem(span, "this looks like an element that has lost its opening <"));
        } else if !text.trim().is_empty() && self.open.last().is_some_and(|tag| Kind::named(&tag.name).is_some()) {
            let cause = "text inside a Curve or Parameter is not read; numbers go in its attributes";
            self.problems.push(self.file.problem(span, cause));
        }
    }

    fn warn_of(&mut self, mark: &str, within: Range<usize>, cause: &str) {
        let found = self.file.text()[within.clone()].find(mark).map(|offset| within.start + offset);
        self.warnings.extend(found.map(|start| self.file.problem(start..start + mark.len(), cause)));
    }

    fn never_closed(&self, tag: &OpenTag, help: &str) -> Problem {
        self.file.problem(tag.span.clone(), format!("{} is never closed", tag.name)).with_help(help.to_owned())
    }

    fn explain(&self, error: &Error, start: usize) -> Problem {
        let rest = self.file.text().get(start..).unwrap_or_default();
        let name: String =
            rest.trim_start_matches(['<', '/', ' ']).chars().take_while(|c| c.is_alphanumeric()).take(40).collect();
        let cause = match error {
            Error::Syntax(SyntaxError::UnclosedComment) => "the file ends inside a comment; close it with -->".into(),
            Error::Syntax(_) if name.is_empty() => "the file ends inside a tag".to_owned(),
            Error::Syntax(_) => format!("the file ends inside a {name}; a quote or its closing > is missing"),
            Error::IllFormed(IllFormedError::MissingDoctypeName) => "the DOCTYPE has no name".to_owned(),
            other => format!("this is not XML: {other}"),
        };
        self.file.problem(start..start + 1 + name.len(), cause)
    }
}
