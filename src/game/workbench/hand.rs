//! The pointer and the keys, as the tools see them.

use std::collections::VecDeque;

use bevy::{
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::{MouseScrollUnit, MouseWheel},
    },
    picking::pointer::{PointerAction, PointerInput},
    prelude::*,
};

use super::{Desk, Tool};
use crate::game::{
    schedule::{Menu, Screen},
    view::Canvas,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Undo,
    Save,
    Enter,
    Escape,
    Delete,
    Backspace,
    Letter(char),
}

#[derive(Default)]
pub struct Hand {
    /// On the canvas.
    pub at: Vec2,
    /// The button that went down in this frame.
    pub press: Option<PointerButton>,
    pub is_down: bool,
    pub holds_shift: bool,
    /// Towards the end of a list.
    pub wheel_rows: isize,
    pub strokes: Vec<Stroke>,
    wheel_left_over: f32,
    /// A frame takes one press or release, so that even a slow one sees each at its own place.
    waiting: VecDeque<(Vec2, PointerAction)>,
}

impl Hand {
    pub fn clicks(&self) -> bool {
        self.press == Some(PointerButton::Primary)
    }

    pub fn right_clicks(&self) -> bool {
        self.press == Some(PointerButton::Secondary)
    }

    pub fn strikes(&self, stroke: Stroke) -> bool {
        self.strokes.contains(&stroke)
    }

    fn advance(&mut self) {
        self.press = None;
        while let Some((at, action)) = self.waiting.pop_front() {
            self.at = at;
            match action {
                PointerAction::Press(button) => {
                    self.is_down |= button == PointerButton::Primary;
                    self.press = Some(button);
                    return;
                }
                PointerAction::Release(PointerButton::Primary) | PointerAction::Cancel => {
                    self.is_down = false;
                    return;
                }
                _ => {}
            }
        }
    }

    fn turn_wheel(&mut self, rows: f32) {
        self.wheel_rows = (self.wheel_left_over + rows) as isize;
        self.wheel_left_over = (self.wheel_left_over + rows).fract();
    }
}

fn stroke_of(key: &Key, with_control: bool) -> Option<Stroke> {
    match key {
        Key::Character(letter) if with_control && letter.eq_ignore_ascii_case("z") => Some(Stroke::Undo),
        Key::Character(letter) if with_control && letter.eq_ignore_ascii_case("s") => Some(Stroke::Save),
        Key::Character(letter) => letter.chars().next().map(Stroke::Letter),
        Key::Enter => Some(Stroke::Enter),
        Key::Escape => Some(Stroke::Escape),
        Key::Delete => Some(Stroke::Delete),
        Key::Backspace => Some(Stroke::Backspace),
        _ => None,
    }
}

pub fn listen(
    (mut pointer, mut wheel): (MessageReader<PointerInput>, MessageReader<MouseWheel>),
    mut keyboard: MessageReader<KeyboardInput>,
    (mut keys, mut letters): (ResMut<ButtonInput<KeyCode>>, ResMut<ButtonInput<Key>>),
    (screen, menu, canvas): (Res<State<Screen>>, Res<State<Menu>>, Res<Canvas>),
    mut desk: ResMut<Desk>,
) {
    use KeyCode::*;
    const PIXELS_PER_ROW: f32 = 20.0;
    let is_live = *screen == Screen::Playing && *menu == Menu::Closed;
    if let Some(tool) = Tool::ALL.into_iter().find(|tool| is_live && keys.just_pressed(tool.key())) {
        desk.toggle(tool);
    }
    let is_heeded = is_live && desk.tool.is_some();
    // A quick shortcut can be over within one frame.
    let is_held = |either: &[KeyCode]| either.iter().any(|&key| keys.pressed(key) || keys.just_released(key));
    let with_control = is_held(&[ControlLeft, ControlRight, SuperLeft, SuperRight]);
    let in_rows = |turn: &MouseWheel| -turn.y / if turn.unit == MouseScrollUnit::Line { 1.0 } else { PIXELS_PER_ROW };

    let hand = &mut desk.hand;
    hand.holds_shift = is_held(&[ShiftLeft, ShiftRight]);
    hand.waiting.extend(pointer.read().map(|input| (canvas.locate(input.location.position), input.action)));
    hand.advance();
    while !is_heeded && (hand.press.is_some() || !hand.waiting.is_empty()) {
        hand.advance();
    }
    hand.turn_wheel(wheel.read().filter(|_| is_heeded).map(in_rows).sum());
    let struck = keyboard.read().filter(|input| is_heeded && input.state.is_pressed());
    hand.strokes = struck.filter_map(|input| stroke_of(&input.logical_key, with_control)).collect();
    if std::mem::take(&mut desk.wants_keys) && is_heeded
        || desk.hand.strikes(Stroke::Undo)
        || desk.hand.strikes(Stroke::Save)
    {
        keys.clear();
        letters.clear();
    }
}
