//! The designer's tools, over the running game. `docs/designer.md` is their manual.

mod curves;
mod panel;
mod room;

mod story;

use bevy::prelude::*;
pub use curves::CurveEditor;

pub fn plugin(app: &mut App) {
    app.add_plugins((panel::plugin, curves::plugin, room::plugin, story::plugin));
}
