//! Turns clicks, drags and keys on the scene into edits of the geometry.

use bevy::ecs::system::SystemParam;
use bevy::input::common_conditions::input_pressed;
use bevy::ui_widgets::observe;

use super::editor::{EditorMode, NewShape, RoomEditor, ShapeDrag, ShapeHandle};
use super::guides::Guides;
use super::history::EditRoom;
use super::shapes::{Corner, RoomShapes, SNAP_RADIUS, is_floor, nearest};
use crate::game::input::CapturesKeys;
use crate::game::theme::prelude::*;
use crate::nav::bounds;
use crate::story::geometry_edit::{GeometryEdit, Shape};
use crate::story::room_edit::RoomEdit;

/// A shorter drag is only a click.
const DRAG_THRESHOLD: f64 = 3.0;

/// Takes the clicks on the scene, except in the Walk mode.
#[derive(Component)]
#[require(Pickable)]
struct EditSurface;

/// A point of the room that the designer is pointing at.
#[derive(Clone, Copy)]
pub struct EditPoint {
    at: DVec2,
    snaps: bool,
}

#[derive(SystemParam)]
pub struct CanvasToRoom<'w> {
    scroll: Res<'w, RoomScroll>,
    held: Res<'w, HeldActions>,
}

impl CanvasToRoom<'_> {
    pub fn point(&self, on_canvas: Vec2) -> EditPoint {
        let at = self.scroll.to_room(on_canvas.clamp(SCENE.min, SCENE.max)).as_dvec2();
        EditPoint { at, snaps: !self.held.contains(&InputAction::Edit(EditAction::Modify)) }
    }
}

impl EditPoint {
    /// Snapped to the floor's polygons, but for those that are moving.
    pub fn snapped(self, room: &RoomShapes, moving: &[Corner]) -> DVec2 {
        let is_still = |shape: &Shape| moving.iter().all(|corner| corner.shape != *shape && is_floor(&corner.shape));
        room.shapes_where(|shape| self.snaps && is_floor(shape) && is_still(shape)).snap(self.at)
    }
}

pub fn plugin(app: &mut App) {
    let systems = (end_drag.run_if(not(input_pressed(MouseButton::Left))), update_surface).chain();
    app.add_observer(press_key.run_if(in_state(Tool::Room).and_then(is_unpaused)))
        .add_systems(OnEnter(Tool::Room), spawn_surface)
        .add_systems(Update, systems.in_set(PresentationSystems::Workbench).run_if(in_state(Tool::Room)));
}

fn spawn_surface(mut commands: Commands) {
    let (node, gestures) = (node_at(0.0, 0.0, SCENE.max.x, SCENE.max.y), (observe(press), observe(drag)));
    commands.spawn((EditSurface, node, gestures, UiLayer::Workbench.z(), DespawnOnExit(Tool::Room)));
}

fn update_surface(
    editor: Res<RoomEditor>,
    mut surface: Single<(Entity, &mut Visibility), With<EditSurface>>,
    mut commands: Commands,
) {
    surface.1.set_if_neq(visible_if(editor.mode != EditorMode::Walk && editor.room.is_some()));
    commands.entity(surface.0).toggle::<CapturesKeys>(editor.drag.is_some() || !editor.corners.is_empty());
}

