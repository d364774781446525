//! Saves each of the room editor's changes, and undoes them. Undo never writes over a change that was made outside.

use super::editor::{EditorMode, ReadGeometry, RoomEditor};
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::ShowStatus;
use crate::source::FileChange;
use crate::story::geometry_edit::{GeometryEdit, Shape};
use crate::story::room_edit::RoomEdit;

/// Each step is the changes to one or more files.
#[derive(Resource, Default)]
pub struct History {
    pub done: Vec<Vec<FileChange>>,
    undone: Vec<Vec<FileChange>>,
}

#[derive(Event, Clone)]
pub struct EditRoom(pub RoomEdit);

impl EditRoom {
    pub fn geometry(edits: impl IntoIterator<Item = GeometryEdit>) -> Self {
        Self(RoomEdit::Geometry(edits.into_iter().collect()))
    }
}

impl History {
    pub fn save(&mut self, data: &Data, changes: Vec<FileChange>) -> Result<ShowStatus, Problem> {
        data.change_files(&changes)?;
        if changes.is_empty() {
            return Ok(ShowStatus::info("That changes nothing."));
        }
        let status = ShowStatus::info(format!("Saved {}.", names(&changes)));
        self.done.push(changes);
        self.undone.clear();
        Ok(status)
    }
}

fn names(changes: &[FileChange]) -> String {
    Vec::from_iter(changes.iter().map(|change| change.name.as_str())).join(" and ")
}

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Tool::Room).and_then(is_unpaused);
    app.init_resource::<History>().add_observer(edit_room).add_observer(undo_or_redo.run_if(is_open()));
}

fn edit_room(
    edit: On<EditRoom>,
    (story, room, data): (Res<LoadedStory>, Single<&Room>, Res<Data>),
    (mut history, editor): (ResMut<History>, Res<RoomEditor>),
    mut commands: Commands,
) {
    let saved = edit.0.changes(&data, &story, room.0).and_then(|changes| history.save(&data, changes));
    if saved.is_ok() {
        commands.trigger(ReadGeometry);
        commands.run_system_cached_with(select_outcome, (edit.0.clone(), editor.selected.clone(), editor.area.clone()));
    }
    commands.trigger(saved.unwrap_or_else(ShowStatus::error));
}

/// Whatever has just been made is selected, so that it can be named.
fn select_outcome(
    In((edit, earlier, area)): In<(RoomEdit, Option<Shape>, Option<String>)>,
    mut editor: ResMut<RoomEditor>,
) {
    let made = match edit {
        RoomEdit::Rename(shape, name) if earlier.as_ref() == Some(&shape) => {
            return editor.selected = Some(shape.renamed(crate::source::id_from(&name)));
        }
        RoomEdit::Geometry(edits) => edits.into_iter().next(),
        _ => None,
    };
    let (mode, shape) = match made {
        Some(GeometryEdit::Add { area: into, .. }) if into == area => return editor.area = area,
        Some(GeometryEdit::Add { area, .. }) => (EditorMode::Floor, Shape::Floor { area, index: 0 }),
        Some(GeometryEdit::AddHotspot { id, .. }) => (EditorMode::Hotspots, Shape::Hotspot(id)),
        Some(GeometryEdit::AddSlope { id, .. }) => (EditorMode::Hotspots, Shape::Slope(id)),
        Some(GeometryEdit::AddSpot { id, .. }) => (EditorMode::Hotspots, Shape::Spot(id)),
        _ => return,
    };
    (editor.mode, editor.selected, editor.is_unnamed) = (mode, Some(shape), true);
}

fn undo_or_redo(action: On<InputAction>, data: Res<Data>, mut history: ResMut<History>, mut commands: Commands) {
    let History { done, undone } = &mut *history;
    let (from, to, did) = match *action {
        InputAction::Edit(EditAction::Undo) => (done, undone, "Undid"),
        InputAction::Edit(EditAction::Redo) => (undone, done, "Redid"),
        _ => return,
    };
    let Some(step) = from.last() else { return };
    let back = Vec::from_iter(step.iter().rev().map(FileChange::reversed));
    match data.change_files(&back) {
        Ok(()) => {
            commands.trigger(ShowStatus::info(format!("{did} a change to {}.", names(step))));
            commands.trigger(ReadGeometry);
            from.pop();
            to.push(back);
        }
        Err(problem) => commands.trigger(ShowStatus::error(problem)),
    }
}
