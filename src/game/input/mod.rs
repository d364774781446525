//! The pointer and the keys, turned into intents.

mod clicks;
mod cursor;
mod hover;
mod keys;
mod selection;

use bevy::prelude::*;
pub use clicks::{Clicked, SceneSurface};
pub use hover::{Hover, HoverTarget, PointerPosition};
pub use selection::{Offer, Selection};

pub fn plugin(app: &mut App) {
    app.add_plugins((hover::plugin, selection::plugin, clicks::plugin, keys::plugin, cursor::plugin));
}