fn press(
    press: On<Pointer<Press>>,
    (canvas, to_room, guides): (Res<Canvas>, CanvasToRoom, Res<Guides>),
    mut editor: ResMut<RoomEditor>,
    mut commands: Commands,
) {
    let on_canvas = canvas.locate(press.pointer_location.position);
    let (editor, point) = (&mut *editor, to_room.point(on_canvas));
    let Some(room) = &editor.room else { return };
    if let EditorMode::New(kind) = editor.mode {
        let at =
            if matches!(kind, NewShape::Floor | NewShape::Area) { point.snapped(room, &[]) } else { point.at.round() };
        match (press.button, &editor.corners[..]) {
            (PointerButton::Secondary, _) => _ = editor.corners.pop(),
            _ if kind == NewShape::Spot => commands.trigger(EditRoom::geometry(new_shape(editor, vec![at]))),
            (_, [first, _, _, ..]) if first.distance(point.at) <= SNAP_RADIUS => {
                commands.trigger(InputAction::Edit(EditAction::Confirm))
            }
            (_, corners) if corners.last() != Some(&at) => editor.corners.push(at),
            _ => {}
        }
        editor.drag = (editor.corners == [at]).then_some(ShapeDrag { handle: ShapeHandle::Box, from: at, edit: None });
        return;
    }
    let handle = match editor.mode {
        EditorMode::Picture => guides.handle_at(on_canvas),
        mode => handle_at(room, mode, editor.selected.as_ref(), point.at),
    };
    match &handle {
        Some(ShapeHandle::Whole(shape) | ShapeHandle::Edge(Corner { shape, .. })) => {
            editor.selected = Some(shape.clone())
        }
        Some(ShapeHandle::StandMarker { id, .. }) => {
            let is_spot = room.geometry.file.spots.get(id).is_some();
            editor.selected = Some(if is_spot { Shape::Spot(id.clone()) } else { Shape::Hotspot(id.clone()) });
        }
        None => editor.selected = None,
        _ => {}
    }
    match handle {
        Some(handle) if press.button == PointerButton::Secondary => {
            commands.trigger(EditRoom::geometry(right_click(room, handle)))
        }
        handle => editor.drag = handle.map(|handle| ShapeDrag { handle, from: point.at, edit: None }),
    }
}

fn drag(
    moved: On<Pointer<Drag>>,
    (canvas, to_room, guides): (Res<Canvas>, CanvasToRoom, Res<Guides>),
    mut editor: ResMut<RoomEditor>,
) {
    let on_canvas = canvas.locate(moved.pointer_location.position).clamp(SCENE.min, SCENE.max);
    let point = to_room.point(on_canvas);
    let RoomEditor { room: Some(room), drag: Some(drag), .. } = &*editor else { return };
    let edit = match &drag.handle {
        _ if drag.edit.is_none() && drag.from.distance(point.at) < DRAG_THRESHOLD => None,
        ShapeHandle::Guide(kind) => guides.dragged_to(kind, on_canvas),
        ShapeHandle::Box => {
            let (from, to) = (drag.from, point.at.round());
            let outline = vec![from, from.with_x(to.x), to, from.with_y(to.y)];
            let is_box = (to - from).abs().min_element() > SNAP_RADIUS;
            new_shape(&editor, outline).filter(|_| is_box).map(|edit| RoomEdit::Geometry(vec![edit]))
        }
        _ => Some(RoomEdit::Geometry(dragged_to(point, drag, room))),
    };
    editor.drag.iter_mut().for_each(|drag| drag.edit.clone_from(&edit));
}

fn end_drag(mut editor: ResMut<RoomEditor>, mut commands: Commands) {
    editor.drag.take().and_then(|drag| drag.edit).into_iter().for_each(|edit| commands.trigger(EditRoom(edit)));
}

fn press_key(action: On<InputAction>, mut editor: ResMut<RoomEditor>, mut commands: Commands) {
    match *action {
        InputAction::Edit(EditAction::Cancel) => (editor.drag, editor.corners) = (None, Vec::new()),
        InputAction::Edit(EditAction::Delete) if editor.corners.pop().is_none() && editor.drag.is_none() => {
            editor
                .selected
                .iter()
                .for_each(|shape| commands.trigger(EditRoom::geometry([GeometryEdit::Remove(shape.clone())])));
        }
        InputAction::Edit(EditAction::Confirm) if editor.corners.len() >= 3 => {
            commands.trigger(EditRoom::geometry(new_shape(&editor, editor.corners.clone())));
        }
        _ => {}
    }
}

/// What the mode makes of an outline.
fn new_shape(editor: &RoomEditor, outline: Vec<DVec2>) -> Option<GeometryEdit> {
    let (EditorMode::New(kind), Some(room)) = (editor.mode, &editor.room) else { return None };
    Some(match kind {
        NewShape::Floor => GeometryEdit::Add { area: editor.area.clone(), outline },
        NewShape::Area => GeometryEdit::Add { area: Some(room.free_id("area")), outline },
        NewShape::Slope => GeometryEdit::AddSlope { id: room.free_id("slope"), outline },
        NewShape::Spot => GeometryEdit::AddSpot { id: room.free_id("spot"), at: *outline.first()? },
        NewShape::Hotspot => {
            let (low, high) = bounds(&outline);
            let stand = room.floor_near(DVec2::new(low.x.midpoint(high.x), high.y))?;
            GeometryEdit::AddHotspot { id: room.free_id("thing"), outline, stand }
        }
    })
}

