//! The title, the credits, and the sheets that lie over the game.

mod actions;
mod credits;
mod journal;
mod map;
mod saves;
mod settings;
mod sheet;
mod title;
mod widgets;

pub use actions::MenuAction;
use bevy::prelude::*;
pub use journal::DialogueLog;
pub use widgets::text_button;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        widgets::plugin,
        actions::plugin,
        sheet::plugin,
        title::plugin,
        credits::plugin,
        journal::plugin,
        settings::plugin,
    ));
}
