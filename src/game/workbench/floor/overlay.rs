//! The geometry, drawn over the room.

use bevy::{math::DVec2, prelude::*};

use super::{
    FloorEditor, Mode,
    gestures::Aim,
    plan::{Plan, REACH, is_floor, middle},
};
use crate::{
    game::{
        play::{Body, Hero},
        view::{CANVAS, Scroll},
        workbench::{Desk, widgets::BODY},
    },
    media::{
        palette::{CORAL, CREAM, GOLD, LILAC, NAVY, NIGHT, Paint, RED, SAND, SEA},
        sketch::{Align, Frame, Line, Sketch, Type},
    },
    motion::Facing,
    story::redraw::{Redraw, Shape},
};

const FLOOR: Paint = SEA;
const AREA: Paint = GOLD;
const CUT_OFF: Paint = RED;
const LINK: Paint = NAVY;
const HOTSPOT: Paint = CREAM;
const STAND: Paint = SAND;
const SPOT: Paint = LILAC;
const PATH: Paint = CORAL;

/// Sketches in the room's coordinates.
struct Overlay<'a> {
    sketch: &'a mut Sketch,
    scroll: &'a Scroll,
}

impl Overlay<'_> {
    fn place(&self, point: DVec2) -> Vec2 {
        self.scroll.to_canvas(point.as_vec2())
    }

    fn line(&self, points: &[DVec2], paint: Paint, width: f32) -> Line {
        Line::new(points.iter().map(|&point| self.place(point)), paint, width)
    }

    /// With a dark edge, which reads on any background.
    fn edged(&mut self, line: Line) {
        let fill = line.fill.map(|fill| fill.thinned(0.0));
        self.sketch.line(Line { paint: NIGHT.thinned(0.8), width: line.width + 2.0, fill, ..line.clone() });
        self.sketch.line(line);
    }

    fn dot(&mut self, point: DVec2, radius: f32, paint: Paint) {
        self.sketch.dot(self.place(point), radius, paint, NIGHT);
    }

    fn tag(&mut self, centre: Vec2, text: &str, paint: Paint) {
        let frame = Frame::around(centre.round(), 14.0 + 6.0 * text.chars().count() as f32, 16.0);
        self.sketch.plate(frame, NIGHT.thinned(0.92), 4.0);
        self.sketch.words(frame, text, Type::bold(13.0, paint).aligned(Align::Centre));
    }

    fn depth_scale(&mut self, plan: &Plan) {
        for point in &plan.geometry.file.scale {
            let y = point.0 as f32;
            self.sketch.line(Line::new([Vec2::new(0.0, y), Vec2::new(CANVAS.x, y)], CREAM.thinned(0.7), 1.0).dashed());
            self.tag(Vec2::new(CANVAS.x - 40.0, y), &format!("size {}", point.1), CREAM);
        }
    }

    fn floor(&mut self, plan: &Plan, editor: &FloorEditor, is_reached: impl Fn(DVec2) -> bool) {
        for (shape, outline) in &plan.shapes {
            let paint = match shape {
                Shape::Hotspot(_) => continue,
                _ if !is_reached(middle(outline)) => CUT_OFF,
                Shape::Floor { area, .. } => area.as_ref().map_or(FLOOR, |_| AREA),
            };
            let is_marked = editor.chosen.as_ref() == Some(shape) || paint == CUT_OFF;
            self.edged(self.line(outline, paint, 1.5).filled(paint.thinned(if is_marked { 0.6 } else { 0.28 })));
        }
        for link in &plan.links {
            self.sketch.line(self.line(link, LINK, 1.5));
            self.sketch.plate(Frame::around(self.place(link[1]).round(), 6.0, 6.0), LINK, 3.0);
        }
    }

    fn hotspots(&mut self, plan: &Plan, editor: &FloorEditor) {
        for (shape, outline) in &plan.shapes {
            let Shape::Hotspot(id) = shape else { continue };
            let fill = HOTSPOT.thinned(if editor.chosen.as_ref() == Some(shape) { 0.25 } else { 0.0 });
            if editor.mode == Mode::Hotspots {
                self.edged(self.line(outline, HOTSPOT, 1.5).filled(fill));
                self.tag(self.place(middle(outline)), id, HOTSPOT);
            } else {
                self.sketch.line(self.line(outline, HOTSPOT.thinned(0.8), 1.0).filled(fill));
            }
        }
    }

    fn footmarks(&mut self, plan: &Plan, editor: &FloorEditor, pointer: Vec2, is_reached: impl Fn(DVec2) -> bool) {
        let mut pointed_at = Vec::new();
        for mark in &plan.footmarks {
            let paint = match mark.is_stand {
                true if is_reached(mark.at) => STAND,
                true => CUT_OFF,
                false => SPOT,
            };
            let way = match mark.face {
                Facing::Up => DVec2::NEG_Y,
                Facing::Down => DVec2::Y,
                Facing::Left => DVec2::NEG_X,
                Facing::Right => DVec2::X,
            };
            if editor.chosen == Some(Shape::Hotspot(mark.id.clone())) {
                let hotspot = middle(plan.outline(&Shape::Hotspot(mark.id.clone())));
                self.edged(self.line(&[mark.at, hotspot], paint, 1.5).dashed());
            }
            self.edged(self.line(&[mark.at, mark.at + way * 12.0], paint, 2.0));
            self.dot(mark.at, if editor.mode == Mode::Hotspots { 5.0 } else { 3.0 }, paint);
            if self.place(mark.at).distance(pointer) <= REACH as f32 {
                pointed_at.push(mark.id.as_str());
            }
        }
        if !pointed_at.is_empty() {
            self.tag(pointer - Vec2::Y * 26.0, &pointed_at.join(", "), STAND);
        }
    }

    fn handles(&mut self, plan: &Plan, editor: &FloorEditor) {
        let has_handles = |shape: &Shape| match editor.mode {
            Mode::Hotspots => editor.chosen.as_ref() == Some(shape),
            mode => mode != Mode::Walk && is_floor(shape),
        };
        for (_, corner) in plan.shapes_where(has_handles).corners() {
            let handle = Frame::around(self.place(corner).round(), 8.0, 8.0);
            self.sketch.plate(handle, NIGHT, 1.0);
            self.sketch.plate(handle.inset(1.0, 1.0), CREAM, 0.0);
        }
    }

    /// What the gesture in hand would make.
    fn preview(&mut self, editor: &FloorEditor, pointer: DVec2) {
        for change in editor.grip.iter().flat_map(|grip| &grip.changes) {
            match change {
                Redraw::Reshape(_, outline) => self.edged(self.line(outline, CREAM, 2.0).filled(CREAM.thinned(0.25))),
                Redraw::Move { to, .. } => self.dot(*to, 6.0, CREAM),
                _ => {}
            }
        }
        let start = editor.grip.as_ref().filter(|_| editor.mode == Mode::Split).map(|grip| grip.from);
        if editor.mode == Mode::Draw || start.is_some() {
            let points: Vec<_> = editor.corners.iter().copied().chain(start).chain([pointer]).collect();
            self.edged(self.line(&points, CREAM, 2.0));
            points.into_iter().for_each(|point| self.dot(point, 3.0, CREAM));
        }
    }
}

