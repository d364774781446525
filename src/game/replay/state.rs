//! A script that is being played: its lines, what it is waiting for, and how it ended.

use std::io::{ErrorKind, Write};

use async_channel::{Receiver, TryRecvError};

use crate::game::prelude::*;
use crate::replay::{Command, Instruction};
use crate::source::SourceLocation;

pub type ScriptLine = Result<(SourceLocation, String), Problem>;

/// What the script is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// The next frame, with no game time passing.
    Frame,
    Ticks(u32),
    CutsceneEnds,
    /// The player has control, and the hero has nothing left to do.
    Rest,
    ScreenshotSaved,
}

#[derive(Resource)]
pub struct Replay {
    pub start_room: Option<String>,
    lines: Receiver<ScriptLine>,
    output: Box<dyn Write + Send + Sync>,
    /// Of the current command.
    location: SourceLocation,
    pending: Option<Command>,
    outcome: Option<Result<(), Problem>>,
    pub(super) waiting: Option<Until>,
    pub(super) ticks_waited: u32,
    pub(super) has_started: bool,
}

impl Replay {
    pub fn new(lines: Receiver<ScriptLine>, output: impl Write + Send + Sync + 'static) -> Self {
        let (output, location) = (Box::new(output), SourceLocation::whole_file("the script"));
        let (start_room, pending, outcome, waiting) = default();
        Self { start_room, lines, output, location, pending, outcome, waiting, ticks_waited: 0, has_started: false }
    }

    /// Carries on the game that is being played, in place of starting a new one.
    pub fn continuing(self) -> Self {
        Self { has_started: true, ..self }
    }

    pub fn outcome(&self) -> Option<&Result<(), Problem>> {
        self.outcome.as_ref()
    }

    /// Whether a command is under way that takes game time.
    pub fn needs_time(&self) -> bool {
        matches!(self.waiting, Some(Until::Ticks(_) | Until::CutsceneEnds | Until::Rest))
    }

    /// Whether it is waiting for its next line to be typed.
    pub fn is_idle(&self) -> bool {
        self.waiting.is_none() && self.pending.is_none() && self.lines.is_empty()
    }

    pub(super) fn fail(&mut self, cause: impl Into<String>) {
        (self.outcome, self.waiting) = (Some(Err(self.location.problem(cause))), None);
    }

    pub(super) fn wait(&mut self, until: Until) {
        (self.waiting, self.ticks_waited) = (Some(if until == Until::Ticks(0) { Until::Frame } else { until }), 0);
    }

    /// Gives the command again when the cutscene is over.
    pub(super) fn defer(&mut self, command: Command) {
        self.pending = Some(command);
        self.wait(Until::CutsceneEnds);
    }

    /// Whoever closes the output has read all that they wanted, so that ends the script well.
    pub(super) fn print(&mut self, line: &str) {
        match writeln!(self.output, "{line}").and_then(|()| self.output.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.outcome = Some(Ok(())),
            Err(error) => self.fail(format!("the output cannot be written: {error}")),
        }
    }

    /// None if the script has ended, or its next line has yet to come.
    pub(super) fn take_command(&mut self) -> Option<Command> {
        while self.pending.is_none() && self.outcome.is_none() {
            match self.lines.try_recv() {
                Ok(Ok((location, line))) => {
                    self.location = location;
                    match Command::parse(&line) {
                        Ok(command) => self.pending = command,
                        Err(cause) => self.fail(cause),
                    }
                    // `print` runs a frame first, so that it shows a reload that has just come in.
                    if self.pending.as_ref().is_some_and(|command| matches!(command.instruction, Instruction::Print(_)))
                    {
                        self.wait(Until::Frame);
                        return None;
                    }
                }
                Ok(Err(problem)) => self.outcome = Some(Err(problem)),
                Err(TryRecvError::Closed) => self.outcome = Some(Ok(())),
                Err(TryRecvError::Empty) => break,
            }
        }
        self.pending.take()
    }
}
