//! The command line. `docs/commands.md` describes it.

mod check;
mod console;
mod curve;
mod failure;
mod new;
mod path;
mod play;
mod text;
mod unpack;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use failure::Failure;

use crate::source::{DataSource, did_you_mean, log};
use crate::storage::Storage;
use crate::story::StoryId;
use crate::text::{best_language, languages};

/// A point-and-click adventure about a postman, a letter and the Wind. With no command, plays the game.
#[derive(Parser)]
#[command(name = "second-wind", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Play or check a further story, by the name of its folder in `levels`
    #[arg(long, value_name = "ID", global = true)]
    story: Option<String>,
    /// Show the game in this language, by the name of its file in `assets/text` [default: the settings', or the system's]
    #[arg(long, value_name = "CODE", global = true)]
    language: Option<String>,
    /// Start a new game in this room
    #[arg(long, value_name = "ID", global = true)]
    room: Option<String>,
    /// Read DIR/assets and DIR/levels, and watch them [default: the current folder, the binary's, or the built-in copy]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// Keep saves and settings here [default: the platform's usual folder]
    #[arg(long, value_name = "DIR", global = true)]
    saves: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Evaluate or plot the curves of an XML file
    #[command(subcommand)]
    Curve(curve::Command),
    /// Print the shortest path for each line "x1 y1 x2 y2" of standard input
    Path(path::Arguments),
    /// Validate all data, and prove that the story can be won and has no dead end
    Check(check::Arguments),
    /// Play a script through the real game
    Replay(play::Arguments),
    /// Write all the text of the game as a gettext template
    Text(text::Arguments),
    /// Write a small game to start your own from
    New(new::Arguments),
    /// Write the built-in assets and levels out for editing
    Unpack(unpack::Arguments),
}

pub fn main() -> ExitCode {
    console::attach();
    match run(Arguments::parse()) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever closed the pipe has read all that they wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => log(format_args!("error: the output cannot be written: {error}")),
        Err(Failure::Data(problems)) => log(problems.report()),
        Err(Failure::Reported) => {}
        Err(Failure::Usage(message)) => {
            log(format_args!("error: {message}"));
            return ExitCode::from(2);
        }
    }
    ExitCode::FAILURE
}

fn run(arguments: Arguments) -> Result<(), Failure> {
    let data = || arguments.data.as_deref().map_or_else(DataSource::nearest, DataSource::folder);
    let storage = || arguments.saves.as_deref().map_or_else(Storage::usual, Storage::at);
    let story = || arguments.story.as_deref().map(|name| find_story(&data()?, name)).transpose();
    let language = || arguments.language.as_deref().map(|code| find_language(&data()?, code)).transpose();
    let start = || {
        Ok::<_, Failure>(play::Start {
            story: story()?.unwrap_or_default(),
            room: arguments.room.clone(),
            language: language()?,
        })
    };
    match &arguments.command {
        Some(Command::Curve(command)) => curve::run(command),
        Some(Command::Path(own)) => path::run(own),
        Some(Command::Check(own)) => check::run(own, &data()?, story()?.as_ref(), language()?),
        Some(Command::Text(own)) => text::run(own, &data()?),
        Some(Command::New(own)) => new::run(own),
        Some(Command::Unpack(own)) => unpack::run(own),
        Some(Command::Replay(own)) => play::replay(own, data()?, storage(), start()?),
        None => play::play(data()?, storage(), start()?),
    }
}

fn find_story(data: &DataSource, name: &str) -> Result<StoryId, Failure> {
    let known = Vec::from_iter(StoryId::all(data).into_iter().filter_map(|id| id.0));
    if known.iter().any(|it| it == name) {
        return Ok(StoryId(Some(name.to_owned())));
    }
    let listing = if known.is_empty() {
        "there is only the first".to_owned()
    } else {
        format!("after the first come {}", known.join(", "))
    };
    Err(Failure::Usage(format!("there is no story \"{name}\"; {}", did_you_mean(name, &known).unwrap_or(listing))))
}

fn find_language(data: &DataSource, code: &str) -> Result<String, Failure> {
    let known = || Vec::from_iter(languages(data)).join(", ");
    let refusal = || Failure::Usage(format!("there is no translation into \"{code}\"; the languages are {}", known()));
    best_language(data, [code.to_owned()]).ok_or_else(refusal)
}
