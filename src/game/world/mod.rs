//! The entities, and the components, state and events that the other plugins share.

mod actor;
mod hotspot;
mod room;
mod state;
mod toggle;

pub use actor::*;
use bevy::prelude::*;
pub use hotspot::*;
pub use room::*;
pub use state::*;
pub use toggle::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, actor::plugin, room::plugin, hotspot::plugin));
}
