//! The room editor. Each change is written to the room's files at once, and comes back as a reload.

mod controls;
mod editor;
mod gestures;
mod guides;
mod history;
mod inspector;
mod overlay;
mod pictures;
mod shapes;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((editor::plugin, history::plugin, guides::plugin, gestures::plugin, overlay::plugin));
    app.add_plugins((controls::plugin, inspector::plugin, pictures::plugin));
}
