//! Turns an `Intent` into a step of the story, and plays that step's cues. Also runs trials, and starts and saves games.

mod autosave;
mod body;
mod cast;
mod cues;
mod cutscene;
mod intent;
mod log;
mod saves;
mod session;
mod settings;
mod step;
mod trial;

pub use autosave::{Autosave, EnableAutosave};
use bevy::prelude::*;
pub use body::track_breath;
pub use cutscene::{ActiveCue, CutscenePlayer};
pub use intent::Intent;
pub use log::DialogueLog;
pub use saves::Snapshot;
pub use session::StartGame;
pub use settings::{ChangeSettings, Preferences, Saves};
pub use step::ApplyEffects;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        settings::plugin,
        cast::plugin,
        cutscene::plugin,
        cues::plugin,
        body::plugin,
        log::plugin,
        step::plugin,
    ));
    app.add_plugins((intent::plugin, trial::plugin, session::plugin, autosave::plugin));
}
