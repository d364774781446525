//! Gives a control the next key that is pressed.

use bevy::input::keyboard::{Key, KeyboardInput};

use super::actions::InputAction;
use super::bindings::{Binding, CONTROL_KEYS, CONTROLS, Control};
use super::keyboard::{KeyPresses, types};
use crate::game::prelude::*;
use crate::game::story::{ChangeSettings, Preferences};
use crate::storage::{ChosenKey, Settings};

/// Present while this control waits for its new key.
#[derive(Resource, Clone, Copy)]
pub struct AwaitedKey(pub Control);

fn answers(control: &Control, settings: &Settings, press: &KeyboardInput) -> bool {
    match (control.chosen(settings), control.binding) {
        (Some(chosen), _) => chosen.code == format!("{:?}", press.key_code),
        (_, Binding::Keys(codes)) => codes.contains(&press.key_code),
        (_, Binding::Letter(letter)) => types(press, letter),
        _ => false,
    }
}

/// A control that had the key takes the old one in exchange, so that none is ever left without.
pub(super) fn take_key(
    (awaited, preferences, mut presses): (Res<AwaitedKey>, Res<Preferences>, ResMut<KeyPresses>),
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let Some(press) = std::mem::take(&mut presses.0).pop() else { return };
    commands.remove_resource::<AwaitedKey>();
    let is_in_play = |control: &&Control| !matches!(control.action, InputAction::Edit(_));
    let holder = CONTROLS.iter().filter(is_in_play).find(|control| answers(control, &preferences, &press));
    if holder.is_some_and(|holder| holder.id.is_none()) || CONTROL_KEYS.contains(&press.key_code) {
        notices.write_batch((press.key_code != KeyCode::Escape).then(|| Notice(UiText::ReservedKey.into())));
        return;
    }
    let letter = if let Key::Character(letter) = &press.logical_key { Some(letter.to_uppercase()) } else { None };
    let (new, mut settings) = (ChosenKey { code: format!("{:?}", press.key_code), letter }, preferences.0.clone());
    let changes = [(holder.and_then(|holder| holder.id), awaited.0.key(&preferences)), (awaited.0.id, new)];
    settings.keys.extend(changes.into_iter().filter_map(|(id, key)| Some((id?.to_owned(), key))));
    commands.trigger(ChangeSettings(settings));
}
