//! Plays a replay script through the real game. Commands begin and end on exact ticks, whatever the frame rate.

mod orders;

use std::io::Write;

use async_channel::{Receiver, TryRecvError};
use bevy::prelude::*;
use orders::{Outcome, Performer};

use super::{
    files::{Faults, LoadedStory},
    play::{Body, Control, Errand, Hero, Stage, Start, Status},
    schedule::{Screen, Tick, has_loaded},
};
use crate::{
    motion::ticks,
    replay::Command,
    source::{Place, Problem},
};

/// A command that is still going after this long never ends, as under a speed of next to nothing.
const PATIENCE_SECONDS: f64 = 3600.0;

pub type ScriptLine = Result<(Place, String), Problem>;

/// What the script is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Until {
    /// The next frame, with no game time passing.
    Frame,
    Ticks(u32),
    Control,
    Rest,
    /// A screenshot to be written.
    Told,
}

#[derive(Resource)]
pub struct Replay {
    lines: Receiver<ScriptLine>,
    output: Box<dyn Write + Send + Sync>,
    /// The command in hand, and whether it still has to be issued.
    place: Place,
    pending: Option<Command>,
    waiting: Option<Until>,
    ticks_waited: u32,
    outcome: Option<Result<(), Problem>>,
    pub start_room: Option<String>,
    has_started: bool,
}

impl Replay {
    pub fn new(lines: Receiver<ScriptLine>, output: impl Write + Send + Sync + 'static) -> Self {
        let (output, place) = (Box::new(output), Place::whole_file("the script"));
        Self {
            lines,
            output,
            place,
            pending: None,
            waiting: None,
            ticks_waited: 0,
            outcome: None,
            start_room: None,
            has_started: false,
        }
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
        matches!(self.waiting, Some(Until::Ticks(_) | Until::Control | Until::Rest))
    }

    /// Whether it is waiting for its next line to be typed.
    pub fn is_idle(&self) -> bool {
        self.waiting.is_none() && self.pending.is_none() && self.lines.is_empty()
    }

    fn fail(&mut self, cause: impl Into<String>) {
        (self.outcome, self.waiting) = (Some(Err(self.place.problem(cause))), None);
    }

    fn wait(&mut self, until: Until) {
        (self.waiting, self.ticks_waited) = (Some(until), 0);
    }

    /// None if the script has ended, or its next line has yet to come.
    fn next_command(&mut self) -> Option<Command> {
        while self.pending.is_none() && self.outcome.is_none() {
            match self.lines.try_recv() {
                Ok(Ok((place, line))) => {
                    self.place = place;
                    match Command::parse(&line) {
                        Ok(command) => self.pending = command,
                        Err(cause) => self.fail(cause),
                    }
                    // `print` runs a frame first, so that it shows a reload that has just come in.
                    if self.pending.as_ref().is_some_and(|command| command.order == crate::replay::Order::Print) {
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

pub fn plugin(app: &mut App) {
    let is_replaying = resource_exists::<Replay>;
    app.configure_sets(FixedUpdate, (Tick::Walk, Tick::Story, Tick::Script, Tick::Settle).run_if(lets_time_pass));
    app.add_systems(FixedLast, count_tick.run_if(has_loaded.and_then(is_replaying))).add_systems(
        Last,
        (begin.run_if(in_state(Screen::Title)), issue.run_if(has_loaded)).chain().run_if(is_replaying),
    );
}

/// A frame between two commands takes no game time, or a script would play differently in a slower window.
fn lets_time_pass(replay: Option<Res<Replay>>) -> bool {
    replay.is_none_or(|replay| replay.needs_time() || replay.is_idle() || replay.outcome.is_some())
}

fn begin(mut replay: ResMut<Replay>, story: Res<LoadedStory>, mut starts: MessageWriter<Start>) {
    if !std::mem::replace(&mut replay.has_started, true) {
        starts.write(Start::PastOpening(replay.start_room.as_deref().and_then(|room| story.rooms.id(room))));
    }
}

/// Ends the frame's ticks on the one that finishes the command, so that the next command starts on the next tick.
fn count_tick(
    mut replay: ResMut<Replay>,
    status: Status,
    errand: Res<Errand>,
    hero: Single<&Body, With<Hero>>,
    mut time: ResMut<Time<Fixed>>,
) {
    if !replay.needs_time() || status.stage.awaits_picture {
        return;
    }
    replay.ticks_waited += 1;
    let has_control = status.control() != Control::Scene;
    let is_over = match replay.waiting {
        Some(Until::Ticks(ticks)) => replay.ticks_waited >= ticks,
        Some(Until::Rest) => has_control && errand.sentence.is_none() && !hero.walker.is_moving(),
        _ => has_control,
    };
    if is_over {
        replay.waiting = None;
        let overstep = time.overstep();
        time.discard_overstep(overstep);
    } else if replay.ticks_waited > ticks(PATIENCE_SECONDS) {
        replay.fail("this command has not finished after an hour of game time");
    }
}

fn issue(
    mut replay: ResMut<Replay>,
    mut performer: ParamSet<(Performer, Res<Stage>)>,
    screen: Res<State<Screen>>,
    faults: Res<Faults>,
) {
    if replay.waiting == Some(Until::Frame) {
        replay.waiting = None;
    }
    // A room that cannot be drawn will never be ready.
    let is_drawn = !performer.p1().awaits_picture || faults.all().next().is_some();
    while replay.waiting.is_none()
        && *screen != Screen::Title
        && is_drawn
        && let Some(command) = replay.next_command()
    {
        let limit = command.limit.map(|seconds| Until::Ticks(ticks(seconds)));
        match performer.p0().perform(&command, &mut replay.output) {
            Ok(Outcome::Done) => {}
            Ok(Outcome::OutputClosed) => replay.outcome = Some(Ok(())),
            Ok(Outcome::NeedsControl) => {
                replay.pending = Some(command);
                replay.wait(Until::Control);
            }
            Ok(Outcome::Wait(until)) => match limit.filter(|_| until == Until::Rest).unwrap_or(until) {
                Until::Ticks(0) => replay.wait(Until::Frame),
                until => replay.wait(until),
            },
            Err(cause) => replay.fail(cause),
        }
    }
}
