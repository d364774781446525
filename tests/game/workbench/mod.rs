//! The designer's tools: their plain logic, and each of them driven by the pointer and judged by the files it writes.

mod curve_editor;
mod curve_text;
mod geometry_text;
mod live_files;
mod manual;
mod story_tools;
mod walk_editor;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::harness::{Game, Project};

fn opened(project: &Project, tool: KeyCode) -> Game {
    let mut game = Game::playing(project);
    game.key(tool);
    game.frames(2);
    game
}

fn drag(game: &mut Game, from: impl Into<Vec2>, to: impl Into<Vec2>) {
    let (from, to) = (from.into(), to.into());
    game.point(from);
    game.button(MouseButton::Left, ButtonState::Pressed);
    game.point(from.midpoint(to));
    game.point(to);
    game.button(MouseButton::Left, ButtonState::Released);
    game.frames(2);
}

fn shortcut(game: &mut Game, key: KeyCode) {
    game.key_event(KeyCode::ControlLeft, ButtonState::Pressed);
    game.key(key);
    game.key_event(KeyCode::ControlLeft, ButtonState::Released);
}

fn shifted_shortcut(game: &mut Game, key: KeyCode) {
    game.key_event(KeyCode::ShiftLeft, ButtonState::Pressed);
    shortcut(game, key);
    game.key_event(KeyCode::ShiftLeft, ButtonState::Released);
}

/// Presses a key that the tools know by its meaning, not by its place.
fn strike(game: &mut Game, key_code: KeyCode, logical_key: Key) {
    for state in [ButtonState::Pressed, ButtonState::Released] {
        let (logical_key, window) = (logical_key.clone(), Entity::PLACEHOLDER);
        let text = if let Key::Character(letter) = &logical_key { Some(letter.clone()) } else { None };
        game.app.world_mut().write_message(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
        game.frames(1);
    }
}

fn enter(game: &mut Game) {
    strike(game, KeyCode::Enter, Key::Enter);
}

#[track_caller]
fn assert_shows(game: &mut Game, part: &str) {
    game.frames(2);
    assert!(game.shows(part), "no \"{part}\" among {:?}", game.texts().iter().map(|it| &it.0).collect::<Vec<_>>());
}
