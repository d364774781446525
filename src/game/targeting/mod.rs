//! Targeting by mouse, keys or gamepad: what is pointed at, the sentence that is being built, and the `Intent` that comes of it.

mod backend;
mod clicks;
mod confirm;
mod cursor;
mod focus;
mod highlight;
mod hover;
mod selection;
mod steering;

use bevy::prelude::*;
pub use clicks::ClickSurface;
pub use confirm::DetailChosen;
pub use focus::FocusedThing;
pub use highlight::Highlight;
pub use hover::{Hover, InventoryItem, PointerPosition};
pub use selection::{ClickOutcome, Selection};

pub fn plugin(app: &mut App) {
    app.add_plugins((backend::plugin, hover::plugin, selection::plugin, clicks::plugin));
    app.add_plugins((highlight::plugin, cursor::plugin, focus::plugin, confirm::plugin, steering::plugin));
}
