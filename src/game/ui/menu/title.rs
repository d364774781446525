//! The title screen.

use super::actions::MenuAction;
use super::page::menu_button;
use crate::game::story::Saves;
use crate::game::theme::prelude::*;
use crate::storage::Slot;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn_title);
}

fn spawn_title(art: Res<InterfaceArt>, saves: Res<Saves>, mut commands: Commands) {
    let has_autosave = saves.path_of(&Slot::auto()).exists();
    let choices = [
        saves.saves().into_iter().next().map(|(latest, _)| ("Continue", MenuAction::Load(latest))),
        Some(("New game", if has_autosave { MenuAction::Open(Menu::ConfirmNewGame) } else { MenuAction::NewGame })),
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
