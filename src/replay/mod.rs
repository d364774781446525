//! The language of replay scripts. `docs/commands.md` describes it.

mod parse;
mod record;

use std::fmt;

use glam::DVec2;
pub use record::{Activity, Recording};

use crate::motion::Pace;
use crate::story::{Noun, Phrase, Sentence, Story, Verb};

/// One line of a script.
#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub instruction: Instruction,
    /// `Run` makes it a double click.
    pub pace: Pace,
    /// Returns after this many seconds, in mid-stride if need be.
    pub limit: Option<f64>,
}

/// With `Verb::Go`, the target of `Do` is a room or an exit.
#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Walk(DVec2),

    Do { verb: Verb, item: Option<String>, target: String },
    Say(Choice),
    SkipLine,
    SkipScene,
    Travel(String),
    Wait(f64),
    Stamina(f64),
    Save(String),
    Load(String),
    Expect(Expectation),
    Print(Subject),
    Screenshot(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Hero,
    Character(String),
    LastLine,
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

impl Instruction {
    /// Names an exit by the room that it leads to, where no other exit does.
    pub fn for_sentence(story: &Story, sentence: Sentence) -> Self {
        let Phrase { verb, item, mut target } = story.phrase(sentence);
        if let (Verb::Go, Noun::Thing(thing)) = (verb, sentence.target)
            && let Some(exit) = story[thing].exit
            && story.rooms[thing.room].neighbours().filter(|&room| room == exit.room).count() == 1
        {
            target = story.rooms.name(exit.room);
        }
        Self::Do { verb, item: item.map(str::to_owned), target: target.to_owned() }
    }

    pub fn at(self, pace: Pace) -> Command {
        Command { instruction: self, pace, limit: None }
    }
}

impl From<Instruction> for Command {
    fn from(instruction: Instruction) -> Self {
        instruction.at(Pace::Walk)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let run = if self.pace == Pace::Run { "run " } else { "" };
        match &self.instruction {
            Instruction::Walk(to) if self.pace == Pace::Run => write!(f, "run {} {}", to.x, to.y),
            Instruction::Walk(to) => write!(f, "walk {} {}", to.x, to.y),
            Instruction::Do { verb, item, target } => {
                write!(f, "{run}{}", Phrase { verb: *verb, item: item.as_deref(), target })
            }
            Instruction::Say(Choice::Number(number)) => write!(f, "say {number}"),
            Instruction::Say(Choice::Text(text)) => write!(f, "say \"{text}\""),
            Instruction::SkipLine => f.write_str("skip line"),
            Instruction::SkipScene => f.write_str("skip"),
            Instruction::Travel(room) => write!(f, "travel {room}"),
            Instruction::Wait(seconds) => write!(f, "wait {}", to_the_millisecond(*seconds)),
            Instruction::Stamina(stamina) => write!(f, "stamina {stamina}"),
            Instruction::Save(slot) => write!(f, "save {slot}"),
            Instruction::Load(slot) => write!(f, "load {slot}"),
            Instruction::Expect(Expectation::Room(room)) => write!(f, "expect room {room}"),
            Instruction::Expect(Expectation::Has(item)) => write!(f, "expect has {item}"),
            Instruction::Expect(Expectation::Flag(flag)) => write!(f, "expect flag {flag}"),
            Instruction::Expect(Expectation::Ended) => f.write_str("expect ended"),
            Instruction::Print(Subject::Hero) => f.write_str("print"),
            Instruction::Print(Subject::Character(who)) => write!(f, "print {who}"),
            Instruction::Print(Subject::LastLine) => f.write_str("print said"),
            Instruction::Screenshot(path) => write!(f, "screenshot {path}"),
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
