//! What each control is called, on the device that is in use.

use super::actions::InputAction;
use super::bindings::{BUTTONS, CONTROLS, Control};
use super::state::Device;
use crate::game::prelude::*;
use crate::game::story::Preferences;
use crate::storage::ChosenKey;
use crate::text::Prompts;

#[derive(Resource, Default, Deref, PartialEq)]
pub struct CurrentPrompts(Prompts);

pub(super) fn plugin(app: &mut App) {
    let is_outdated = resource_changed::<Device>.or_eager(resource_changed::<Preferences>);
    app.init_resource::<CurrentPrompts>()
        .add_systems(Update, name_controls.run_if(is_outdated).before(PresentationSystems::Hover));
}

pub fn key_name(ChosenKey { code, letter }: &ChosenKey) -> Wording {
    match code.as_str() {
        "ArrowUp" => UiText::KeyUp.into(),
        "ArrowDown" => UiText::KeyDown.into(),
        "ArrowLeft" => UiText::KeyLeft.into(),
        "ArrowRight" => UiText::KeyRight.into(),
        "Enter" => UiText::KeyEnter.into(),
        "Space" => UiText::KeySpace.into(),
        "Escape" => UiText::KeyEscape.into(),
        "ShiftLeft" | "ShiftRight" => UiText::KeyShift.into(),
        code => {
            format!("{:.20}", letter.as_deref().unwrap_or(code.trim_start_matches("Key").trim_start_matches("Digit")))
                .into()
        }
    }
}

pub fn button_name(action: InputAction) -> Option<Wording> {
    BUTTONS.iter().find(|(own, ..)| *own == action).map(|&(.., name)| name.into())
}

fn name_controls((device, preferences): (Res<Device>, Res<Preferences>), mut prompts: ResMut<CurrentPrompts>) {
    let name = |control: &Control| {
        button_name(control.action)
            .filter(|_| *device == Device::Gamepad)
            .unwrap_or_else(|| key_name(&control.key(&preferences)))
    };
    let id = |control: &Control| control.id.or((control.action == InputAction::Back).then_some("back"));
    let moves = || CONTROLS.iter().filter(|control| matches!(control.action, InputAction::Move(_)));
    let steer = if *device == Device::Gamepad {
        UiText::Stick.into()
    } else if moves().all(|control| control.chosen(&preferences).is_none()) {
        UiText::ArrowKeys.into()
    } else {
        Vec::from_iter(moves().map(|control| name(control).in_words(&default(), &default()))).join(" ").into()
    };
    let names =
        CONTROLS.iter().filter_map(|control| Some((id(control)?, name(control)))).chain([("steer", steer)]).collect();
    prompts.set_if_neq(CurrentPrompts(Prompts { is_steering: *device != Device::Pointer, names }));
}
