//! The curve editor: a card with one curve over the scene, and lists and gauges on the panel below.

mod card;
mod editor;
mod edits;
mod gauges;
mod lists;
mod trial_card;

pub use editor::CurveEditor;
use edits::{CurveEdits, Revert};
use gauges::spawn_gauges;
use lists::spawn_entry_lists;

use super::panel::{ActionButton, FileLabel, UndoButton, spawn_edit_bar, spawn_panel, tool_button};
use crate::game::theme::prelude::*;

const HELP: &str = "Drag a point, and feel it at once. Click the plot to add a point; right-click one to remove it. \
                    The wheel zooms. Click a trial to see it run.";

#[derive(Component)]
struct CompareButton;

pub fn plugin(app: &mut App) {
    app.add_plugins((edits::plugin, editor::plugin, card::plugin, lists::plugin, gauges::plugin, trial_card::plugin))
        .add_systems(OnEnter(Tool::Curves), spawn_curve_panel)
        .add_systems(Update, show_unsaved.run_if(in_state(Tool::Curves)).in_set(PresentationSystems::Workbench));
}

fn spawn_curve_panel(data: Res<Data>, mut commands: Commands) {
    spawn_panel(&mut commands, Tool::Curves, panel_node(), HELP).with_children(|panel| {
        spawn_edit_bar(panel, &data, "Save (Ctrl+S)", EditAction::Save);
        let compare = triggers(InputAction::Edit(EditAction::Compare));
        panel.spawn((CompareButton, tool_button(node_at(826.0, 5.0, 112.0, 23.0), "Play saved (B)", compare)));
        panel.spawn((Revert, tool_button(node_at(942.0, 5.0, 80.0, 23.0), "Revert", triggers(Revert))));
        spawn_entry_lists(panel);
        spawn_gauges(panel);
    });
}

fn show_unsaved(
    (edits, editor, tuning): (Res<CurveEdits>, Res<CurveEditor>, Res<LoadedTuning>),
    (undo, save): (Single<Entity, With<UndoButton>>, Single<Entity, With<ActionButton>>),
    (compare, revert): (Single<Entity, With<CompareButton>>, Single<Entity, With<Revert>>),
    mut file: Single<&mut Text, With<FileLabel>>,
    mut commands: Commands,
) {
    let unsaved = edits.unsaved_files().collect::<Vec<_>>().join(", ");
    commands.entity(*undo).toggle::<InteractionDisabled>(!edits.can_undo());
    commands.entity(*compare).toggle::<Checked>(edits.plays_saved);
    for button in [*save, *compare, *revert] {
        commands.entity(button).toggle::<InteractionDisabled>(unsaved.is_empty());
    }
    match tuning.catalogue.find(&editor.selected) {
        _ if !unsaved.is_empty() => set_text(&mut file, &format!("Not saved yet: {unsaved}")),
        selected => set_text(&mut file, selected.map_or("", |(file, _)| file.source.name())),
    }
}
