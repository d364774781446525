//! Puts the engine's plugins under the game's: in a window, or with no devices at all.

mod devices;
mod pacing;
mod window;

use std::time::Duration;

use bevy::{asset::AssetMetaCheck, prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};
pub use devices::MissingDevice;
pub use window::windowed;

use super::{
    files::{DataPlugin, Faults},
    play::Saves,
    replay::Replay,
    schedule::Screen,
};
use crate::{
    source::{DataSource, Problems},
    storage::Storage,
};

/// As much game time as Bevy lets one frame take.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const IDLE_PAUSE: Duration = Duration::from_millis(2);

/// The start of any app: the data must be registered before the engine's plugins are added.
pub fn base(data: DataSource, storage: Storage) -> App {
    let mut app = App::new();
    app.insert_resource(Saves(storage)).add_plugins(DataPlugin(data));
    app
}

/// Watches files in release builds too.
pub fn asset_plugin(data: &DataSource) -> AssetPlugin {
    AssetPlugin {
        watch_for_changes_override: Some(*data != DataSource::BuiltIn),
        meta_check: AssetMetaCheck::Never,
        ..default()
    }
}

/// The simulation alone, with time standing still until it is given some.
pub fn headless(data: DataSource, storage: Storage) -> App {
    let assets = asset_plugin(&data);
    let mut app = base(data, storage);
    app.add_plugins((MinimalPlugins, assets, StatesPlugin, super::simulation))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app.finish();
    app.cleanup();
    app
}

/// Runs the app's replay to its end, as fast as it can. Game time passes only within commands.
pub fn run_replay(app: &mut App) -> Result<(), Problems> {
    loop {
        let world = app.world();
        let (replay, is_loading) = (world.resource::<Replay>(), *world.resource::<State<Screen>>() == Screen::Loading);
        if let Some(outcome) = replay.outcome() {
            return Ok(outcome.clone()?);
        } else if is_loading {
            world.resource::<Faults>().all().cloned().collect::<Problems>().or_value(())?;
        }
        let frame = if replay.needs_time() { LONGEST_FRAME } else { Duration::ZERO };
        if is_loading || replay.is_idle() {
            std::thread::sleep(IDLE_PAUSE);
        }
        app.insert_resource(TimeUpdateStrategy::ManualDuration(frame)).update();
    }
}
