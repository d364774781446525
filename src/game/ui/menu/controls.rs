//! The page that lists every key, from the table that the game reads them by.

use super::page::{EmptyPage, FillPage, page_row};
use crate::game::input::BINDINGS;
use crate::game::theme::prelude::*;

const MOUSE: [(&str, &str); 3] = [
    ("Click", "Walk, choose, or skip a line"),
    ("Double click", "Run, or take an exit at once"),
    ("Right click", "Do the obvious thing"),
];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, write_controls.run_if(in_state(Menu::Keys)).in_set(FillPage));
}

fn purpose(action: InputAction) -> &'static str {
    match action {
        InputAction::Verb(_) => "The verbs, as they lie on the panel",
        InputAction::Reply(_) => "Choose a reply",
        InputAction::SkipLine => "Skip a line",
        InputAction::Back => "Skip a scene, step back, or pause",
        InputAction::ToggleMenu(Menu::Hints) => "Hints",
        InputAction::ToggleMenu(Menu::Log) => "What was said",
        InputAction::ToggleMenu(Menu::Tasks) => "To do",
        InputAction::ToggleMenu(_) => "Map",
        InputAction::QuickSave => "Quick save",
        InputAction::QuickLoad => "Quick load",
        InputAction::ShowHotspots => "Hold to see what there is",
        InputAction::Run => "Hold, and click, to run",
        InputAction::ToggleTool(_) => "Designers’ tools: curves, rooms, story",
        InputAction::Edit(EditAction::Undo) => "In a tool: undo",
        InputAction::Edit(EditAction::Redo) => "In a tool: redo",
        InputAction::Edit(EditAction::Save) => "In a tool: save",
        InputAction::Edit(EditAction::Compare) => "In a tool: play the saved curves, or the draft",
        InputAction::Edit(EditAction::Delete) => "In a tool: remove a shape or a point",
        InputAction::Edit(EditAction::Confirm | EditAction::Cancel) => "In a tool: finish, or cancel",
        InputAction::Edit(EditAction::Modify) => "In a tool: hold, and drag, for fine control",
    }
}

fn write_controls(page: EmptyPage, stories: Res<LoadedStories>, mut commands: Commands) {
    let groups = BINDINGS.chunk_by(|a, b| purpose(a.0) == purpose(b.0));
    let keys = groups
        .filter(|group| stories.first().setup.has_workbench || !group[0].0.is_for_tools())
        .map(|group| (Vec::from_iter(group.iter().map(|it| it.1.to_string())).join("  "), purpose(group[0].0)));
    for (keys, purpose) in MOUSE.map(|(keys, purpose)| (keys.to_owned(), purpose)).into_iter().chain(keys) {
        let keys = text_cell(
            Node { justify_content: JustifyContent::End, ..sized(290.0, 26.0) },
            label(keys, bold(21.0), RED),
        );
        let purpose = text_cell(sized(460.0, 26.0), label(purpose, bold(21.0), NAVY));
        commands.entity(*page).with_child((page_row(1.0), children![keys, purpose]));
    }
}
