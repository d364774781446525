//! The benchmark starts itself again for whatever needs a window or a memory of its own. The two talk in lines of RON.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use bevy::prelude::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::figures::{now, peak_memory, processor_time};
use crate::puppet::{self, Order};
use crate::scenes::Scene;
use crate::size::Size;
use crate::{bare, scale};

const ROLE_VARIABLE: &str = "SECOND_WIND_BENCH_ROLE";
const PATIENCE: Duration = Duration::from_secs(1200);

/// `data` is a folder with `assets` and `levels`. Without one, the game plays its built-in copy and nothing is watched.
#[derive(Serialize, Deserialize)]
pub enum Role {
    Bare { data: Option<PathBuf>, size: Size },
    Game { data: Option<PathBuf>, size: Size },
    Check { data: Option<PathBuf> },
    PlainSearch,
}

impl Role {
    pub fn of_this_process() -> Result<Option<Self>> {
        Ok(env::var(ROLE_VARIABLE).ok().map(|role| ron::from_str(&role)).transpose()?)
    }

    pub fn play(self) -> Result {
        match self {
            Self::Bare { data, size } => bare::play(data, size),
            Self::Game { data, size } => puppet::play(data, size),
            Self::Check { data } => scale::play(data),
            Self::PlainSearch => scale::search_plainly(),
        }
    }
}

/// What a window says at the end of each frame.
#[derive(Serialize, Deserialize, Default)]
pub struct Frame {
    pub at: f64,
    /// Every order so far has been carried out, and no picture is still to come.
    pub is_settled: bool,
    /// The room on show, once it has its picture.
    pub room_drawn: Option<String>,
    pub orders_taken: usize,
    /// Pepe's top speed by the curve in force.
    pub top_speed: f64,
}

pub fn tell_parent(news: &impl Serialize) -> Result {
    if writeln!(std::io::stdout(), "{}", ron::to_string(news)?).is_err() {
        process::exit(0);
    }
    Ok(())
}

pub struct Child {
    process: process::Child,
    lines: Receiver<String>,
    orders_given: usize,
    pub started_at: f64,
    /// Its current folder, which holds its saves and its log.
    folder: TempDir,
}

impl Child {
    pub fn start(role: &Role) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut command = Command::new(env::current_exe()?);
        command.env(ROLE_VARIABLE, ron::to_string(role)?).current_dir(&folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(std::fs::File::create(folder.path().join("log"))?);
        let (started_at, mut process) = (now(), command.spawn()?);
        let (output, (sender, lines)) = (BufReader::new(process.stdout.take().ok_or("no pipe")?), channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Self { process, lines, orders_given: 0, started_at, folder })
    }

    /// With its built-in data, at the title.
    pub fn game(size: Size) -> Result<Self> {
        let game = Self::start(&Role::Game { data: None, size })?;
        game.settle().map(|_| game)
    }

    pub fn hear<T: DeserializeOwned>(&self) -> Result<T> {
        let log = || std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        Ok(ron::from_str(&self.lines.recv_timeout(PATIENCE).map_err(|_| format!("the child stopped:\n{}", log()))?)?)
    }

    pub fn order(&mut self, order: &Order) -> Result {
        self.orders_given += 1;
        Ok(writeln!(self.process.stdin.as_ref().ok_or("no pipe")?, "{}", ron::to_string(order)?)?)
    }

    /// The frames from now on, up to the first that fits.
    pub fn frames_until(&self, mut fits: impl FnMut(&Frame) -> bool) -> Result<Vec<Frame>> {
        let (start, mut frames) = (now(), Vec::new());
        while !frames.last().is_some_and(&mut fits) {
            frames.extend(Some(self.hear::<Frame>()?).filter(|frame| frame.at >= start));
            if now() - start > PATIENCE.as_secs_f64() * 1e3 {
                return Err(format!("order {} has not been carried out", self.orders_given).into());
            }
        }
        Ok(frames)
    }

    /// The frames until it has settled. Three in a row must say so, as one picture can lead to the asking for another.
    pub fn settle(&self) -> Result<Vec<Frame>> {
        let mut in_a_row = 0;
        self.frames_until(|frame| {
            in_a_row = if frame.is_settled && frame.orders_taken == self.orders_given { in_a_row + 1 } else { 0 };
            in_a_row == 3
        })
    }

    pub fn show(&mut self, scene: &Scene) -> Result {
        self.order(&Order::Show(scene.clone()))?;
        self.rest()
    }

    /// Settles as soon as it can.
    pub fn rest(&mut self) -> Result {
        self.order(&Order::Rest)?;
        self.settle().map(drop)
    }

    pub fn watch(&self, seconds: f64) -> Result<Spell> {
        let (start, used) = (now(), processor_time(self.process.id())?);
        let frames = self.frames_until(|frame| frame.at > start + seconds * 1e3)?;
        Ok(Spell { frames, processor_share: (processor_time(self.process.id())? - used) / (now() - start) })
    }

    pub fn peak_memory(&self) -> Result<f64> {
        peak_memory(self.process.id())
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// A stretch of frames.
pub struct Spell {
    pub frames: Vec<Frame>,
    /// In cores.
    pub processor_share: f64,
}

impl Spell {
    pub fn mean_frame(&self) -> f64 {
        lengths(&self.frames).sum::<f64>() / lengths(&self.frames).count() as f64
    }
}

pub fn lengths(frames: &[Frame]) -> impl Iterator<Item = f64> {
    frames.array_windows().map(|[earlier, later]| later.at - earlier.at)
}
