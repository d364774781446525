//! Music, ambience, voices, breath, footsteps and effects. Nothing ever waits for a sound, so none is needed to play.

mod effects;
mod loops;
mod output;
mod sources;

use bevy::prelude::*;
pub use effects::OneShot;
pub use loops::Loop;
pub use output::{OpenDevice, SoundDevice, output_plugin};
pub use sources::LoopingSound;

pub fn plugin(app: &mut App) {
    app.add_plugins((sources::plugin, loops::plugin, effects::plugin));
}
