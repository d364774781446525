//! The designer's tools, over the running game. `docs/designer.md` is their manual.

mod curves;
mod floor;
mod panel;

mod story;

use bevy::prelude::*;
pub use curves::CurveEditor;

pub fn plugin(app: &mut App) {
    app.add_plugins((panel::plugin, curves::plugin, floor::plugin, story::plugin));
}
