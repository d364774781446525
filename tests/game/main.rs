//! The tests drive the real plugins and the real binary. None needs a display, a GPU or a sound device.

mod harness;

mod agreement;
mod animation;
mod bounded_trials;
mod breath;
mod checker;
mod commands;
mod curves;
mod errands;
mod folders;
mod fuzzing;
mod gaits;
mod imports;
mod interaction;
mod media;
mod menus;
mod navigation;
mod own_game;
mod painted_art;
mod random_player;
mod random_stories;
mod release;
mod reloading;
mod renaming;
mod saves;
mod scaling;
mod schedule;
mod second_post;
mod staging;
mod stories;
mod svg_exports;
mod trials;
mod walking;
mod workbench;
