//! What a player keeps: saved games and settings, as versioned RON. `docs/saves.md` gives the formats.

mod save;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
pub use save::{LoggedLine, RunningGait, SavedActor, SavedErrand, SavedGame, SavedHero, Slot};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use settings::{ChosenKey, Settings, TextSize, TextSpeed};

use crate::source::{Problem, SourceFile, remove_abandoned, ron, write_atomically};

/// Where saves and settings are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Storage {
    saves: PathBuf,
    /// They are the player's, and so the same for every game.
    settings: PathBuf,
    /// The user has named the folder, so it is used as it is.
    is_chosen: bool,
}

impl Storage {
    pub fn at(folder: &Path) -> Self {
        Self { saves: folder.to_owned(), settings: folder.to_owned(), is_chosen: true }
    }

    /// The platform's folder for such things, or one beside the player if there is no home.
    pub fn usual() -> Self {
        let base = etcetera::base_strategy::choose_native_strategy().map(|strategy| strategy.data_dir());
        Self::under(&base.map_or_else(|_| PathBuf::from("second-wind-saves"), |base| base.join("second-wind")))
    }

    /// A folder that several games share.
    pub fn under(folder: &Path) -> Self {
        Self { is_chosen: false, ..Self::at(folder) }
    }

    /// A game with an id has a folder of its own for saves.
    pub fn for_game(&self, id: Option<&str>) -> Self {
        let own = id.filter(|_| !self.is_chosen).map(|id| self.settings.join("games").join(id));
        Self { saves: own.unwrap_or_else(|| self.settings.clone()), ..self.clone() }
    }

    /// Clears away the temporary files that a kill has left, this version's and the first release's.
    pub fn tidy(&self) {
        remove_abandoned(&self.saves, ".");
    }

    /// Each format has only ever gained fields, so an earlier version is read with their defaults.
    fn read<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T, Problem> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        let file = SourceFile::open(path)?;
        let damaged = |problem: Problem| {
            problem.location.problem(format!("the file is damaged: {}", problem.cause)).with_help(problem.help)
        };
        let cause = match ron::read::<Header>(&file).map_err(damaged)?.version {
            0 => "the file is damaged: there is no format 0".to_owned(),
            version if version <= newest => return ron::read(&file).map_err(damaged),
            version => format!("a newer game wrote this file (format {version}); update the game to open it"),
        };
        Err(Problem::in_file(file.name(), cause))
    }

    fn write(path: &Path, value: &impl Serialize) -> Result<(), Problem> {
        let refuse = |error: &dyn std::error::Error| Problem::unwritten(path, error);
        let text = ron::options().to_string_pretty(value, Default::default()).map_err(|error| refuse(&error))?;
        write_atomically(path, (text + "\n").as_bytes()).map_err(|error| refuse(&error))
    }

    fn file_names(&self) -> impl Iterator<Item = String> {
        fs::read_dir(&self.saves).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok())
    }
}
