//! The simulation alone, with time standing still until it is given some.

use std::time::Duration;

use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;

use super::plugins::{asset_plugin, base_app, simulation_plugin};
use crate::game::hot_reload::Diagnostics;
use crate::game::prelude::*;
use crate::game::replay::Replay;
use crate::source::DataSource;
use crate::storage::Storage;

/// As much game time as Bevy lets one frame take.
pub const MAX_FRAME_TIME: Duration = Duration::from_millis(250);
const IDLE_PAUSE: Duration = Duration::from_millis(2);

pub fn headless_app(data: DataSource, storage: Storage) -> App {
    let assets = asset_plugin(&data);
    let mut app = base_app(data, storage);
    app.add_plugins((MinimalPlugins, assets, StatesPlugin, simulation_plugin))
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
            world.resource::<Diagnostics>().all().cloned().collect::<Problems>().or_value(())?;
        }
        let frame = if replay.needs_time() { MAX_FRAME_TIME } else { Duration::ZERO };
        if is_loading || replay.is_idle() {
            std::thread::sleep(IDLE_PAUSE);
        }
        app.insert_resource(TimeUpdateStrategy::ManualDuration(frame)).update();
    }
}
