//! Music, ambience, voices, breath, footsteps and effects. Nothing ever waits for a sound, so none is needed to play.

mod effects;
mod loops;
mod sources;

use bevy::prelude::*;
pub use effects::OneShot;
pub use loops::Loop;
pub use sources::LoopingSound;

pub fn plugin(app: &mut App) {
    app.add_plugins((sources::plugin, loops::plugin, effects::plugin));
}
