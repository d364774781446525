//! Records play as a replay script, in the folder of saves.

use std::path::PathBuf;

use bevy::window::ExitSystems;

use crate::game::replay::intent_to_command;
use crate::game::story::{EnableAutosave, Intent, Saves, Snapshot, StartGame};
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::{ShowStatus, reminder, tool_button};
use crate::replay::{Activity, Expectation, Instruction, Recording, script};
use crate::source::{log, write_atomically};
use crate::storage::Slot;

/// Present while play is being recorded.
#[derive(Resource)]
struct Recorder {
    path: PathBuf,
    recording: Recording,
    /// Whether the game has been set to where the script begins.
    has_begun: bool,
}

#[derive(Event, Clone)]
struct StartRecording {
    from_here: bool,
}

#[derive(Event, Clone)]
pub struct StopRecording {
    /// Whether the script ends by expecting the room that the hero is in.
    pub expects_room: bool,
}

#[derive(Component)]
struct RecorderButton {
    shows_while_recording: bool,
}

#[derive(Component)]
struct RecordingReminder;

pub fn plugin(app: &mut App) {
    let stop = |mut commands: Commands| commands.trigger(StopRecording { expects_room: false });
    let tick = record_tick.run_if(resource_exists::<Recorder>);
    app.add_observer(start_recording)
        .add_observer(stop_recording.run_if(resource_exists::<Recorder>))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(reminder(1, RecordingReminder)))
        .add_systems(ReadInput, record_intents.in_set(InputSystems::Record))
        .add_systems(FixedUpdate, tick.after(SimulationSystems::Cast).in_set(Simulation))
        .add_systems(Update, show_recording.in_set(PresentationSystems::Workbench))
        .add_systems(Last, stop.after(ExitSystems).run_if(on_message::<AppExit>));
}

pub fn spawn_recorder_buttons(panel: &mut ChildSpawnerCommands) {
    let button = |x, text, shows_while_recording, action| {
        (RecorderButton { shows_while_recording }, tool_button(node_at(x, 5.0, 160.0, 23.0), text, action))
    };
    panel.spawn(button(946.0, "Record a new game", false, triggers(StartRecording { from_here: false })));
    panel.spawn(button(1110.0, "Record from here", false, triggers(StartRecording { from_here: true })));
    panel.spawn((button(1110.0, "Stop recording", true, triggers(StopRecording { expects_room: true })), Checked));
}

fn show_recording(
    recorder: Option<Res<Recorder>>,
    mut buttons: Query<(&RecorderButton, &mut Visibility)>,
    mut text: Single<&mut Text, With<RecordingReminder>>,
) {
    set_text(&mut text, if recorder.is_some() { "Recording (F3)" } else { "" });
    for (button, mut visibility) in &mut buttons {
        visibility.set_if_neq(visible_if(button.shows_while_recording == recorder.is_some()));
    }
}

/// A script starts a new game, so one that starts elsewhere loads a save first. Play must restart just as it will.
fn start_recording(
    start: On<StartRecording>,
    (story, saves, snapshot): (Res<LoadedStory>, Res<Saves>, Snapshot),
    mut starts: MessageWriter<StartGame>,
    mut commands: Commands,
) {
    let path_of = |slot: &Slot| saves.path_of(slot).with_file_name(format!("{}.txt", slot.name()));
    let is_free = |slot: &Slot| !saves.path_of(slot).exists() && !path_of(slot).exists();
    let Some(slot) = (1..=u16::MAX).map(|number| Slot::named(&format!("recording-{number}"))).find(is_free) else {
        return commands.trigger(ShowStatus::error("The folder of saves has too many recordings."));
    };
    let (mut recording, from) = (Recording::default(), start.from_here.then(|| snapshot.saved_game(&story)));
    match from.as_ref().map(|game| saves.save(&slot, game)) {
        Some(Err(problem)) => return commands.trigger(ShowStatus::error(problem)),
        Some(Ok(())) => recording.note(Instruction::Load(slot.name().to_owned())),
        None => {}
    }
    starts.write(from.map_or(StartGame::PastOpening(None), |game| StartGame::Resume(Box::new(game))));
    commands.insert_resource(Recorder { path: path_of(&slot), recording, has_begun: false });
    commands.trigger(EnableAutosave(false));
    commands.trigger(ShowStatus::info("Recording. Play on, with this tool open or shut."));
}

fn stop_recording(
    stop: On<StopRecording>,
    (story, state, mut recorder): (Res<LoadedStory>, Res<StoryState>, ResMut<Recorder>),
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let (mut recording, path) = (std::mem::take(&mut recorder.recording), &recorder.path);
    if stop.expects_room {
        recording.note(Instruction::Expect(Expectation::Room(story.rooms.name(state.progress.place.room).to_owned())));
    }
    notices.write(match write_atomically(path, script(&recording.finish()).as_bytes()) {
        Ok(()) => {
            log(format_args!("recorded {}", path.display()));
            Notice(format!("Recorded {}", path.display()).into())
        }
        Err(error) => Problem::unwritten(path, error).into(),
    });
    commands.remove_resource::<Recorder>();
}

/// Writes down the intents that the game is about to accept. Loading another game ends the recording.
fn record_intents(
    (mut intents, mut starts): (MessageReader<Intent>, MessageReader<StartGame>),
    (story, state, mode): (Res<LoadedStory>, Res<StoryState>, Res<InputMode>),
    recorder: Option<ResMut<Recorder>>,
    mut commands: Commands,
) {
    let (intents, has_started): (Vec<_>, _) = (intents.read().copied().collect(), starts.read().count() > 0);
    let Some(mut recorder) = recorder else { return };
    if has_started && std::mem::replace(&mut recorder.has_begun, true) {
        return commands.trigger(StopRecording { expects_room: false });
    }
    // A script watches each cutscene to its end, so skipping is left out.
    let given = intents.into_iter().filter(|_| *mode != InputMode::Cutscene);
    given.filter_map(|it| intent_to_command(it, &story, &state, *mode)).for_each(|it| recorder.recording.give(it));
}

fn record_tick(
    mode: Res<InputMode>,
    hero: Single<(Has<Path>, Has<PendingAction>), With<Hero>>,
    mut recorder: ResMut<Recorder>,
) {
    recorder.recording.tick(match *hero {
        _ if *mode == InputMode::Cutscene => Activity::Watching,
        (false, false) => Activity::Resting,
        _ => Activity::Moving,
    });
}
