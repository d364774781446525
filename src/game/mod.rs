//! The Bevy side: a plugin for each folder. `docs/architecture.md` gives their order, and what each does.

pub mod animation;
pub mod audio;
pub mod errands;
pub mod hot_reload;
pub mod input;
pub mod inventory;
pub mod launch;
pub mod loading;
pub mod movement;
pub mod navigation;
pub mod prelude;
pub mod render;
pub mod replay;
pub mod schedule;
pub mod story;
pub mod targeting;
pub mod theme;
pub mod ui;
pub mod verbs;
pub mod workbench;
pub mod world;
