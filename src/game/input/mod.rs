//! Turns keys into named actions. Buttons on the screen trigger the same actions.

mod bindings;

use bevy::input::keyboard::Key;
use bevy::input_focus::{InputFocus, InputFocusSystems};
use bevy::text::EditableText;
pub use bindings::{BINDINGS, EditAction, InputAction, Tool};
use bindings::{Binding, CONTROL_KEYS, SHIFT_KEYS};

use crate::game::prelude::*;

/// The actions whose keys are down.
#[derive(Resource, Default, Deref, PartialEq)]
pub struct HeldActions(Vec<InputAction>);

/// While any entity has this, only the workbench's own keys work.
#[derive(Component, Default)]
pub struct CapturesKeys;

/// Whether this frame's keys went to a text field.
#[derive(Resource, Default)]
struct IsTyping(bool);

pub fn plugin(app: &mut App) {
    app.init_resource::<HeldActions>()
        .init_resource::<IsTyping>()
        .add_systems(PreUpdate, note_typing.before(InputFocusSystems::Dispatch))
        .add_systems(ReadInput, read_keys.in_set(InputSystems::Keys));
}

fn note_typing(focus: Res<InputFocus>, fields: Query<(), With<EditableText>>, mut is_typing: ResMut<IsTyping>) {
    is_typing.0 = focus.get().is_some_and(|focused| fields.contains(focused));
}

/// A key that goes down and up within one slow frame still counts.
fn read_keys(
    (keys, letters, is_typing): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<Key>>, Res<IsTyping>),
    captures: Query<(), With<CapturesKeys>>,
    mut held: ResMut<HeldActions>,
    mut commands: Commands,
) {
    let with_control = keys.any_pressed(CONTROL_KEYS) || keys.any_just_released(CONTROL_KEYS);
    let with_shift = keys.any_pressed(SHIFT_KEYS) || keys.any_just_released(SHIFT_KEYS);
    let is_typed = |letter: &str| {
        letters.get_just_pressed().any(|key| matches!(key, Key::Character(typed) if typed.eq_ignore_ascii_case(letter)))
    };
    let is_live = |(action, _): &(InputAction, Binding)| !is_typing.0 && (captures.is_empty() || action.is_for_tools());
    let mut down = Vec::new();
    for (action, binding) in BINDINGS.into_iter().filter(is_live) {
        let (is_struck, is_down) = match binding {
            Binding::Keys(codes) => {
                (keys.any_just_pressed(codes.to_vec()) && !with_control, keys.any_pressed(codes.to_vec()))
            }
            Binding::Letter(letter) => (is_typed(letter) && !with_control, false),
            Binding::Control(letter) => (is_typed(letter) && with_control && !with_shift, false),
            Binding::ControlShift(letter) => (is_typed(letter) && with_control && with_shift, false),
        };
        down.extend((is_down || is_struck).then_some(action));
        if is_struck {
            commands.trigger(action);
        }
    }
    held.set_if_neq(HeldActions(down));
}
