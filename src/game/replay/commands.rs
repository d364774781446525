//! One system for each kind of command.

use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::intents::{command_to_intent, find_id};
use super::state::{Replay, Until};
use crate::game::prelude::*;
use crate::game::story::{DialogueLog, Intent, Saves, Snapshot, StartGame, track_breath};
use crate::motion::GaitEntry;
use crate::replay::{Command, Expectation};
use crate::storage::Slot;

/// The error is the cause.
type Outcome = Result<(), String>;

pub fn report_failure(In(outcome): In<Outcome>, mut replay: ResMut<Replay>) {
    outcome.err().into_iter().for_each(|cause| replay.fail(cause));
}

pub fn send_intent(
    In(command): In<Command>,
    (story, state, mode): (Res<LoadedStory>, Res<StoryState>, Res<InputMode>),
    (mut replay, mut intents): (ResMut<Replay>, MessageWriter<Intent>),
) {
    let intent = match command_to_intent(&command, &story, &state, *mode) {
        Ok(intent) => intent,
        Err(cause) => return replay.fail(cause),
    };
    intents.write(intent);
    replay.wait(match intent {
        Intent::SkipLine | Intent::SkipCutscene => Until::Frame,
        _ => command.limit.map_or(Until::Rest, |seconds| Until::Ticks(ticks(seconds))),
    });
}

pub fn set_stamina(In(stamina): In<f64>, mut hero: Single<&mut Stamina, With<Hero>>, mut commands: Commands) {
    hero.0 = stamina;
    commands.run_system_cached(track_breath);
}

pub fn save_slot(In(name): In<String>, story: Res<LoadedStory>, saves: Res<Saves>, snapshot: Snapshot) -> Outcome {
    saves.save(&Slot::named(&name), &snapshot.saved_game(&story)).map_err(|problem| problem.to_string())
}

pub fn load_slot(
    In(name): In<String>,
    (stories, saves): (Res<LoadedStories>, Res<Saves>),
    mut starts: MessageWriter<StartGame>,
) -> Outcome {
    starts.write(StartGame::load(&saves, &Slot::named(&name), &stories).map_err(|problem| problem.to_string())?);
    Ok(())
}

pub fn check_expectation(In(expectation): In<Expectation>, story: Res<LoadedStory>, state: Res<StoryState>) -> Outcome {
    let (progress, here) = (&state.progress, story.rooms.name(state.progress.place.room));
    let (holds, complaint) = match &expectation {
        Expectation::Room(room) => {
            (find_id(&story.rooms, "room", room)? == progress.place.room, format!("the room {room}, but it is {here}"))
        }
        Expectation::Has(item) => {
            (progress.has(find_id(&story.items, "item", item)?), format!("\"{item}\" to be held, but it is not"))
        }
        Expectation::Flag(flag) => {
            (progress.is_set(find_id(&story.flags, "flag", flag)?), format!("\"{flag}\" to be set, but it is not"))
        }
        Expectation::Ended => (progress.ended, "the game to have ended, but it has not".to_owned()),
    };
    if holds { Ok(()) } else { Err(format!("expected {complaint}")) }
}

/// The hero, unless someone is named.
pub fn print_actor(
    In(name): In<Option<String>>,
    (story, tuning, shown, time): (Res<LoadedStory>, Res<LoadedTuning>, Res<ShownState>, Res<PlayTime>),
    (entities, actors): (Res<Actors>, Query<(&Position, &Facing, &Stamina, &TimedGait, Has<OnStage>)>),
    (stage, mut replay): (Single<&Room>, ResMut<Replay>),
) -> Outcome {
    let who = name.map_or(Ok(story.hero), |name| find_id(&story.characters, "character", &name))?;
    let actor = |who| actors.get(entities[who]).map_err(|error| error.to_string());
    let (&Position(at), &Facing(facing), &Stamina(stamina), timed, is_on_stage) = actor(who)?;
    let room = if who == story.hero { shown.progress.place.room } else { stage.0 };
    let input = actor(story.characters[who].fed_by(&shown.progress).unwrap_or(who))?.2.0;
    let max_speed = timed.over(story.gait(who, room, &shown.progress, &tuning), &tuning).at(GaitEntry::MaxSpeed, input);
    let room = if is_on_stage || who == story.hero { story.rooms.name(room) } else { "none" };
    let ((x, y), facing, time) = (at.into(), facing.name(), time.0);
    replay.print(&format!(
        "room={room} x={x:.1} y={y:.1} facing={facing} stamina={stamina:.3} max_speed={max_speed:.3} time={time:.2}"
    ));
    Ok(())
}

pub fn print_last_line(log: Res<DialogueLog>, translation: Res<LoadedTranslation>, mut replay: ResMut<Replay>) {
    replay.print(&log.0.back().map_or("said=none".to_owned(), |line| {
        format!("said={} {}", line.speaker, line.wording().in_words(&translation, &default()))
    }));
}

pub fn take_screenshot(
    In(path): In<String>,
    windows: Query<(), With<Window>>,
    mut replay: ResMut<Replay>,
    mut commands: Commands,
) {
    if windows.is_empty() {
        return replay.fail("a screenshot needs a window; run the script without --headless");
    }
    replay.wait(Until::ScreenshotSaved);
    let save = move |shot: On<ScreenshotCaptured>, mut replay: ResMut<Replay>| {
        let picture = shot.image.clone().try_into_dynamic().map_err(|error| error.to_string());
        match picture.and_then(|picture| picture.to_rgb8().save(&path).map_err(|error| error.to_string())) {
            Ok(()) => replay.waiting = None,
            Err(error) => replay.fail(format!("{path} cannot be written: {error}")),
        }
    };
    commands.spawn(Screenshot::primary_window()).observe(save);
}
