//! The designer's tools: their plain logic, and each of them driven by the pointer and judged by the files it writes.

mod curve_editor;
mod curve_text;
mod geometry_text;
mod live_files;
mod manual;
mod room_editor;
mod story_tools;
mod walk_editor;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use second_wind::game::loading::LoadedStory;
use second_wind::story::Story;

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

/// Into the field that has the focus, with Enter after it.
fn type_in(game: &mut Game, text: &str) {
    text.chars().for_each(|letter| strike(game, KeyCode::Digit0, Key::Character(letter.to_string().into())));
    enter(game);
    game.frames(2);
}

/// Waits until what the editor has saved is in force, and no reload is left to rebuild its lists under the pointer.
fn catch_up(game: &mut Game, project: &Project) {
    let outline = |story: &Story| {
        Vec::from_iter(
            story.rooms.values().map(|room| format!("{:?}", (&room.things, &room.spots, &room.scenery.parts))),
        )
    };
    let (wanted, mut quiet) = (outline(&project.load().0), 0);
    game.wait_for("the saved files", |game| {
        quiet = if game.app.world().is_resource_changed::<LoadedStory>() { 0 } else { quiet + 1 };
        quiet > 20 && outline(game.story()) == wanted
    });
}

#[track_caller]
fn assert_shows(game: &mut Game, part: &str) {
    game.frames(2);
    assert!(game.shows(part), "no \"{part}\" among {:?}", game.texts().iter().map(|it| &it.0).collect::<Vec<_>>());
}
