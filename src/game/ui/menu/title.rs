//! The title screen.

use super::actions::MenuAction;
use super::new_game::begin_or_ask;
use super::page::menu_button;
use crate::game::story::Saves;
use crate::game::theme::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn_title);
}

fn spawn_title(art: Res<InterfaceArt>, (saves, stories): (Res<Saves>, Res<LoadedStories>), mut commands: Commands) {
    let new_game = if let [only] = &stories[..] { begin_or_ask(&saves, only) } else { MenuAction::Open(Menu::NewGame) };
    let choices = [
        saves.saves().into_iter().next().map(|(latest, _)| ("Continue", MenuAction::Load(latest))),
        Some(("New game", new_game)),
        Some(("Load", MenuAction::Open(Menu::Load))),
        Some(("Settings", MenuAction::Open(Menu::Settings))),
        Some(("Quit", MenuAction::Quit)),
    ];
    let picture = (RasterRequest::of(&art.title).in_node(), RasterPriority::Urgent);
    let mut screen = commands.spawn((whole_canvas(), picture, UiLayer::Screen.z(), DespawnOnExit(Screen::Title)));
    for (index, (text, action)) in choices.into_iter().enumerate().filter_map(|(index, choice)| Some((index, choice?)))
    {
        let node = row(node_at(120.0, 350.0 + 58.0 * index as f32, 280.0, 56.0));
        screen.with_child((node, menu_button(text, 40.0, ButtonStyle::ON_PICTURE, action)));
    }
}