pub fn draw(mut desk: ResMut<Desk>, editor: Res<FloorEditor>, scroll: Res<Scroll>, hero: Single<&Body, With<Hero>>) {
    let Some(plan) = &editor.plan else { return };
    let (hero, pointer, aim) = (&hero.walker, desk.hand.at, Aim::of(&desk, &scroll));
    let home = plan.floor.nearest_point(hero.position, None).and_then(|point| plan.floor.island_at(point));
    let is_reached = |point| home.is_some() && plan.floor.island_at(point) == home;
    let mut overlay = Overlay { sketch: &mut desk.sketch, scroll: &scroll };
    overlay.depth_scale(plan);
    overlay.floor(plan, &editor, is_reached);
    overlay.hotspots(plan, &editor);
    if let Some(destination) = hero.destination() {
        let path: Vec<_> = [hero.position].into_iter().chain(hero.route()).collect();
        overlay.edged(overlay.line(&path, PATH, 3.0));
        overlay.dot(destination, 4.0, PATH);
    }
    overlay.handles(plan, &editor);
    overlay.footmarks(plan, &editor, pointer, is_reached);
    overlay.preview(&editor, aim.snapped(plan, &[]));

    let cut_off = plan.shapes.iter().filter(|(shape, outline)| is_floor(shape) && !is_reached(middle(outline))).count();
    if cut_off > 0 {
        desk.reminder(2, &format!("Polygons cut off: {cut_off}"));
    }
}

pub fn legend(desk: &mut Desk, frame: Frame) {
    let entries = [
        (FLOOR, "floor"),
        (AREA, "floor that the story opens"),
        (CUT_OFF, "cannot be reached from the hero"),
        (HOTSPOT, "hotspot"),
        (STAND, "standing point, and its facing"),
        (SPOT, "named spot"),
        (LINK, "link between polygons"),
        (PATH, "the hero's path"),
    ];
    for (index, (paint, meaning)) in entries.into_iter().enumerate() {
        let cell = frame.part((index / 3) as f32 * 236.0, (index % 3) as f32 * 22.0, 230.0, 22.0);
        if [STAND, SPOT].contains(&paint) {
            desk.sketch.dot(cell.at(0.0, 0.5) + Vec2::X * 7.0, 5.0, paint, NIGHT);
        } else {
            desk.sketch.plate(cell.part(0.0, 5.0, 14.0, 12.0), paint, 2.0);
        }
        desk.sketch.words(cell.part(20.0, 0.0, 210.0, 22.0), meaning, BODY);
    }
}
