//! Bevy's text input, for words or a number. Enter or a click elsewhere takes what was typed, and Escape drops it.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input_focus::{FocusedInput, InputFocus};
use bevy::prelude::*;
use bevy::text::{EditableText, TextCursorStyle};
use bevy::ui_widgets::SelectAllOnFocus;

use super::layout::{CREAM, NAVY, PLUM, rounded};
use super::text::bold;
use crate::curve::plot::format_number;

/// The number on show. Its owner sets it.
#[derive(Component, PartialEq)]

pub struct NumberField(pub f64);

/// From the moment that a field has the focus until its text is taken or dropped.
#[derive(Component)]
struct Editing;

#[derive(EntityEvent)]
pub struct NumberTyped {
    pub entity: Entity,
    /// The error is the text, which is not a number.
    pub number: Result<f64, String>,
}

pub fn number_field(value: f64, node: Node) -> impl Bundle {
    (NumberField(value), text_field(node))
}

pub fn text_field(node: Node) -> impl Bundle {
    let (selection_color, unfocused_selection_color) = (NAVY, Color::NONE);
    let cursor = TextCursorStyle { color: CREAM, selection_color, unfocused_selection_color, ..default() };
    let text = (bold(15.0), TextColor(CREAM), TextLayout::no_wrap(), cursor);
    (
        EditableText::default(),
        SelectAllOnFocus,
        Pickable::default(),
        Node { padding: UiRect::horizontal(px(5)), ..rounded(5.0, node) },
        BackgroundColor(PLUM),
        text,
    )
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_press).add_observer(end_on_key).add_systems(Update, (take_number, show_number).chain());
}

fn follow_press(
    press: On<Pointer<Press>>,
    fields: Query<(), With<EditableText>>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    if fields.contains(press.original_event_target()) {
        commands.entity(press.original_event_target()).insert(Editing);
    } else if focus.get().is_some_and(|focused| fields.contains(focused)) {
        focus.clear();
    }
}

fn end_on_key(
    key: On<FocusedInput<KeyboardInput>>,
    mut fields: Query<Option<&mut NumberField>, With<EditableText>>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    let Ok(field) = fields.get_mut(key.focused_entity) else { return };
    if key.input.logical_key == Key::Escape {
        commands.entity(key.focused_entity).remove::<Editing>();
        field.into_iter().for_each(|mut field| field.set_changed());
    }
    if matches!(key.input.logical_key, Key::Enter | Key::Escape) {
        focus.clear();
    }
}

fn take_number(
    focus: Res<InputFocus>,
    mut fields: Query<(Entity, &EditableText, &mut NumberField), With<Editing>>,
    mut commands: Commands,
) {
    // The last letters may still be waiting to be applied.
    let finished = fields.iter_mut().filter(|it| focus.get() != Some(it.0) && it.1.pending_edits.is_empty());
    for (entity, text, mut field) in finished {
        let text = text.value().to_string().trim().to_owned();
        commands.entity(entity).remove::<Editing>();
        field.set_changed();
        if !text.is_empty() && text != format_number(field.0) {
            let number = text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
            commands.trigger(NumberTyped { entity, number: number.ok_or(text) });
        }
    }
}

fn show_number(mut fields: Query<(&NumberField, &mut EditableText), (Changed<NumberField>, Without<Editing>)>) {
    for (field, mut text) in &mut fields {
        text.clear();
        text.editor_mut().set_text(&format_number(field.0));
    }
}
