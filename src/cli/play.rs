//! Playing, and `replay`.

use std::path::{Path, PathBuf};

use super::failure::Failure;
use crate::game::launch::{headless_app, run_replay, windowed_app};
use crate::game::loading::Language;
use crate::game::loading::OpeningStory;
use crate::game::prelude::*;
use crate::game::replay::{Replay, ScriptLine};
use crate::game::story::{Preferences, StartGame};
use crate::replay::Command;
use crate::source::{DataSource, SourceFile, SourceLocation, did_you_mean, log, standard_input_lines};
use crate::storage::Storage;
use crate::story::StoryId;
use crate::text::best_language;

#[derive(clap::Args)]
pub struct Arguments {
    /// A replay script, or - to act on each line of standard input as it comes
    script: PathBuf,
    /// Play with no window or sound, as fast as possible
    #[arg(long)]
    headless: bool,
}

pub struct Start {
    pub story: StoryId,
    pub room: Option<String>,
    pub language: Option<String>,
}

pub fn play(data: DataSource, storage: Storage, Start { story, room, language }: Start) -> Result<(), Failure> {
    refuse_unknown_room(&data, &story, room.as_deref())?;
    let settings = storage.settings();
    let chosen = settings.iter().filter_map(|settings| settings.language.clone());
    let language = language.or_else(|| best_language(&data, chosen.chain(sys_locale::get_locales())));
    let mut app = open_window(data, storage)?;
    app.insert_resource(OpeningStory(story)).insert_resource(language.map(Language).unwrap_or_default());
    match settings {
        Ok(settings) => _ = app.insert_resource(Preferences(settings)),
        Err(problem) => _ = app.world_mut().write_message(Notice::from(problem)),
    }
    app.add_systems(OnExit(Screen::Loading), move |story: Res<LoadedStory>, mut starts: MessageWriter<StartGame>| {
        starts.write_batch(room.as_deref().map(|room| StartGame::PastOpening(story.rooms.id(room))));
    });
    finish(app.run())
}

/// A replay ignores the player's settings, so that a script plays the same for everyone.
pub fn replay(
    arguments: &Arguments,
    data: DataSource,
    storage: Storage,
    Start { story, room, language }: Start,
) -> Result<(), Failure> {
    refuse_unknown_room(&data, &story, room.as_deref())?;
    let mut replay = Replay::new(read_script(&arguments.script)?, std::io::stdout());
    replay.start_room = room;
    let language = language.map(Language).unwrap_or_default();
    if arguments.headless {
        let mut app = headless_app(data, storage);
        let outcome =
            run_replay(app.insert_resource(OpeningStory(story)).insert_resource(language).insert_resource(replay));
        // Faults in the data have been logged as they came.
        let is_logged = *app.world().resource::<State<Screen>>() == Screen::Loading;
        return outcome.map_err(|problems| if is_logged { Failure::Reported } else { problems.into() });
    }
    finish(
        open_window(data, storage)?
            .insert_resource(OpeningStory(story))
            .insert_resource(language)
            .insert_resource(replay)
            .add_systems(PostUpdate, exit_with_replay)
            .run(),
    )
}

fn open_window(data: DataSource, storage: Storage) -> Result<App, Failure> {
    log(format_args!("playing the data of {data}"));
    windowed_app(data, storage).map_err(|missing| {
        super::console::report(&missing);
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
fn refuse_unknown_room(data: &DataSource, id: &StoryId, room: Option<&str>) -> Result<(), Failure> {
    let story = || Story::load_all(data).ok()?.into_iter().find(|story| story.id == *id);
    let Some((room, story)) = room.and_then(|room| Some((room, story()?))) else { return Ok(()) };
    let listing = || format!("the rooms are {}", story.rooms.names().collect::<Vec<_>>().join(", "));
    let help = did_you_mean(room, story.rooms.names()).unwrap_or_else(listing);
    story.rooms.id(room).map(drop).ok_or_else(|| Failure::Usage(format!("there is no room \"{room}\"; {help}")))
}

/// A file is checked whole before any of it is played.
fn read_script(path: &Path) -> Result<async_channel::Receiver<ScriptLine>, Problems> {
    if path == Path::new("-") {
        let (sender, receiver) = async_channel::bounded(256);
        std::thread::spawn(move || {
            standard_input_lines().try_for_each(|line| sender.send_blocking(line).map_err(drop))
        });
        return Ok(receiver);
    }
    let file = SourceFile::open(path)?;
    let lines = (1..).map(|line| SourceLocation { file: file.name().into(), line: Some(line) }).zip(file.lines());
    let ((sender, receiver), mut problems) = (async_channel::unbounded(), Problems::default());
    for (location, text) in lines {
        problems.take(Command::parse(text).map_err(|cause| location.problem(cause)));
        _ = sender.try_send(Ok((location, text.to_owned())));
    }
    problems.or_value(receiver)
}
