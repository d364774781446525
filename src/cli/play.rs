//! Playing, and `replay`.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Failure;
use crate::{
    game::{
        files::LoadedStory,
        launch,
        play::{Notice, Preferences, Start},
        replay::{Replay, ScriptLine},
        schedule::Screen,
    },
    replay::Command,
    source::{DataSource, Lines, Place, Problems, SourceFile, did_you_mean, log},
    storage::Storage,
    story::Story,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A replay script, or - to act on each line of standard input as it comes
    script: PathBuf,
    /// Play with no window or sound, as fast as possible
    #[arg(long)]
    headless: bool,
}

pub fn play(data: DataSource, storage: Storage, room: Option<String>) -> Result<(), Failure> {
    refuse_unknown_room(&data, room.as_deref())?;
    let settings = storage.settings();
    let mut app = open_window(data, storage)?;
    match settings {
        Ok(settings) => _ = app.insert_resource(Preferences(settings)),
        Err(problem) => _ = app.world_mut().write_message(Notice::from(problem)),
    }
    app.add_systems(OnExit(Screen::Loading), move |story: Res<LoadedStory>, mut starts: MessageWriter<Start>| {
        starts.write_batch(room.as_deref().map(|room| Start::PastOpening(story.rooms.id(room))));
    });
    finish(app.run())
}

/// A replay ignores the player's settings, so that a script plays the same for everyone.
pub fn replay(arguments: &Arguments, data: DataSource, storage: Storage, room: Option<String>) -> Result<(), Failure> {
    refuse_unknown_room(&data, room.as_deref())?;
    let mut replay = Replay::new(read_script(&arguments.script)?, std::io::stdout());
    replay.start_room = room;
    if arguments.headless {
        let mut app = launch::headless(data, storage);
        let outcome = launch::run_replay(app.insert_resource(replay));
        // Faults in the data have been logged as they came.
        let is_logged = *app.world().resource::<State<Screen>>() == Screen::Loading;
        return outcome.map_err(|problems| if is_logged { Failure::Reported } else { problems.into() });
    }
    finish(open_window(data, storage)?.insert_resource(replay).add_systems(PostUpdate, exit_with_replay).run())
}

fn open_window(data: DataSource, storage: Storage) -> Result<App, Failure> {
    log(format_args!("playing the data of {data}"));
    launch::windowed(data, storage).map_err(|missing| {
        log(format_args!("error: {missing}"));
        Failure::Reported
    })
}

fn finish(exit: AppExit) -> Result<(), Failure> {
    if exit.is_success() { Ok(()) } else { Err(Failure::Reported) }
}

fn exit_with_replay(replay: Res<Replay>, mut exits: MessageWriter<AppExit>) {
    match replay.outcome() {
        Some(Ok(())) => _ = exits.write(AppExit::Success),
        Some(Err(problem)) => {
            log(problem.report());
            exits.write(AppExit::error());
        }
        None => {}
    }
}

/// Broken levels are left for the game to show, since they can be mended while it runs.
fn refuse_unknown_room(data: &DataSource, room: Option<&str>) -> Result<(), Failure> {
    match room.and_then(|room| Some((room, Story::load(data).ok()?))) {
        Some((room, story)) if story.rooms.id(room).is_none() => {
            let listing = || format!("the rooms are {}", story.rooms.names().collect::<Vec<_>>().join(", "));
            Err(Failure::Usage(format!(
                "there is no room \"{room}\"; {}",
                did_you_mean(room, story.rooms.names()).unwrap_or_else(listing)
            )))
        }
        _ => Ok(()),
    }
}

/// A file is checked whole before any of it is played.
fn read_script(path: &Path) -> Result<async_channel::Receiver<ScriptLine>, Problems> {
    if path == Path::new("-") {
        let (sender, receiver) = async_channel::bounded(256);
        std::thread::spawn(move || {
            Lines::standard_input().try_for_each(|line| sender.send_blocking(line).map_err(drop))
        });
        return Ok(receiver);
    }
    let file = SourceFile::open(path)?;
    let lines = || {
        (1..)
            .zip(file.lines())
            .map(|(line, text)| (Place { file: file.name().into(), line: Some(line) }, text.to_owned()))
    };
    lines()
        .filter_map(|(place, text)| Some(place.problem(Command::parse(&text).err()?)))
        .collect::<Problems>()
        .or_value(())?;
    let (sender, receiver) = async_channel::unbounded();
    lines().for_each(|line| _ = sender.try_send(Ok(line)));
    Ok(receiver)
}
