//! The title screen.

use bevy::prelude::*;

use super::{MenuAction, text_button};
use crate::game::{
    hud::style::*,
    play::Saves,
    schedule::{Menu, Screen},
    view::{Fonts, InterfaceArt, Need, Painting},
};
use crate::storage::Slot;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn);
}

fn spawn(art: Res<InterfaceArt>, fonts: Res<Fonts>, saves: Res<Saves>, mut commands: Commands) {
    let latest = saves.saves().into_iter().next().map(|(slot, _)| slot);
    let new_game = if saves.path_of(&Slot::auto()).exists() {
        MenuAction::Open(Menu::ConfirmNewGame)
    } else {
        MenuAction::NewGame
    };
    let choices = [
        latest.map(|slot| ("Continue", MenuAction::Load(slot))),
        Some(("New game", new_game)),
        Some(("Load", MenuAction::Open(Menu::Load))),
        Some(("Settings", MenuAction::Open(Menu::Settings))),
        Some(("Quit", MenuAction::Quit)),
    ];
    let screen = (
        whole_canvas(),
        Painting::of(&art.title).in_node(),
        Need::First,
        Pickable::default(),
        Tier::Screen.z(),
        DespawnOnExit(Screen::Title),
    );
    commands.spawn(screen).with_children(|screen| {
        for (row, choice) in choices.into_iter().enumerate() {
            let node = Node { align_items: AlignItems::Center, ..at(120.0, 350.0 + 58.0 * row as f32, 280.0, 56.0) };
            choice
                .map(|(text, action)| screen.spawn((node, text_button(text, fonts.bold(40.0), [CREAM, GOLD], action))));
        }
    });
}
