//! Walk speed from the response curves, and the walk itself. Every actor goes through the same systems.

mod speed;
mod walk;

use bevy::app::RunFixedMainLoopSystems;
use speed::*;
use walk::{advance, interpolate_positions, remember_positions, teleport, turn};

use crate::game::prelude::*;

pub fn plugin(app: &mut App) {
    // `motion::Walker` takes these steps in the same order, so that the checker agrees with the game to the tick.
    let speed = (select_gaits, feel_slopes, limit_speed_by_stamina, accelerate, spend_stamina, labour).chain();
    let tick = (speed, remember_positions, turn, advance);
    app.add_observer(teleport)
        .add_observer(halt)
        .add_observer(stop_off_stage)
        .add_systems(FixedUpdate, tick.chain().in_set(SimulationSystems::Movement))
        .add_systems(RunFixedMainLoop, interpolate_positions.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
}
