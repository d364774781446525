//! Puts the engine's plugins under the game's: in a window, or with no devices at all.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod devices;
mod graphics;
mod headless;
mod held_picture;
mod pacing;
mod plugins;
mod window;

pub use headless::{headless_app, run_replay};
pub use plugins::{asset_plugin, base_app, presentation_plugin, simulation_plugin};
pub use window::windowed_app;
