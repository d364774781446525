//! The pause page, the question before quitting, and the panel's buttons that open pages.

use super::actions::MenuAction;
use super::page::{EmptyPage, FillPage, menu_button, page_row, remark};
use crate::game::theme::prelude::*;
use crate::game::verbs::VerbPanel;

#[derive(Component, Default)]
struct MapButton;

pub fn plugin(app: &mut App) {
    let pages = (write_pause.run_if(in_state(Menu::Pause)), write_quit_question.run_if(in_state(Menu::ConfirmQuit)));
    app.add_observer(spawn_panel_buttons)
        .add_systems(Update, (pages.in_set(FillPage), offer_map.in_set(PresentationSystems::Interface)));
}

fn spawn_panel_buttons(panel: On<Add, VerbPanel>, mut commands: Commands) {
    let left =
        [(18.0, UiText::Menu, Menu::Pause), (108.0, UiText::Tasks, Menu::Tasks), (198.0, UiText::Hints, Menu::Hints)];
    for (x, name, page) in left.into_iter().chain([(1090.0, UiText::Map, Menu::Map), (1180.0, UiText::Log, Menu::Log)])
    {
        let button = menu_button(name, 19.0, ButtonStyle::plain(INK, CREAM, GOLD), MenuAction::Open(page));
        commands
            .spawn((rounded(7.0, centred(node_at(x, 8.0, 82.0, 27.0))), button, ChildOf(panel.entity)))
            .toggle::<MapButton>(page == Menu::Map);
    }
}

fn offer_map(story: Res<LoadedStory>, mut button: Single<&mut Visibility, With<MapButton>>) {
    button.set_if_neq(visible_if(story.has_map()));
}

pub fn large_button(text: impl Into<Wording>, action: MenuAction) -> impl Bundle {
    (padded(24.0, 7.0), menu_button(text, 32.0, ButtonStyle::ON_PAPER, action))
}

fn write_pause(page: EmptyPage, mut commands: Commands) {
    commands.entity(*page).insert(children![
        large_button(UiText::CarryOn, MenuAction::Open(Menu::Closed)),
        large_button(UiText::Save, MenuAction::Open(Menu::Save)),
        large_button(UiText::Load, MenuAction::Open(Menu::Load)),
        large_button(UiText::Settings, MenuAction::Open(Menu::Settings)),
        large_button(UiText::Controls, MenuAction::Open(Menu::Keys)),
        large_button(UiText::ToTitle, MenuAction::ToTitle),
        large_button(UiText::Quit, MenuAction::Quit),
    ]);
}

fn write_quit_question(page: EmptyPage, mut commands: Commands) {
    let warning = remark(UiText::UnsavedWarning);
    commands.entity(*page).insert(children![
        page_row(90.0),
        warning,
        page_row(50.0),
        large_button(UiText::QuitAnyway, MenuAction::QuitAnyway)
    ]);
}
