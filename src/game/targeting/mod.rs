//! Mouse targeting: what the pointer is over, the sentence that is being built, and the `Intent` that a click makes.

mod backend;
mod clicks;
mod cursor;
mod highlight;
mod hover;
mod selection;

use bevy::prelude::*;
pub use clicks::ClickSurface;
pub use highlight::Highlight;
pub use hover::{Hover, InventoryItem, PointerPosition};
pub use selection::{ClickOutcome, Selection};

pub fn plugin(app: &mut App) {
    app.add_plugins((backend::plugin, hover::plugin, selection::plugin, clicks::plugin));
    app.add_plugins((highlight::plugin, cursor::plugin));
}
