//! Writes down play as a script, with the time between commands, since stamina and trials depend on it.

use super::{Command, Instruction};
use crate::motion::TICK;

/// The longest time that a script's line may give.
const MAX_SECONDS: f64 = 3600.0;

/// What a tick of play was spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Moving,
    Watching,
    Resting,
}

#[derive(Debug, Default)]
pub struct Recording {
    commands: Vec<Command>,
    /// The last command, until the hero has come to rest after it.
    under_way: Option<Command>,
    /// Since that command was given, or since it ended.
    ticks: u32,
    /// A scene takes as long as its watcher lets it, so a command that led to one is not timed.
    has_watched: bool,
}

impl Recording {
    pub fn give(&mut self, command: Command) {
        self.close();
        self.under_way = Some(command);
    }

    /// Adds a command that takes no time.
    pub fn note(&mut self, instruction: Instruction) {
        self.close();
        self.commands.push(instruction.into());
    }

    pub fn tick(&mut self, doing: Activity) {
        self.ticks += 1;
        self.has_watched |= doing == Activity::Watching;
        if let Some(command) = self.under_way.take_if(|_| doing == Activity::Resting) {
            self.commands.push(command);
            self.ticks = 0;
        }
    }

    pub fn finish(mut self) -> Vec<Command> {
        self.close();
        self.commands
    }

    fn close(&mut self) {
        let seconds = (f64::from(std::mem::take(&mut self.ticks)) * TICK).min(MAX_SECONDS);
        let limit = (!std::mem::take(&mut self.has_watched)).then_some(seconds);
        self.commands.extend(match self.under_way.take() {
            Some(command) => Some(Command { limit, ..command }),
            None => (seconds > 0.0).then(|| Instruction::Wait(seconds).into()),
        });
    }
}
