//! The player's settings.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use super::Storage;
use crate::source::Problem;

const VERSION: u32 = 2;
const FILE: &str = "settings.ron";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: u32,
    pub full_screen: bool,
    /// In tenths.
    pub music_volume: u8,
    pub effects_volume: u8,
    pub voice_volume: u8,
    pub text_speed: TextSpeed,
    pub text_size: TextSize,
    pub speech_backing: bool,
    pub relaxed_timing: bool,
    /// None follows the system.
    pub language: Option<String>,
    /// Those that have been changed, by the ids of their controls.
    pub keys: BTreeMap<String, ChosenKey>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChosenKey {
    /// Its place on the keyboard, by the W3C's name, such as "KeyA".
    pub code: String,
    /// What is printed on it, if that is a letter or a sign.
    pub letter: Option<String>,
}

impl Settings {
    pub const FULL_VOLUME: u8 = 10;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            full_screen: false,
            music_volume: 8,
            effects_volume: 8,
            voice_volume: 6,
            text_speed: TextSpeed::Normal,
            text_size: TextSize::Normal,
            speech_backing: true,
            relaxed_timing: false,
            language: None,
            keys: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TextSpeed {
    WaitForClick,
    Slow,
    Normal,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TextSize {
    Small,
    Normal,
    Large,
    Huge,
}

impl Storage {
    pub fn settings(&self) -> Result<Settings, Problem> {
        let path = self.settings.join(FILE);
        if path.exists() {
            Self::read(&path, VERSION).map(|read| Settings { version: VERSION, ..read })
        } else {
            Ok(Settings::default())
        }
    }

    /// A damaged or newer file is moved aside first, not written over.
    pub fn save_settings(&self, settings: &Settings) -> Result<(), Problem> {
        let path = self.settings.join(FILE);
        if let Err(problem) = self.settings() {
            let free =
                (1..1000).map(|number| self.settings.join(format!("{FILE}.unread-{number}"))).find(|it| !it.exists());
            free.and_then(|name| std::fs::rename(&path, name).ok()).ok_or(problem)?;
        }
        Self::write(&path, settings)
    }
}
