//! Turns keys and a gamepad into named actions. Buttons on the screen trigger the same actions.

mod actions;
mod bindings;
mod gamepad;
mod keyboard;
mod prompts;
mod rebinding;
mod state;

pub use actions::{EditAction, InputAction, Step, Tool};
pub use bindings::{BUTTONS, CONTROLS, Control};
pub use keyboard::CapturesKeys;
pub use prompts::{CurrentPrompts, button_name, key_name};
pub use rebinding::AwaitedKey;
pub use state::{Device, HeldActions, PanelFocus, Steering, UiFocus};

use crate::game::prelude::*;

pub fn plugin(app: &mut App) {
    let keys =
        (keyboard::gather_presses, rebinding::take_key.run_if(resource_exists::<AwaitedKey>), keyboard::read_keys);
    let systems = (keys.chain(), gamepad::read_gamepads, gamepad::pause_when_unplugged, state::publish).chain();
    app.add_plugins((state::plugin, keyboard::plugin, prompts::plugin))
        .add_systems(ReadInput, systems.in_set(InputSystems::Keys));
}
