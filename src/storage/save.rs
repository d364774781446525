//! Saved games.

use std::path::PathBuf;
use std::time::SystemTime;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::motion::Direction;
use crate::source::Problem;
use crate::source::ron::sane_number;
use crate::story::{StateRecord, StoryId, TimedGait};
use crate::text::{Cut, Wording};

const VERSION: u32 = 2;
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
    #[serde(default, skip_serializing_if = "StoryId::is_first")]
    pub story_id: StoryId,
    pub story: StateRecord,
    #[serde(default)]
    pub timed_gait: Option<RunningGait>,
    #[serde(default)]
    pub cast: Vec<SavedActor>,
    #[serde(default)]
    pub log: Vec<LoggedLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunningGait {
    pub gait: TimedGait,
    pub elapsed_ticks: u32,
}

impl RunningGait {
    pub fn new(gait: &TimedGait) -> Self {
        Self { gait: gait.clone(), elapsed_ticks: 0 }
    }
}

/// Someone who is not fresh, or is on an errand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedActor {
    pub who: String,
    #[serde(deserialize_with = "sane_number")]
    pub stamina: f64,
    pub is_resting: bool,
    pub errand: Option<SavedErrand>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedErrand {
    #[serde(deserialize_with = "sane_number")]
    pub x: f64,
    #[serde(deserialize_with = "sane_number")]
    pub y: f64,
    pub stops_made: u32,
    pub paused_ticks: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoggedLine {
    /// By their id.
    pub speaker: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut: Option<Cut>,
}

impl LoggedLine {
    pub fn wording(&self) -> Wording {
        Wording::Speech { speaker: self.speaker.clone(), text: self.text.clone(), cut: self.cut.clone() }
    }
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
        Self {
            version: VERSION,
            saved_at,
            seconds_played,
            x,
            y,
            facing: hero.facing,
            stamina: hero.stamina,
            story_id: StoryId::default(),
            story,
            timed_gait: None,
            cast: Vec::new(),
            log: Vec::new(),
        }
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

    /// Each story has its own.
    pub fn auto(story: &StoryId) -> Self {
        Self::named(&story.0.as_ref().map_or("auto".to_owned(), |name| format!("auto-{name}")))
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
        self.saves.join(format!("{}{EXTENSION}", slot.0))
    }

    pub fn load(&self, slot: &Slot) -> Result<SavedGame, Problem> {
        Self::read(&self.path_of(slot), VERSION)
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
