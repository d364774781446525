//! The pause page, the question before a new game, and the panel's buttons that open pages.

use super::actions::MenuAction;
use super::page::{EmptyPage, FillPage, menu_button, remark};
use crate::game::theme::prelude::*;
use crate::game::verbs::VerbPanel;

const HELP: &str = "Click to walk, double click to run, right click to do the obvious thing.\n\
                    Hold Tab to see what there is. H hints, T to do, M map, L log.\n\
                    F5 saves and F9 loads. A click skips a line, Esc a scene.";

pub fn plugin(app: &mut App) {
    let pages = (write_pause.run_if(in_state(Menu::Pause)), write_question.run_if(in_state(Menu::ConfirmNewGame)));
    app.add_observer(spawn_panel_buttons).add_systems(Update, pages.in_set(FillPage));
}

fn spawn_panel_buttons(panel: On<Add, VerbPanel>, mut commands: Commands) {
    let left = [(18.0, "Menu", Menu::Pause), (108.0, "To do", Menu::Tasks), (198.0, "Hints", Menu::Hints)];
    for (x, name, page) in left.into_iter().chain([(1090.0, "Map", Menu::Map), (1180.0, "Log", Menu::Log)]) {
        let button = menu_button(name, 19.0, ButtonStyle::plain(INK, CREAM, GOLD), MenuAction::Open(page));
        commands.spawn((rounded(7.0, centred(node_at(x, 8.0, 82.0, 27.0))), button, ChildOf(panel.entity)));
    }
}

fn large_button(text: &str, action: MenuAction) -> impl Bundle + use<> {
    (padded(24.0, 7.0), menu_button(text, 32.0, ButtonStyle::ON_PAPER, action))
}

fn write_pause(page: EmptyPage, mut commands: Commands) {
    commands.entity(*page).insert(children![
        large_button("Carry on", MenuAction::Open(Menu::Closed)),
        large_button("Save", MenuAction::Open(Menu::Save)),
        large_button("Load", MenuAction::Open(Menu::Load)),
        large_button("Settings", MenuAction::Open(Menu::Settings)),
        large_button("To the title", MenuAction::ToTitle),
        large_button("Quit", MenuAction::Quit),
        remark(HELP),
    ]);
}

fn write_question(page: EmptyPage, mut commands: Commands) {
    let warning = remark("\n\n\nA new game will take the autosave’s place.\nYour other saves stay as they are.\n\n");
    commands.entity(*page).insert(children![warning, large_button("Start a new game", MenuAction::NewGame)]);
}
