//! The title, the credits, and the menu pages that lie over the game.

mod actions;
mod controls;
mod credits;
mod hints;
mod journal;
mod map;
mod new_game;
mod page;
mod pause;
mod saves;
mod settings;
mod title;

pub use actions::MenuAction;
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((actions::plugin, page::plugin, title::plugin, credits::plugin, pause::plugin));
    app.add_plugins((
        saves::plugin,
        settings::plugin,
        hints::plugin,
        journal::plugin,
        map::plugin,
        controls::plugin,
        new_game::plugin,
    ));
}
