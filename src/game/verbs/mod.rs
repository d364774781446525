//! The panel of nine verbs, and the sentence line over it.

mod panel;
mod sentence;
mod words;

use bevy::prelude::*;
pub use panel::VerbPanel;

pub fn plugin(app: &mut App) {
    app.add_plugins((panel::plugin, sentence::plugin));
}
