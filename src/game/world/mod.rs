//! The entities, and the components, state and events that the other plugins share.

mod actor;
mod hotspot;
mod room;
mod staging;
mod state;
mod toggle;
mod trial;

pub use actor::*;
use bevy::prelude::*;
pub use hotspot::*;
pub use room::*;
pub use staging::*;
pub use state::*;
pub use toggle::*;
pub use trial::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, actor::plugin, room::plugin, hotspot::plugin, staging::plugin));
}
