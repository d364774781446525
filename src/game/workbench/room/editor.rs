//! What the room editor has in hand.

use super::shapes::{Corner, RoomShapes};
use crate::game::hot_reload::FileChanged;
use crate::game::theme::prelude::*;
use crate::source::TextFiles;
use crate::story::geometry_edit::{Geometry, Shape};
use crate::story::room_edit::RoomEdit;

#[derive(Event, Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EditorMode {
    #[default]
    Floor,
    Split,
    Hotspots,
    Picture,
    Walk,
    New(NewShape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewShape {
    Floor,
    Hotspot,
    Spot,
    Area,
    Slope,
}

#[derive(Resource, Default)]
pub struct RoomEditor {
    pub mode: EditorMode,
    /// None while the file cannot be read.
    pub room: Option<RoomShapes>,
    pub selected: Option<Shape>,
    /// The selected shape has just been made, and its name is asked for.
    pub is_unnamed: bool,
    pub drag: Option<ShapeDrag>,
    /// The outline that is being drawn, and the area that it is for.
    pub corners: Vec<DVec2>,
    pub area: Option<String>,
}

pub struct ShapeDrag {
    pub handle: ShapeHandle,
    pub from: DVec2,
    /// What letting go would do now.
    pub edit: Option<RoomEdit>,
}

/// What a drag has hold of. It takes all the corners at one place, so that polygons which share one keep sharing it.
pub enum ShapeHandle {
    Corners(Vec<Corner>),
    Edge(Corner),
    Whole(Shape),
    StandMarker {
        id: String,
        at: DVec2,
    },
    Knife,
    /// The far corner of a new rectangle.
    Box,
    Guide(GuideKind),
}

/// Those of the depth scale go by their place in it.
#[derive(Clone, Debug, PartialEq)]
pub enum GuideKind {
    Feet(usize),
    Head(usize),
    Baseline(String),
    Width,
}

/// Reads the geometry again, without waiting for the watcher.
#[derive(Event)]
pub struct ReadGeometry;

pub fn plugin(app: &mut App) {
    app.init_resource::<RoomEditor>()
        .add_observer(set_mode)
        .add_observer(read_geometry)
        .add_systems(Update, follow_file.before(PresentationSystems::Workbench).run_if(in_state(Tool::Room)));
}

fn set_mode(mode: On<EditorMode>, mut editor: ResMut<RoomEditor>) {
    (editor.mode, editor.selected, editor.corners) = (*mode, None, Vec::new());
}

fn follow_file(
    room: Single<Ref<Room>>,
    (mut changes, tool): (MessageReader<FileChanged>, Res<State<Tool>>),
    mut commands: Commands,
) {
    if changes.read().count() > 0 || tool.is_changed() || room.is_changed() {
        commands.trigger(ReadGeometry);
    }
}

fn read_geometry(
    _: On<ReadGeometry>,
    (story, room, data): (Res<LoadedStory>, Single<&Room>, Res<Data>),
    mut editor: ResMut<RoomEditor>,
) {
    let source = data.read_text(&story.rooms[room.0].geometry_file).ok();
    let known = editor.room.as_ref().map(|known| &known.geometry.source);
    if known
        .zip(source.as_ref())
        .is_none_or(|(known, source)| (known.name(), known.text()) != (source.name(), source.text()))
    {
        let room = source.and_then(|source| Geometry::parse(source).ok()).map(RoomShapes::of);
        // Polygons are known by their numbers, which any change to their count upsets.
        let is_alike = room.as_ref().zip(editor.room.as_ref()).is_some_and(|(new, old)| new.has_shapes_of(old));
        let (selected, area) = if is_alike { (editor.selected.take(), editor.area.take()) } else { default() };
        *editor = RoomEditor { room, mode: editor.mode, selected, area, ..default() };
    }
}
