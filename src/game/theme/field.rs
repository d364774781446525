//! Bevy's text input, for words or a number. Enter or a click elsewhere takes what was typed, and Escape drops it.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input_focus::{FocusCause, FocusedInput, InputFocus};
use bevy::prelude::*;
use bevy::text::{EditableText, TextCursorStyle};
use bevy::ui_widgets::SelectAllOnFocus;

use super::layout::{CREAM, NAVY, PLUM, rounded};
use super::text::bold;
use crate::curve::plot::format_number;
use crate::game::schedule::PresentationSystems;

/// The number on show. Its owner sets it.
#[derive(Component, PartialEq)]

pub struct NumberField(pub f64);

/// The words on show. Its owner sets them.
#[derive(Component, PartialEq)]
pub struct WordField(pub String);

/// From the moment that a field has the focus until its text is taken or dropped. Inserting it gives the focus.
#[derive(Component, Default)]
pub struct Editing;

#[derive(EntityEvent)]
pub struct WordsTyped {
    pub entity: Entity,
    pub words: String,
}

#[derive(EntityEvent)]
pub struct NumberTyped {
    pub entity: Entity,
    /// The error is the text, which is not a number.
    pub number: Result<f64, String>,
}

pub fn number_field(value: f64, node: Node) -> impl Bundle {
    (NumberField(value), word_field(format_number(value), node))
}

pub fn word_field(words: String, node: Node) -> impl Bundle {
    (editable(&words, node), WordField(words))
}

pub fn text_field(node: Node) -> impl Bundle {
    editable("", node)
}

fn editable(words: &str, node: Node) -> impl Bundle + use<> {
    let (selection_color, unfocused_selection_color) = (NAVY, Color::NONE);
    let cursor = TextCursorStyle { color: CREAM, selection_color, unfocused_selection_color, ..default() };
    let text = (bold(15.0), TextColor(CREAM), TextLayout::no_wrap(), cursor);
    (
        EditableText::new(words),
        SelectAllOnFocus,
        Pickable::default(),
        Node { padding: UiRect::horizontal(px(5)), ..rounded(5.0, node) },
        BackgroundColor(PLUM),
        text,
    )
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_press)
        .add_observer(|edit: On<Add, Editing>, mut focus: ResMut<InputFocus>| {
            focus.set(edit.entity, FocusCause::Navigated)
        })
        .add_observer(end_on_key)
        .add_observer(take_number)
        .add_systems(Update, (take_words, write_numbers, show_words).chain().before(PresentationSystems::Workbench));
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
    mut fields: Query<Option<&mut WordField>, With<EditableText>>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    let Some(field) = fields.get_mut(key.focused_entity).ok().filter(|_| key.input.state.is_pressed()) else { return };
    if key.input.logical_key == Key::Escape {
        commands.entity(key.focused_entity).remove::<Editing>();
        field.into_iter().for_each(|mut field| field.set_changed());
    }
    if matches!(key.input.logical_key, Key::Enter | Key::Escape) {
        focus.clear();
    }
}

fn take_words(
    focus: Res<InputFocus>,
    mut fields: Query<(Entity, &EditableText, &mut WordField), With<Editing>>,
    mut commands: Commands,
) {
    // The last letters may still be waiting to be applied.
    let finished = fields.iter_mut().filter(|it| focus.get() != Some(it.0) && it.1.pending_edits.is_empty());
    for (entity, text, mut field) in finished {
        let words = text.value().to_string().trim().to_owned();
        commands.entity(entity).remove::<Editing>();
        field.set_changed();
        if !words.is_empty() && words != field.0 {
            commands.trigger(WordsTyped { entity, words });
        }
    }
}

fn take_number(typed: On<WordsTyped>, fields: Query<(), With<NumberField>>, mut commands: Commands) {
    if fields.contains(typed.entity) {
        let number = typed.words.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
        commands.trigger(NumberTyped { entity: typed.entity, number: number.ok_or_else(|| typed.words.clone()) });
    }
}

fn write_numbers(mut fields: Query<(&NumberField, &mut WordField), Changed<NumberField>>) {
    fields.iter_mut().for_each(|(number, mut words)| words.0 = format_number(number.0));
}

fn show_words(mut fields: Query<(&WordField, &mut EditableText), (Changed<WordField>, Without<Editing>)>) {
    for (field, mut text) in &mut fields {
        text.clear();
        text.editor_mut().set_text(&field.0);
    }
}
