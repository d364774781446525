//! The walk-area editor. Each change is written to the room's geometry file at once, and comes back as a reload.

mod controls;
mod editor;
mod gestures;
mod overlay;
mod shapes;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((editor::plugin, gestures::plugin, overlay::plugin, controls::plugin));
}
