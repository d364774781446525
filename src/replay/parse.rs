//! Reads one line of a replay script.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::{Choice, Command, Expectation, Order};
use crate::{
    motion::Pace,
    source::did_you_mean,
    story::{Phrase, Verb},
};

const KEYWORDS: [&str; 12] =
    ["walk", "run", "say", "skip", "travel", "wait", "stamina", "save", "load", "expect", "print", "screenshot"];
const QUOTES: [char; 3] = ['"', '“', '”'];
const SECONDS: RangeInclusive<f64> = 0.0..=3600.0;
const PIXELS: RangeInclusive<f64> = -1e6..=1e6;

impl Command {
    pub const LONGEST_LINE: usize = 4096;

    /// None for a blank line or a comment. The error is the cause.
    pub fn parse(line: &str) -> Result<Option<Self>, String> {
        if line.len() > Self::LONGEST_LINE {
            return Err(format!("the line is longer than the limit of {} bytes", Self::LONGEST_LINE));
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
        let (order, pace) = match keyword.to_lowercase().as_str() {
            "run" if rest.starts_with(char::is_alphabetic) => (order(rest)?, Pace::Run),
            "run" => (point(rest)?, Pace::Run),
            _ => (order(line)?, Pace::Walk),
        };
        Ok(Some(Self { order, pace, limit }))
    }
}

fn order(line: &str) -> Result<Order, String> {
    let (keyword, rest) = first_word(line);
    let name = |what: &str| match rest.trim_matches(QUOTES) {
        "" => Err(format!("\"{keyword}\" needs {what} after it")),
        name => Ok(name.to_owned()),
    };
    match keyword.to_lowercase().as_str() {
        "walk" => point(rest),
        "say" => match rest.parse() {
            Ok(0) => Err("replies are counted from 1".into()),
            Ok(number) => Ok(Order::Say(Choice::Number(number))),
            Err(_) => name("a reply's number or some of its text").map(|text| Order::Say(Choice::Text(text))),
        },
        "skip" if rest.is_empty() => Ok(Order::SkipScene),
        "skip" if rest.eq_ignore_ascii_case("line") => Ok(Order::SkipLine),
        "skip" => Err("expected \"skip\" or \"skip line\"".into()),
        "travel" => name("a room").map(Order::Travel),
        "wait" => number(rest, "seconds", SECONDS).map(Order::Wait),
        "stamina" => number(rest, "stamina", 0.0..=1.0).map(Order::Stamina),
        "save" => name("a name").map(Order::Save),
        "load" => name("a name").map(Order::Load),
        "screenshot" => name("a file's name").map(Order::Screenshot),
        "print" if rest.is_empty() => Ok(Order::Print),
        "print" => Err("\"print\" takes nothing after it".into()),
        "expect" => match rest.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["room", room] => Ok(Order::Expect(Expectation::Room(room.into()))),
            ["has", item] => Ok(Order::Expect(Expectation::Has(item.into()))),
            ["flag", flag] => Ok(Order::Expect(Expectation::Flag(flag.into()))),
            ["ended"] => Ok(Order::Expect(Expectation::Ended)),
            _ => {
                Err("expected \"expect room ROOM\", \"expect has ITEM\", \"expect flag FLAG\" or \"expect ended\""
                    .into())
            }
        },
        typed if Verb::all().any(|verb| first_word(verb.words()).0 == typed) => {
            let Phrase { verb, item, target } = Phrase::parse(line)?;
            Ok(Order::Do { verb, item: item.map(str::to_lowercase), target: target.to_lowercase() })
        }
        typed => {
            let help = did_you_mean(typed, KEYWORDS.into_iter().chain(Verb::all().map(Verb::words)));
            Err(format!("unknown command \"{typed:.40}\"{}", help.map(|help| format!("; {help}")).unwrap_or_default()))
        }
    }
}

fn point(text: &str) -> Result<Order, String> {
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [x, y] => Ok(Order::Walk(DVec2::new(number(x.trim_end_matches(','), "x", PIXELS)?, number(y, "y", PIXELS)?))),
        _ => Err("expected a point: two numbers, x and y".into()),
    }
}

fn number(text: &str, what: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.replace('−', "-").replace(',', ".").parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!("\"{text:.40}\" will not do for {what}: give a number from {} to {}", range.start(), range.end())
    })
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
