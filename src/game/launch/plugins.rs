//! The game's own plugins. The engine's are the caller's, so the binary and the tests differ only in those.

use bevy::asset::AssetMetaCheck;
use bevy::prelude::*;

use super::held_picture;
use crate::game::hot_reload::DataPlugin;
use crate::game::story::Saves;
use crate::game::{
    animation, audio, errands, hot_reload, input, inventory, loading, movement, navigation, render, replay, schedule,
    story, targeting, theme, ui, verbs, workbench, world,
};
use crate::source::DataSource;
use crate::storage::Storage;

/// The start of any app: the data must be registered before the engine's plugins are added.
pub fn base_app(data: DataSource, storage: Storage) -> App {
    let mut app = App::new();
    app.insert_resource(Saves(storage)).add_plugins(DataPlugin(data));
    app
}

/// Watches files in release builds too.
pub fn asset_plugin(data: &DataSource) -> AssetPlugin {
    let watch_for_changes_override = Some(*data != DataSource::BuiltIn);
    AssetPlugin { watch_for_changes_override, meta_check: AssetMetaCheck::Never, ..default() }
}

/// The game without pictures, sound or a pointer: all that a headless replay needs.
pub fn simulation_plugin(app: &mut App) {
    app.add_plugins((schedule::plugin, loading::plugin, hot_reload::plugin, world::plugin));
    app.add_plugins((navigation::plugin, movement::plugin, errands::plugin, story::plugin, replay::plugin));
}

/// What the player sees, hears and clicks. It goes on top of [`simulation_plugin`].
pub fn presentation_plugin(app: &mut App) {
    app.add_plugins((input::plugin, render::plugin, animation::plugin, targeting::plugin, theme::plugin))
        .add_plugins((verbs::plugin, inventory::plugin, ui::plugin, audio::plugin, workbench::plugin))
        .add_plugins(held_picture::plugin);
}
