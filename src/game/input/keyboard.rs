//! Reads the keys.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input_focus::{InputFocus, InputFocusSystems};
use bevy::text::EditableText;

use super::bindings::{Binding, CONTROL_KEYS, CONTROLS, SHIFT_KEYS};
use super::state::{Device, Reports};
use crate::game::prelude::*;
use crate::game::story::Preferences;

/// While any entity has this, only the workbench's own keys work.
#[derive(Component, Default)]
pub struct CapturesKeys;

/// Whether this frame's keys went to a text field.
#[derive(Resource, Default)]
pub(super) struct IsTyping(bool);

/// This frame's, so that a key which goes down and up within one slow frame still counts.
#[derive(Resource, Default)]
pub(super) struct KeyPresses(pub Vec<KeyboardInput>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IsTyping>()
        .init_resource::<KeyPresses>()
        .add_systems(PreUpdate, note_typing.before(InputFocusSystems::Dispatch));
}

fn note_typing(focus: Res<InputFocus>, fields: Query<(), With<EditableText>>, mut is_typing: ResMut<IsTyping>) {
    is_typing.0 = focus.get().is_some_and(|focused| fields.contains(focused));
}

pub(super) fn gather_presses(mut events: MessageReader<KeyboardInput>, mut presses: ResMut<KeyPresses>) {
    presses.0 = events.read().filter(|event| event.state.is_pressed() && !event.repeat).cloned().collect();
}

/// On a layout without Latin letters, the key in the letter's usual place stands for it.
pub(super) fn types(press: &KeyboardInput, letter: &str) -> bool {
    match &press.logical_key {
        Key::Character(typed) if typed.is_ascii() => typed.eq_ignore_ascii_case(letter),
        _ if letter == "." => press.key_code == KeyCode::Period,
        _ => format!("{:?}", press.key_code).eq_ignore_ascii_case(&format!("Key{letter}")),
    }
}

pub(super) fn read_keys(
    (keys, presses, preferences): (Res<ButtonInput<KeyCode>>, Res<KeyPresses>, Res<Preferences>),
    (is_typing, captures): (Res<IsTyping>, Query<(), With<CapturesKeys>>),
    mut reports: ResMut<Reports>,
) {
    let with_control = keys.any_pressed(CONTROL_KEYS) || keys.any_just_released(CONTROL_KEYS);
    let with_shift = keys.any_pressed(SHIFT_KEYS) || keys.any_just_released(SHIFT_KEYS);
    let is_typed = |letter| presses.0.iter().any(|press| types(press, letter));
    let by_place = |is_it: &dyn Fn(&KeyCode) -> bool| {
        (presses.0.iter().any(|press| is_it(&press.key_code)) && !with_control, keys.get_pressed().any(is_it))
    };
    for control in
        CONTROLS.iter().filter(|control| !is_typing.0 && (captures.is_empty() || control.action.is_for_tools()))
    {
        let (is_struck, is_down) = match (control.chosen(&preferences), control.binding) {
            (Some(chosen), _) => by_place(&|code| format!("{code:?}") == chosen.code),
            (_, Binding::Keys(codes)) => by_place(&|code| codes.contains(code)),
            (_, Binding::Letter(letter)) => (is_typed(letter) && !with_control, false),
            (_, Binding::Control(letter)) => (is_typed(letter) && with_control && !with_shift, false),
            (_, Binding::ControlShift(letter)) => (is_typed(letter) && with_control && with_shift, false),
        };
        reports.down.extend((is_down || is_struck).then_some(control.action));
        reports.struck.extend(is_struck.then_some(control.action));
        if is_struck && control.action.replaces_pointer() {
            reports.device = Some(Device::Keyboard);
        }
    }
}