fn dragged_to(point: EditPoint, drag: &ShapeDrag, room: &RoomShapes) -> Vec<GeometryEdit> {
    let by = (point.at - drag.from).round();
    match &drag.handle {
        ShapeHandle::Corners(corners) => {
            let to = point.snapped(room, corners);
            corners.iter().map(|corner| reshape(room, &corner.shape, |outline| outline[corner.index] = to)).collect()
        }
        ShapeHandle::Edge(corner) => {
            let to = point.snapped(room, std::slice::from_ref(corner));
            vec![reshape(room, &corner.shape, |outline| outline.insert(corner.index + 1, to))]
        }
        ShapeHandle::Whole(shape) => vec![reshape(room, shape, |outline| outline.iter_mut().for_each(|at| *at += by))],
        ShapeHandle::StandMarker { id, at } => vec![GeometryEdit::Move { id: id.clone(), to: at + by }],
        ShapeHandle::Box | ShapeHandle::Guide(_) => Vec::new(),
        ShapeHandle::Knife => {
            let line = [EditPoint { at: drag.from, ..point }, point].map(|end| end.snapped(room, &[]));
            let crossed = room.shapes_where(is_floor).covering(line[0].midpoint(line[1]));
            crossed.map(|shape| GeometryEdit::Cut(shape, line)).into_iter().collect()
        }
    }
}

fn reshape(room: &RoomShapes, shape: &Shape, change: impl FnOnce(&mut Vec<DVec2>)) -> GeometryEdit {
    let mut outline = room.outline(shape).to_vec();
    change(&mut outline);
    GeometryEdit::Reshape(shape.clone(), outline)
}

/// Only the selected hotspot or slope has handles, since they crowd each other.
fn handle_at(room: &RoomShapes, mode: EditorMode, selected: Option<&Shape>, at: DVec2) -> Option<ShapeHandle> {
    let is_hotspots = mode == EditorMode::Hotspots;
    let mut markers: Vec<_> = room.stand_markers.iter().filter(|_| is_hotspots).collect();
    markers.sort_by_key(|marker| !matches!(selected, Some(Shape::Hotspot(id) | Shape::Spot(id)) if *id == marker.id));
    let handled = room.shapes_where(|shape| if is_hotspots { selected == Some(shape) } else { is_floor(shape) });
    if mode == EditorMode::Split {
        Some(ShapeHandle::Knife)
    } else if let Some((marker, at)) = nearest(markers.into_iter().map(|marker| (marker, marker.at)), at) {
        Some(ShapeHandle::StandMarker { id: marker.id.clone(), at })
    } else if let Some((_, place)) = nearest(handled.corners(), at) {
        let mut corners: Vec<_> = handled.corners().filter(|(_, at)| *at == place).map(|(corner, _)| corner).collect();
        // Selecting a polygon first lets its corner part from its neighbours'.
        if corners.iter().any(|corner| Some(&corner.shape) == selected) {
            corners.retain(|corner| Some(&corner.shape) == selected);
        }
        corners.dedup_by(|a, b| a.shape == b.shape);
        Some(ShapeHandle::Corners(corners))
    } else {
        let own_edge = room.shapes_where(|shape| selected == Some(shape)).edge_near(at);
        let edge =
            own_edge.or_else(|| handled.edge_near(at)).filter(|(_, near)| near.distance(at) <= SNAP_RADIUS / 2.0);
        let whole = || room.shapes_where(|shape| is_floor(shape) != is_hotspots).covering(at).map(ShapeHandle::Whole);
        edge.map(|(corner, _)| ShapeHandle::Edge(corner)).or_else(whole)
    }
}

fn right_click(room: &RoomShapes, handle: ShapeHandle) -> Vec<GeometryEdit> {
    match handle {
        ShapeHandle::Corners(corners) => {
            corners.iter().map(|it| reshape(room, &it.shape, |outline| _ = outline.remove(it.index))).collect()
        }
        ShapeHandle::StandMarker { id, .. } => {
            let face = room.stand_markers.iter().find(|marker| marker.id == id).map_or(default(), |marker| marker.face);
            vec![GeometryEdit::Turn { id, to: Direction::towards(face.vector().perp()) }]
        }
        _ => Vec::new(),
    }
}
