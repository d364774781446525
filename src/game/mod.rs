//! The Bevy side: one plugin a concern. `docs/architecture.md` has the map.

pub mod audio;
pub mod files;
pub mod hud;
pub mod input;
pub mod launch;
pub mod menu;
pub mod play;
pub mod replay;
pub mod schedule;
pub mod view;
pub mod workbench;

use bevy::prelude::*;

/// The game without pictures, sound or a pointer: all that a headless replay needs. The engine's plugins are the caller's.
pub fn simulation(app: &mut App) {
    app.add_plugins((schedule::plugin, files::plugin, play::plugin, replay::plugin));
}

/// What the player sees, hears and clicks. It goes on top of [`simulation`].
pub fn presentation(app: &mut App) {
    app.add_plugins((view::plugin, input::plugin, hud::plugin, menu::plugin, audio::plugin, workbench::plugin));
}
