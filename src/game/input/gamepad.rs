//! Reads every gamepad that is plugged in.

use bevy::input::gamepad::GamepadConnectionEvent;

use super::actions::InputAction;
use super::bindings::BUTTONS;
use super::state::{Device, Reports};
use crate::game::prelude::*;

pub(super) fn read_gamepads(
    (gamepads, tuning): (Query<&Gamepad>, Res<LoadedTuning>),
    (mut reports, mut last_way): (ResMut<Reports>, Local<Option<Direction>>),
) {
    let struck_before = reports.struck.len();
    for (action, button, _) in BUTTONS {
        let is_struck = gamepads.iter().any(|gamepad| gamepad.just_pressed(button));
        reports.down.extend((is_struck || gamepads.iter().any(|gamepad| gamepad.pressed(button))).then_some(action));
        reports.struck.extend(is_struck.then_some(action));
    }
    let sticks = gamepads.iter().map(|gamepad| gamepad.left_stick() * Vec2::new(1.0, -1.0));
    let stick = sticks.into_iter().find(|stick| f64::from(stick.length()) > tuning.staging.stick_dead_zone);
    // In a menu, each push of the stick is one step.
    let way = stick.map(|stick| Direction::towards(stick.as_dvec2()));
    let is_new = std::mem::replace(&mut *last_way, way).is_none();
    reports.struck.extend(way.filter(|_| is_new).map(InputAction::Move));
    reports.stick = stick.unwrap_or_default();
    if reports.struck.len() > struck_before {
        reports.device = Some(Device::Gamepad);
    }
}

/// So that a flat battery does not lose a race.
pub(super) fn pause_when_unplugged(
    mut connections: MessageReader<GamepadConnectionEvent>,
    (device, menu): (Res<Device>, Res<State<Menu>>),
    (mut reports, mut notices): (ResMut<Reports>, MessageWriter<Notice>),
) {
    if connections.read().filter(|connection| connection.disconnected()).count() > 0 && *device == Device::Gamepad {
        reports.device = Some(Device::Keyboard);
        reports.struck.extend((*menu == Menu::Closed).then_some(InputAction::ToggleMenu(Menu::Pause)));
        notices.write(Notice(UiText::GamepadGone.into()));
    }
}
