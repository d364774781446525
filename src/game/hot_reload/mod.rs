//! Watches the data folder, puts saved files into force while the game runs, and reports what a save has broken.

mod apply;
mod diagnostics;
mod live_check;

mod survey;
mod translation;
mod watcher;

pub use apply::{PendingAssets, PreviewCurves, StoryReloaded, combine};

use bevy::prelude::*;
pub use diagnostics::{Diagnostics, ProblemsFound, track_reloads};
pub use live_check::{LiveCheck, RequestCheck};

pub use watcher::{DataPlugin, FileChanged};

pub fn plugin(app: &mut App) {
    app.add_plugins((watcher::plugin, diagnostics::plugin, apply::plugin, translation::plugin, live_check::plugin));
}
