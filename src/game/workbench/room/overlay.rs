//! The geometry, drawn over the room.

use super::editor::{EditorMode, GuideKind, RoomEditor};
use super::gestures::CanvasToRoom;
use super::guides::{Guides, RULER_SCALE, RULER_Y};
use super::shapes::{RoomShapes, SNAP_RADIUS, is_floor, middle};
use crate::game::targeting::PointerPosition;
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::reminder;
use crate::media::palette::{CORAL, CREAM, GOLD, LILAC, NAVY, NIGHT, Paint, RED, SAND, SEA};
use crate::media::sketch::{Align, Frame, Line, Sketch, TextStyle};
use crate::story::WIDTHS;
use crate::story::geometry_edit::{GeometryEdit, Shape};
use crate::story::room_edit::RoomEdit;

const FLOOR: Paint = SEA;
const AREA: Paint = GOLD;
const CUT_OFF: Paint = RED;
const LINK: Paint = NAVY;
const HOTSPOT: Paint = CREAM;
const STAND: Paint = SAND;
const SPOT: Paint = LILAC;
const PATH: Paint = CORAL;
const SLOPE: Paint = CORAL;

#[derive(Component)]
struct OverlayView;

#[derive(Component)]
struct CutOffReminder;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Tool::Room), spawn_overlay)
        .add_systems(Update, draw_overlay.in_set(PresentationSystems::Workbench));
}

/// Whether the hero can walk to a point.
type Reach<'a> = dyn Fn(DVec2) -> bool + 'a;

/// Sketches in the room's coordinates.
struct Overlay<'a> {
    sketch: &'a mut Sketch,
    scroll: &'a RoomScroll,
}

