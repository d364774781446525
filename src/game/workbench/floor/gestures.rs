//! Turns clicks, drags and keys on the scene into edits of the geometry.

use bevy::ecs::system::SystemParam;
use bevy::input::common_conditions::input_pressed;
use bevy::ui_widgets::observe;

use super::editor::{EditGeometry, FloorEditor, FloorMode, ShapeDrag, ShapeHandle};
use super::shapes::{Corner, RoomShapes, SNAP_RADIUS, is_floor, nearest};
use crate::game::input::CapturesKeys;
use crate::game::theme::prelude::*;
use crate::story::geometry_edit::{GeometryEdit, Shape};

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
    app.add_observer(press_key.run_if(in_state(Tool::Floor).and_then(is_unpaused)))
        .add_systems(OnEnter(Tool::Floor), spawn_surface)
        .add_systems(Update, systems.in_set(PresentationSystems::Workbench).run_if(in_state(Tool::Floor)));
}

fn spawn_surface(mut commands: Commands) {
    let (node, gestures) = (node_at(0.0, 0.0, SCENE.max.x, SCENE.max.y), (observe(press), observe(drag)));
    commands.spawn((EditSurface, node, gestures, UiLayer::Workbench.z(), DespawnOnExit(Tool::Floor)));
}

fn update_surface(
    editor: Res<FloorEditor>,
    mut surface: Single<(Entity, &mut Visibility), With<EditSurface>>,
    mut commands: Commands,
) {
    surface.1.set_if_neq(visible_if(editor.mode != FloorMode::Walk && editor.room.is_some()));
    commands.entity(surface.0).toggle::<CapturesKeys>(editor.drag.is_some() || !editor.corners.is_empty());
}

fn press(
    press: On<Pointer<Press>>,
    (canvas, to_room): (Res<Canvas>, CanvasToRoom),
    mut editor: ResMut<FloorEditor>,
    mut commands: Commands,
) {
    let (editor, point) = (&mut *editor, to_room.point(canvas.locate(press.pointer_location.position)));
    let Some(room) = &editor.room else { return };
    if editor.mode == FloorMode::Draw {
        let snapped = point.snapped(room, &[]);
        match (press.button, &editor.corners[..]) {
            (PointerButton::Secondary, _) => _ = editor.corners.pop(),
            (_, [first, _, _, ..]) if first.distance(point.at) <= SNAP_RADIUS => {
                commands.trigger(InputAction::Edit(EditAction::Confirm))
            }
            (_, corners) if corners.last() != Some(&snapped) => editor.corners.push(snapped),
            _ => {}
        }
        return;
    }
    let handle = handle_at(room, editor.mode, editor.selected.as_ref(), point.at);
    match &handle {
        Some(ShapeHandle::Whole(shape) | ShapeHandle::Edge(Corner { shape, .. })) => {
            editor.selected = Some(shape.clone())
        }
        None => editor.selected = None,
        _ => {}
    }
    match handle {
        Some(handle) if press.button == PointerButton::Secondary => {
            commands.trigger(EditGeometry(right_click(room, handle)))
        }
        handle => editor.drag = handle.map(|handle| ShapeDrag { handle, from: point.at, edits: Vec::new() }),
    }
}

fn drag(moved: On<Pointer<Drag>>, canvas: Res<Canvas>, to_room: CanvasToRoom, mut editor: ResMut<FloorEditor>) {
    let point = to_room.point(canvas.locate(moved.pointer_location.position));
    if let FloorEditor { room: Some(room), drag: Some(drag), .. } = &mut *editor
        && (!drag.edits.is_empty() || drag.from.distance(point.at) >= DRAG_THRESHOLD)
    {
        drag.edits = dragged_to(point, drag, room);
    }
}

fn end_drag(mut editor: ResMut<FloorEditor>, mut commands: Commands) {
    editor.drag.take().into_iter().for_each(|drag| commands.trigger(EditGeometry(drag.edits)));
}

fn press_key(action: On<InputAction>, mut editor: ResMut<FloorEditor>, mut commands: Commands) {
    match *action {
        InputAction::Edit(EditAction::Cancel) => (editor.drag, editor.corners) = (None, Vec::new()),
        InputAction::Edit(EditAction::StepBack) => _ = editor.corners.pop(),
        InputAction::Edit(EditAction::Confirm) if editor.corners.len() >= 3 => {
            let (area, outline) = (editor.area.clone(), editor.corners.clone());
            commands.trigger(EditGeometry(vec![GeometryEdit::Add { area, outline }]));
        }
        _ => {}
    }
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

/// Only the selected hotspot has handles, since hotspots crowd each other.
fn handle_at(room: &RoomShapes, mode: FloorMode, selected: Option<&Shape>, at: DVec2) -> Option<ShapeHandle> {
    let is_hotspots = mode == FloorMode::Hotspots;
    let mut markers: Vec<_> = room.stand_markers.iter().filter(|_| is_hotspots).collect();
    markers.sort_by_key(|marker| !matches!(selected, Some(Shape::Hotspot(id)) if *id == marker.id));
    let handled = room.shapes_where(|shape| if is_hotspots { selected == Some(shape) } else { is_floor(shape) });
    if mode == FloorMode::Split {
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
