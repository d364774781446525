//! Reads one line of a replay script.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::{Choice, Command, Expectation, Instruction, Subject};
use crate::motion::Pace;
use crate::source::{as_suffix, did_you_mean};
use crate::story::{Phrase, Verb};

const KEYWORDS: [&str; 12] =
    ["walk", "run", "say", "skip", "travel", "wait", "stamina", "save", "load", "expect", "print", "screenshot"];
const EXPECTATIONS: &str = r#""expect room ROOM", "expect has ITEM", "expect flag FLAG" or "expect ended""#;
const QUOTES: [char; 3] = ['"', '“', '”'];
const SECONDS: RangeInclusive<f64> = 0.0..=3600.0;
const PIXELS: RangeInclusive<f64> = -1e6..=1e6;

impl Command {
    pub const MAX_LINE_LENGTH: usize = 4096;

    /// None for a blank line or a comment. The error is the cause.
    pub fn parse(line: &str) -> Result<Option<Self>, String> {
        if line.len() > Self::MAX_LINE_LENGTH {
            return Err(format!("the line is longer than the limit of {} bytes", Self::MAX_LINE_LENGTH));
        }
        let line = without_comment(line.trim_start_matches('\u{feff}')).trim();
        if line.is_empty() {
            return Ok(None);
        }
        let (line, limit) = match last_word(line).and_then(|(rest, seconds)| Some((last_word(rest)?, seconds))) {
            Some(((rest, word), seconds)) if word.eq_ignore_ascii_case("for") && !seconds.ends_with(QUOTES) => {
                (rest, Some(number(seconds, "seconds", SECONDS)?))
            }
            _ => (line, None),
        };
        let (keyword, rest) = first_word(line);
        let (instruction, pace) = match keyword.to_lowercase().as_str() {
            "run" if rest.starts_with(char::is_alphabetic) => (instruction(rest)?, Pace::Run),
            "run" => (point(rest)?, Pace::Run),
            _ => (instruction(line)?, Pace::Walk),
        };
        Ok(Some(Self { instruction, pace, limit }))
    }
}

fn instruction(line: &str) -> Result<Instruction, String> {
    let (keyword, rest) = first_word(line);
    let name = |what: &str| match rest.trim_matches(QUOTES) {
        "" => Err(format!("\"{keyword}\" needs {what} after it")),
        name => Ok(name.to_owned()),
    };
    match keyword.to_lowercase().as_str() {
        "walk" => point(rest),
        "say" => match rest.parse() {
            Ok(0) => Err("replies are counted from 1".into()),
            Ok(number) => Ok(Instruction::Say(Choice::Number(number))),
            Err(_) => name("a reply's number or some of its text").map(|text| Instruction::Say(Choice::Text(text))),
        },
        "skip" if rest.is_empty() => Ok(Instruction::SkipScene),
        "skip" if rest.eq_ignore_ascii_case("line") => Ok(Instruction::SkipLine),
        "skip" => Err("expected \"skip\" or \"skip line\"".into()),
        "travel" => name("a room").map(Instruction::Travel),
        "wait" => number(rest, "seconds", SECONDS).map(Instruction::Wait),
        "stamina" => number(rest, "stamina", 0.0..=1.0).map(Instruction::Stamina),
        "save" => name("a name").map(Instruction::Save),
        "load" => name("a name").map(Instruction::Load),
        "screenshot" => name("a file's name").map(Instruction::Screenshot),
        "print" => Ok(Instruction::Print(match rest.to_lowercase().as_str() {
            "" => Subject::Hero,
            "said" => Subject::LastLine,
            who => Subject::Character(who.to_owned()),
        })),
        "expect" => match rest.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["room", room] => Ok(Instruction::Expect(Expectation::Room(room.into()))),
            ["has", item] => Ok(Instruction::Expect(Expectation::Has(item.into()))),
            ["flag", flag] => Ok(Instruction::Expect(Expectation::Flag(flag.into()))),
            ["ended"] => Ok(Instruction::Expect(Expectation::Ended)),
            _ => Err(format!("expected {EXPECTATIONS}")),
        },
        typed if Verb::all().any(|verb| first_word(verb.words()).0 == typed) => {
            let Phrase { verb, item, target } = Phrase::parse(line)?;
            Ok(Instruction::Do { verb, item: item.map(str::to_lowercase), target: target.to_lowercase() })
        }
        typed => {
            let help = did_you_mean(typed, KEYWORDS.into_iter().chain(Verb::all().map(Verb::words)));
            Err(format!("unknown command \"{typed:.40}\"{}", as_suffix(help)))
        }
    }
}

fn point(text: &str) -> Result<Instruction, String> {
    let words: Vec<_> = text.split_whitespace().collect();
    let [x, y] = words[..] else { return Err("expected a point: two numbers, x and y".into()) };
    Ok(Instruction::Walk(DVec2::new(number(x.trim_end_matches(','), "x", PIXELS)?, number(y, "y", PIXELS)?)))
}

fn number(text: &str, what: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.replace('−', "-").replace(',', ".").parse().ok().filter(|number| range.contains(number));
    let (low, high) = range.into_inner();
    number.ok_or_else(|| format!("\"{text:.40}\" will not do for {what}: give a number from {low} to {high}"))
}

/// A `#` between quotes is part of the text.
fn without_comment(line: &str) -> &str {
    let mut quoted = false;
    let comment = line.find(|c: char| {
        quoted ^= QUOTES.contains(&c);
        c == '#' && !quoted
    });
    &line[..comment.unwrap_or(line.len())]
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn last_word(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once(char::is_whitespace).map(|(rest, word)| (rest.trim_end(), word))
}