impl Overlay<'_> {
    fn place(&self, point: DVec2) -> Vec2 {
        self.scroll.to_canvas(point.as_vec2())
    }

    fn line(&self, points: &[DVec2], paint: Paint, width: f32) -> Line {
        Line::new(points.iter().map(|&point| self.place(point)), paint, width)
    }

    /// With a dark edge, which reads on any background.
    fn outlined_line(&mut self, line: Line) {
        let fill = line.fill.map(|fill| fill.with_alpha(0.0));
        self.sketch.line(Line { paint: NIGHT.with_alpha(0.8), width: line.width + 2.0, fill, ..line.clone() });
        self.sketch.line(line);
    }

    fn dot(&mut self, point: DVec2, radius: f32, paint: Paint) {
        self.sketch.dot(self.place(point), radius, paint, NIGHT);
    }

    fn tag(&mut self, centre: Vec2, text: &str, paint: Paint) {
        let frame = Frame::around(centre.round(), 14.0 + 6.0 * text.chars().count() as f32, 16.0);
        self.sketch.rect(frame, NIGHT.with_alpha(0.92), 4.0);
        self.sketch.text(frame, text, TextStyle::bold(13.0, paint).aligned(Align::Centre));
    }

    fn depth_scale(&mut self, room: &RoomShapes) {
        for point in &room.geometry.file.scale {
            let y = point.0 as f32;
            self.sketch
                .line(Line::new([Vec2::new(0.0, y), Vec2::new(CANVAS.x, y)], CREAM.with_alpha(0.7), 1.0).dashed());
            self.tag(Vec2::new(CANVAS.x - 40.0, y), &format!("size {}", point.1), CREAM);
        }
    }

    fn floor(&mut self, room: &RoomShapes, editor: &RoomEditor, is_reached: &Reach) {
        for (shape, outline) in &room.shapes {
            let paint = match shape {
                Shape::Floor { area, .. } if is_reached(middle(outline)) => area.as_ref().map_or(FLOOR, |_| AREA),
                Shape::Floor { .. } => CUT_OFF,
                _ => continue,
            };
            let is_highlighted = editor.selected.as_ref() == Some(shape) || paint == CUT_OFF;
            let fill = paint.with_alpha(if is_highlighted { 0.6 } else { 0.28 });
            self.outlined_line(self.line(outline, paint, 1.5).filled(fill));
        }
        for link in &room.links {
            self.sketch.line(self.line(link, LINK, 1.5));
            self.sketch.rect(Frame::around(self.place(link[1]).round(), 6.0, 6.0), LINK, 3.0);
        }
    }

    fn hotspots(&mut self, room: &RoomShapes, editor: &RoomEditor) {
        for (shape, outline) in &room.shapes {
            let (id, paint) = match shape {
                Shape::Hotspot(id) => (id, HOTSPOT),
                Shape::Slope(id) => (id, SLOPE),
                _ => continue,
            };
            let fill = paint.with_alpha(if editor.selected.as_ref() == Some(shape) { 0.25 } else { 0.0 });
            if editor.mode == EditorMode::Hotspots {
                self.outlined_line(self.line(outline, paint, 1.5).filled(fill));
                self.tag(self.place(middle(outline)), id, paint);
            } else {
                self.sketch.line(self.line(outline, paint.with_alpha(0.8), 1.0).filled(fill));
            }
        }
    }

    fn guides(&mut self, guides: &Guides) {
        let on_ruler = |width: f32| Vec2::new(width * RULER_SCALE, RULER_Y);
        self.outlined_line(Line::new([*WIDTHS.start(), *WIDTHS.end()].map(|width| on_ruler(width as f32)), CREAM, 2.0));
        self.tag(on_ruler(guides.picture_width) + Vec2::Y * 22.0, "the picture", SEA);
        self.sketch.rect(Frame::around(on_ruler(guides.picture_width), 3.0, 26.0), SEA, 0.0);
        for (number, guide) in guides.all.iter().enumerate() {
            let paint = if let GuideKind::Baseline(_) = guide.kind { GOLD } else { CREAM };
            if guide.has_line() {
                self.outlined_line(Line::new([0.0, CANVAS.x].map(|x| guide.knob.with_x(x)), paint, 1.0));
            } else if let GuideKind::Head(_) = guide.kind {
                self.outlined_line(Line::new([guides.all[number - 1].knob, guide.knob], paint, 4.0));
            }
            self.sketch.dot(guide.knob, 6.0, paint, NIGHT);
            if !guide.label.is_empty() {
                self.tag(guide.knob - Vec2::Y * 20.0, &guide.label, paint);
            }
        }
    }

    fn stand_markers(&mut self, room: &RoomShapes, editor: &RoomEditor, pointer: Vec2, reaches: &Reach) {
        let mut pointed_at = Vec::new();
        for marker in &room.stand_markers {
            let paint = match marker.is_stand {
                true if reaches(marker.at) => STAND,
                true => CUT_OFF,
                false => SPOT,
            };
            let way = marker.face.vector();
            if editor.selected == Some(Shape::Hotspot(marker.id.clone())) {
                let hotspot = middle(room.outline(&Shape::Hotspot(marker.id.clone())));
                self.outlined_line(self.line(&[marker.at, hotspot], paint, 1.5).dashed());
            }
            self.outlined_line(self.line(&[marker.at, marker.at + way * 12.0], paint, 2.0));
            self.dot(marker.at, if editor.mode == EditorMode::Hotspots { 5.0 } else { 3.0 }, paint);
            if editor.selected == Some(Shape::Spot(marker.id.clone())) {
                self.dot(marker.at, 7.0, GOLD);
            }
            if self.place(marker.at).distance(pointer) <= SNAP_RADIUS as f32 {
                pointed_at.push(marker.id.as_str());
            }
        }
        if !pointed_at.is_empty() {
            self.tag(pointer - Vec2::Y * 26.0, &pointed_at.join(", "), STAND);
        }
    }

    fn handles(&mut self, room: &RoomShapes, editor: &RoomEditor) {
        let has_handles = |shape: &Shape| match editor.mode {
            EditorMode::Hotspots => editor.selected.as_ref() == Some(shape),
            mode => mode != EditorMode::Walk && mode != EditorMode::Picture && is_floor(shape),
        };
        for (_, corner) in room.shapes_where(has_handles).corners() {
            let handle = Frame::around(self.place(corner).round(), 8.0, 8.0);
            self.sketch.rect(handle, NIGHT, 1.0);
            self.sketch.rect(handle.inset(1.0, 1.0), CREAM, 0.0);
        }
    }

    /// What the gesture in hand would make.
    fn preview(&mut self, editor: &RoomEditor, pointer: DVec2) {
        let edits = match editor.drag.as_ref().and_then(|drag| drag.edit.as_ref()) {
            Some(RoomEdit::Geometry(edits)) => &edits[..],
            _ => &[],
        };
        for change in edits {
            match change {
                GeometryEdit::Reshape(_, outline)
                | GeometryEdit::Add { outline, .. }
                | GeometryEdit::AddHotspot { outline, .. }
                | GeometryEdit::AddSlope { outline, .. } => {
                    self.outlined_line(self.line(outline, CREAM, 2.0).filled(CREAM.with_alpha(0.25)))
                }
                GeometryEdit::Move { to, .. } => self.dot(*to, 6.0, CREAM),
                _ => {}
            }
        }
        let start = editor.drag.as_ref().filter(|_| editor.mode == EditorMode::Split).map(|drag| drag.from);
        if (matches!(editor.mode, EditorMode::New(_)) && edits.is_empty()) || start.is_some() {
            let points: Vec<_> = editor.corners.iter().copied().chain(start).chain([pointer]).collect();
            self.outlined_line(self.line(&points, CREAM, 2.0));
            points.into_iter().for_each(|point| self.dot(point, 3.0, CREAM));
        }
    }
}

