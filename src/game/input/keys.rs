//! The keyboard. Verbs go by the keys' places, so that they match the panel on any layout.

use bevy::{input::keyboard::Key, prelude::*};

use super::Selection;
use crate::{
    game::{
        menu::MenuAction,
        play::{Control, Intent, Status},
        schedule::{Heed, Menu, Screen},
    },
    storage::Slot,
    story::Verb,
};

/// In the order of `Verb::PANEL`.
const VERB_KEYS: [KeyCode; 9] = {
    use KeyCode::*;
    [KeyQ, KeyW, KeyE, KeyA, KeyS, KeyD, KeyZ, KeyX, KeyC]
};
const SHEET_KEYS: [(&str, Menu); 4] = [("h", Menu::Hints), ("l", Menu::Log), ("t", Menu::Tasks), ("m", Menu::Map)];

pub fn plugin(app: &mut App) {
    let playing = play_keys.run_if(in_state(Screen::Playing).and_then(in_state(Menu::Closed)));
    app.add_systems(RunFixedMainLoop, (playing, menu_keys).chain().in_set(Heed::Input).after(super::clicks::interpret));
}

fn play_keys(
    keys: Res<ButtonInput<KeyCode>>,
    status: Status,
    mut selection: ResMut<Selection>,
    mut intents: MessageWriter<Intent>,
) {
    let verb = VERB_KEYS.iter().zip(Verb::PANEL).find(|(key, _)| keys.just_pressed(**key));
    let is_shortcut = keys.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight]);
    if let Some((_, verb)) = verb.filter(|_| status.control() == Control::Free && !is_shortcut) {
        *selection = Selection { verb: Some(verb), item: None };
    }
    if keys.any_just_pressed([KeyCode::Period, KeyCode::NumpadDecimal, KeyCode::Space]) {
        intents.write(Intent::SkipLine);
    }
    if keys.just_pressed(KeyCode::Escape) {
        intents.write(Intent::SkipScene);
    }
}

fn menu_keys(
    (keys, letters): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<Key>>),
    status: Status,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    mut actions: MessageWriter<MenuAction>,
) {
    let (is_playing, menu) = (*screen == Screen::Playing, **menu);
    let is_typed = |letter: &str| {
        letters.get_just_pressed().any(|key| matches!(key, Key::Character(typed) if typed.eq_ignore_ascii_case(letter)))
    };
    let sheet = SHEET_KEYS.into_iter().find(|(letter, _)| is_playing && is_typed(letter));
    actions.write_batch(sheet.map(|(_, sheet)| MenuAction::Open(if menu == sheet { Menu::Closed } else { sheet })));
    actions.write_batch(keys.get_just_pressed().filter_map(|key| match key {
        KeyCode::Escape if menu != Menu::Closed => Some(MenuAction::Open(Menu::Closed)),
        KeyCode::Escape if *screen == Screen::Credits => Some(MenuAction::ToTitle),
        KeyCode::Escape if is_playing && status.control() != Control::Scene => Some(MenuAction::Open(Menu::Pause)),
        KeyCode::F5 if is_playing => Some(MenuAction::Save(Slot::quick())),
        KeyCode::F9 => Some(MenuAction::QuickLoad),
        _ => None,
    }));
}
