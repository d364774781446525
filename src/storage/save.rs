//! Saved games.

use std::path::PathBuf;
use std::time::SystemTime;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Storage, VERSION};
use crate::motion::Direction;
use crate::source::Problem;
use crate::source::ron::sane_number;
use crate::story::StateRecord;

const EXTENSION: &str = ".save.ron";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    version: u32,
    /// In milliseconds since 1970, to tell which save is the latest.
    pub saved_at: u64,
    #[serde(deserialize_with = "sane_time")]
    pub seconds_played: f64,
    #[serde(deserialize_with = "sane_number")]
    x: f64,
    #[serde(deserialize_with = "sane_number")]
    y: f64,
    facing: Direction,
    #[serde(deserialize_with = "sane_number")]
    stamina: f64,
    pub story: StateRecord,
}

/// What a save keeps of the hero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SavedHero {
    pub position: DVec2,
    pub facing: Direction,
    pub stamina: f64,
}

impl SavedHero {
    pub fn fresh(position: DVec2, facing: Direction) -> Self {
        Self { position, facing, stamina: 1.0 }
    }
}

fn sane_time<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let seconds = Some(f64::deserialize(deserializer)?).filter(|seconds| (0.0..1e12).contains(seconds));
    seconds.ok_or_else(|| serde::de::Error::custom("that is not a length of time"))
}

impl SavedGame {
    pub fn new(story: StateRecord, hero: SavedHero, seconds_played: f64) -> Self {
        let saved_at = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        let DVec2 { x, y } = hero.position;
        Self { version: VERSION, saved_at, seconds_played, x, y, facing: hero.facing, stamina: hero.stamina, story }
    }

    pub fn hero(&self) -> SavedHero {
        SavedHero { position: DVec2::new(self.x, self.y), facing: self.facing, stamina: self.stamina.clamp(0.0, 1.0) }
    }
}

/// The name of a save, as it stands in its file's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(String);

impl Slot {
    /// Any text will do. What is not safe in a file's name on every system is spelt out in hexadecimal.
    pub fn named(name: &str) -> Self {
        let spell = |byte: u8| match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
            _ => format!("%{byte:02x}"),
        };
        Self(name.to_lowercase().bytes().map(spell).collect())
    }

    pub fn auto() -> Self {
        Self::named("auto")
    }

    pub fn quick() -> Self {
        Self::named("quick")
    }

    pub fn name(&self) -> &str {
        &self.0
    }
}

impl Storage {
    pub fn path_of(&self, slot: &Slot) -> PathBuf {
        self.0.join(format!("{}{EXTENSION}", slot.0))
    }

    pub fn load(&self, slot: &Slot) -> Result<SavedGame, Problem> {
        Self::read(&self.path_of(slot))
    }

    /// Leaves a damaged or newer save untouched, since its owner may yet get it back.
    pub fn save(&self, slot: &Slot, game: &SavedGame) -> Result<(), Problem> {
        self.check_replaceable(slot)?;
        Self::write(&self.path_of(slot), game)
    }

    fn check_replaceable(&self, slot: &Slot) -> Result<(), Problem> {
        let earlier = self.path_of(slot).exists().then(|| self.load(slot)).transpose();
        earlier.map(drop).map_err(|it| it.with_help("it has been left as it is; save under another name".to_owned()))
    }

    /// The slot itself, or the first of `NAME-2`, `NAME-3` and so on that holds no damaged or newer save.
    pub fn usable(&self, slot: &Slot) -> Slot {
        let spares = (2..100).map(|number| Slot(format!("{}-{number}", slot.0)));
        [slot.clone()].into_iter().chain(spares).find(|it| self.check_replaceable(it).is_ok()).unwrap_or(slot.clone())
    }

    /// Every save, the latest first and those that cannot be read last.
    pub fn saves(&self) -> Vec<(Slot, Result<SavedGame, Problem>)> {
        let slots = self.file_names().filter_map(|name| Some(Slot(name.strip_suffix(EXTENSION)?.to_owned())));
        let mut saves: Vec<_> = slots.map(|slot| (slot.clone(), self.load(&slot))).collect();
        saves.sort_by_key(|(slot, game)| (std::cmp::Reverse(game.as_ref().ok().map(|it| it.saved_at)), slot.clone()));
        saves
    }
}