fn spawn_overlay(mut commands: Commands) {
    let node = Node { overflow: Overflow::clip(), ..node_at(0.0, 0.0, SCENE.max.x, SCENE.max.y) };
    commands.spawn((OverlayView, SketchView::default(), node, UiLayer::Workbench.z(), DespawnOnExit(Tool::Room)));
    commands.spawn((reminder(2, CutOffReminder), DespawnOnExit(Tool::Room)));
}

fn draw_overlay(
    (mut view, mut warning): (Single<&mut SketchView, With<OverlayView>>, Single<&mut Text, With<CutOffReminder>>),
    (editor, scroll, pointer, to_room): (Res<RoomEditor>, Res<RoomScroll>, Res<PointerPosition>, CanvasToRoom),
    (hero, guides): (Single<(&Position, Option<&Path>), With<Hero>>, Res<Guides>),
) {
    let (mut sketch, mut cut_off, (&Position(hero), path)) = (Sketch::default(), 0, *hero);
    if let Some(room) = &editor.room {
        let home = room.floor.nearest_point(hero, None).and_then(|point| room.floor.island_at(point));
        let is_reached = |point| home.is_some() && room.floor.island_at(point) == home;
        let mut overlay = Overlay { sketch: &mut sketch, scroll: &scroll };

        overlay.floor(room, &editor, &is_reached);
        overlay.hotspots(room, &editor);
        if let Some(path) = path {
            let points: Vec<_> = [hero].into_iter().chain(path.waypoints()).collect();
            overlay.outlined_line(overlay.line(&points, PATH, 3.0));
            overlay.dot(points[points.len() - 1], 4.0, PATH);
        }
        if editor.mode == EditorMode::Picture {
            overlay.guides(&guides)
        } else {
            overlay.depth_scale(room)
        }
        overlay.handles(room, &editor);
        overlay.stand_markers(room, &editor, pointer.0, &is_reached);
        overlay.preview(&editor, to_room.point(pointer.0).snapped(room, &[]));
        cut_off = room.shapes.iter().filter(|(shape, outline)| is_floor(shape) && !is_reached(middle(outline))).count();
    }
    view.set_if_neq(SketchView(sketch));
    set_text(&mut warning, &if cut_off > 0 { format!("Polygons cut off: {cut_off}") } else { String::new() });
}

pub fn legend() -> Sketch {
    let entries = [
        (FLOOR, "floor"),
        (AREA, "floor that the story opens"),
        (CUT_OFF, "cannot be reached from the hero"),
        (HOTSPOT, "hotspot"),
        (STAND, "standing point, and its facing"),
        (SPOT, "named spot"),
        (LINK, "link between polygons"),
        (PATH, "slope, and the hero's path"),
    ];
    let mut sketch = Sketch::default();
    for (index, (paint, meaning)) in entries.into_iter().enumerate() {
        let cell = Frame::new((index / 3) as f32 * 236.0, (index % 3) as f32 * 22.0, 230.0, 22.0);
        if [STAND, SPOT].contains(&paint) {
            sketch.dot(cell.at(0.0, 0.5) + Vec2::X * 7.0, 5.0, paint, NIGHT);
        } else {
            sketch.rect(cell.part(0.0, 5.0, 14.0, 12.0), paint, 2.0);
        }
        sketch.text(cell.part(20.0, 0.0, 210.0, 22.0), meaning, TextStyle::bold(14.0, CREAM));
    }
    sketch
}
