//! Plays a replay script through the real game. Commands begin and end on exact ticks, whatever the frame rate.

mod commands;
mod intents;
mod state;

use commands::*;
pub use intents::{command_to_intent, intent_to_command};
use state::Until;
pub use state::{Replay, ScriptLine};

use super::hot_reload::Diagnostics;
use super::story::StartGame;
use crate::game::prelude::*;
use crate::replay::{Instruction, Subject};

/// A command that is still going after this long never ends, as under a speed of next to nothing.
const TIMEOUT_SECONDS: f64 = 3600.0;

pub fn plugin(app: &mut App) {
    let per_frame = (begin.run_if(in_state(Screen::Title)), next_command.run_if(has_loaded)).chain();
    app.configure_sets(FixedUpdate, Simulation.run_if(lets_time_pass))
        .add_systems(FixedLast, count_tick.run_if(resource_exists::<Replay>))
        .add_systems(Last, per_frame.run_if(resource_exists::<Replay>));
}

/// A frame between two commands takes no game time, or a script would play differently in a slower window.
fn lets_time_pass(replay: Option<Res<Replay>>) -> bool {
    replay.is_none_or(|replay| replay.needs_time() || replay.is_idle() || replay.outcome().is_some())
}

fn begin(mut replay: ResMut<Replay>, story: Res<LoadedStory>, mut starts: MessageWriter<StartGame>) {
    if !std::mem::replace(&mut replay.has_started, true) {
        starts.write(StartGame::PastOpening(replay.start_room.as_deref().and_then(|room| story.rooms.id(room))));
    }
}

/// Ends the frame's ticks on the one that finishes the command, so that the next command starts on the next tick.
fn count_tick(
    (mut replay, mut time, mode): (ResMut<Replay>, ResMut<Time<Fixed>>, Res<InputMode>),
    busy_hero: Query<(), (With<Hero>, Or<(With<Path>, With<PendingAction>)>)>,
    rasterising: Query<(), With<Rasterising>>,
) {
    if !replay.needs_time() || !rasterising.is_empty() {
        return;
    }
    replay.ticks_waited += 1;
    let is_over = match replay.waiting {
        Some(Until::Ticks(ticks)) => replay.ticks_waited >= ticks,
        Some(Until::Rest) => *mode != InputMode::Cutscene && busy_hero.is_empty(),
        _ => *mode != InputMode::Cutscene,
    };
    if is_over {
        replay.waiting = None;
        let overstep = time.overstep();
        time.discard_overstep(overstep);
    } else if replay.ticks_waited > ticks(TIMEOUT_SECONDS) {
        replay.fail("this command has not finished after an hour of game time");
    }
}

/// One command a frame, so that each sees all that the one before has done.
fn next_command(
    mut replay: ResMut<Replay>,
    (screen, mode, diagnostics): (Res<State<Screen>>, Res<InputMode>, Res<Diagnostics>),
    rasterising: Query<(), With<Rasterising>>,
    mut commands: Commands,
) {
    replay.waiting.take_if(|until| *until == Until::Frame);
    // A room that cannot be drawn will never be ready.
    let is_drawn = rasterising.is_empty() || diagnostics.all().next().is_some();
    let is_ready = replay.waiting.is_none() && *screen != Screen::Title && is_drawn;
    let Some(command) = is_ready.then(|| replay.take_command()).flatten() else { return };
    match command.instruction {
        Instruction::Wait(seconds) => replay.wait(Until::Ticks(ticks(seconds))),
        Instruction::Stamina(stamina) => commands.run_system_cached_with(set_stamina, stamina),
        Instruction::Save(name) => commands.run_system_cached_with(save_slot.pipe(report_failure), name),
        Instruction::Load(name) => commands.run_system_cached_with(load_slot.pipe(report_failure), name),
        Instruction::Expect(it) => commands.run_system_cached_with(check_expectation.pipe(report_failure), it),
        Instruction::Print(Subject::Hero) => commands.run_system_cached_with(print_actor.pipe(report_failure), None),
        Instruction::Print(Subject::Character(who)) => {
            commands.run_system_cached_with(print_actor.pipe(report_failure), Some(who))
        }
        Instruction::Print(Subject::LastLine) => commands.run_system_cached(print_last_line),
        Instruction::Screenshot(path) => commands.run_system_cached_with(take_screenshot, path),
        Instruction::SkipLine | Instruction::SkipScene => commands.run_system_cached_with(send_intent, command),
        _ if *mode == InputMode::Cutscene => replay.defer(command),
        _ => commands.run_system_cached_with(send_intent, command),
    }
}
