//! The geometry file that is being edited: following it, changing it, and undoing that.

use super::shapes::{Corner, RoomShapes};
use crate::game::hot_reload::FileChanged;
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::ShowStatus;
use crate::source::{DataSource, TextFiles};
use crate::story::geometry_edit::{Geometry, GeometryEdit, Shape};

#[derive(Event, Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FloorMode {
    #[default]
    Floor,
    Draw,
    Split,
    Hotspots,
    Walk,
}

#[derive(Resource, Default)]
pub struct FloorEditor {
    pub mode: FloorMode,
    /// None while the file cannot be read.
    pub room: Option<RoomShapes>,
    /// The file as it was before each change.
    pub history: Vec<Geometry>,
    /// And before each undo, until the next change.
    undone: Vec<Geometry>,
    pub selected: Option<Shape>,
    pub drag: Option<ShapeDrag>,
    /// The outline that is being drawn, and the area that it is for.
    pub corners: Vec<DVec2>,
    pub area: Option<String>,
}

pub struct ShapeDrag {
    pub handle: ShapeHandle,
    pub from: DVec2,
    /// What letting go would do now.
    pub edits: Vec<GeometryEdit>,
}

/// What a drag has hold of. It takes all the corners at one place, so that polygons which share one keep sharing it.
pub enum ShapeHandle {
    Corners(Vec<Corner>),
    Edge(Corner),
    Whole(Shape),
    StandMarker { id: String, at: DVec2 },
    Knife,
}

impl FloorEditor {
    /// Undoes or redoes a change. Returns whether there was one.
    fn retrace(&mut self, data: &DataSource, way: EditAction) -> Result<bool, Problem> {
        let is_undo = way == EditAction::Undo;
        let list = if is_undo { &self.history } else { &self.undone };
        let Some(wanted) = list.last().cloned() else { return Ok(false) };
        let replaced = self.write(data, wanted)?;
        let (from, to) =
            if is_undo { (&mut self.history, &mut self.undone) } else { (&mut self.undone, &mut self.history) };
        (_, self.drag) = (from.pop(), None);
        to.extend(replaced);
        Ok(true)
    }

    /// Returns the geometry that it has replaced, if the new one differs.
    fn write(&mut self, data: &DataSource, new: Geometry) -> Result<Option<Geometry>, Problem> {
        let Some(old) = self.room.as_ref().filter(|old| old.geometry.source.text() != new.source.text()) else {
            return Ok(None);
        };
        data.replace_text(&old.geometry.source, new.source.text())?;
        let new = RoomShapes::of(new);
        self.selected.take_if(|_| old.shapes.len() != new.shapes.len());
        Ok(self.room.replace(new).map(|old| old.geometry))
    }
}

/// Makes all of these edits or none, and saves the file.
#[derive(Event)]
pub struct EditGeometry(pub Vec<GeometryEdit>);

pub fn geometry_file(story: &Story, room: &Room) -> String {
    story.rooms[room.0].geometry_file.clone()
}

pub fn plugin(app: &mut App) {
    app.init_resource::<FloorEditor>()
        .add_observer(set_mode)
        .add_observer(edit_geometry)
        .add_observer(undo_or_delete.run_if(in_state(Tool::Floor).and_then(is_unpaused)))
        .add_systems(Update, follow_file.before(PresentationSystems::Workbench).run_if(in_state(Tool::Floor)));
}

fn set_mode(mode: On<FloorMode>, mut editor: ResMut<FloorEditor>) {
    (editor.mode, editor.selected, editor.corners) = (*mode, None, Vec::new());
}

fn edit_geometry(edits: On<EditGeometry>, data: Res<Data>, mut editor: ResMut<FloorEditor>, mut commands: Commands) {
    let Some(room) = editor.room.as_ref().filter(|_| !edits.0.is_empty()) else { return };
    match room.geometry.edited(&edits.0).and_then(|new| editor.write(&data, new)) {
        Ok(earlier) => {
            if let Some(earlier) = earlier {
                commands.trigger(ShowStatus::info("Saved."));
                editor.history.push(earlier);
                editor.undone.clear();
            }
            editor.corners.clear();
        }
        Err(problem) => commands.trigger(ShowStatus::error(problem)),
    }
}

fn undo_or_delete(action: On<InputAction>, data: Res<Data>, mut editor: ResMut<FloorEditor>, mut commands: Commands) {
    match (*action, &editor.selected) {
        (InputAction::Edit(way @ (EditAction::Undo | EditAction::Redo)), _) => match editor.retrace(&data, way) {
            Ok(false) => {}
            Ok(true) => commands.trigger(ShowStatus::info(if way == EditAction::Undo {
                "Undone, and saved."
            } else {
                "Redone, and saved."
            })),
            Err(problem) => commands.trigger(ShowStatus::error(problem)),
        },
        (InputAction::Edit(EditAction::Delete), Some(shape)) if editor.drag.is_none() => {
            commands.trigger(EditGeometry(vec![GeometryEdit::Remove(shape.clone())]));
        }
        _ => {}
    }
}

/// A change made outside ends the history, since undo would write over it.
fn follow_file(
    (story, room, data): (Res<LoadedStory>, Single<&Room>, Res<Data>),
    (mut changes, tool): (MessageReader<FileChanged>, Res<State<Tool>>),
    mut editor: ResMut<FloorEditor>,
) {
    let name = geometry_file(&story, &room);
    let known = editor.room.as_ref().map(|it| &it.geometry.source).filter(|source| source.name() == name);
    if changes.read().count() == 0 && !tool.is_changed() && known.is_some() {
        return;
    }
    let source = data.read_text(&name).ok();
    if known.zip(source.as_ref()).is_none_or(|(known, source)| known.text() != source.text()) {
        let room = source.and_then(|source| Geometry::parse(source).ok()).map(RoomShapes::of);
        *editor = FloorEditor { room, mode: editor.mode, ..default() };
    }
}
