//! The language of replay scripts. `docs/commands.md` describes it.

mod parse;

use std::fmt;

use glam::DVec2;

use crate::{
    motion::Pace,
    story::{Noun, Phrase, Sentence, Story, Verb},
};

/// One line of a script.
#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub order: Order,
    /// `Run` makes it a double click.
    pub pace: Pace,
    /// Returns after this many seconds, in mid-stride if need be.
    pub limit: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Walk(DVec2),
    /// With `Verb::Go`, the target is a room or an exit.
    Do {
        verb: Verb,
        item: Option<String>,
        target: String,
    },
    Say(Choice),
    SkipLine,
    SkipScene,
    Travel(String),
    Wait(f64),
    Stamina(f64),
    Save(String),
    Load(String),
    Expect(Expectation),
    Print,
    Screenshot(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// From 1, among those on offer.
    Number(usize),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Room(String),
    Has(String),
    Flag(String),
    Ended,
}

impl Order {
    /// Names an exit by the room that it leads to, where no other exit does.
    pub fn for_sentence(story: &Story, sentence: Sentence) -> Self {
        let Phrase { verb, item, mut target } = story.phrase(sentence);
        if let (Verb::Go, Noun::Thing(thing)) = (verb, sentence.target)
            && let Some(exit) = story[thing].exit
            && story.rooms[thing.room].neighbours().filter(|&room| room == exit.to.room).count() == 1
        {
            target = story.rooms.name(exit.to.room);
        }
        Self::Do { verb, item: item.map(str::to_owned), target: target.to_owned() }
    }

    pub fn at(self, pace: Pace) -> Command {
        Command { order: self, pace, limit: None }
    }
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        order.at(Pace::Walk)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let run = if self.pace == Pace::Run { "run " } else { "" };
        match &self.order {
            Order::Walk(to) if self.pace == Pace::Run => write!(f, "run {} {}", to.x, to.y),
            Order::Walk(to) => write!(f, "walk {} {}", to.x, to.y),
            Order::Do { verb, item, target } => {
                write!(f, "{run}{}", Phrase { verb: *verb, item: item.as_deref(), target })
            }
            Order::Say(Choice::Number(number)) => write!(f, "say {number}"),
            Order::Say(Choice::Text(text)) => write!(f, "say \"{text}\""),
            Order::SkipLine => f.write_str("skip line"),
            Order::SkipScene => f.write_str("skip"),
            Order::Travel(room) => write!(f, "travel {room}"),
            Order::Wait(seconds) => write!(f, "wait {}", to_the_millisecond(*seconds)),
            Order::Stamina(stamina) => write!(f, "stamina {stamina}"),
            Order::Save(slot) => write!(f, "save {slot}"),
            Order::Load(slot) => write!(f, "load {slot}"),
            Order::Expect(Expectation::Room(room)) => write!(f, "expect room {room}"),
            Order::Expect(Expectation::Has(item)) => write!(f, "expect has {item}"),
            Order::Expect(Expectation::Flag(flag)) => write!(f, "expect flag {flag}"),
            Order::Expect(Expectation::Ended) => f.write_str("expect ended"),
            Order::Print => f.write_str("print"),
            Order::Screenshot(path) => write!(f, "screenshot {path}"),
        }?;
        self.limit.iter().try_for_each(|&seconds| write!(f, " for {}", to_the_millisecond(seconds)))
    }
}

/// Fine enough to read back as the same tick.
fn to_the_millisecond(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

/// The commands, a line each.
pub fn script(commands: &[Command]) -> String {
    commands.iter().map(|command| format!("{command}\n")).collect()
}
