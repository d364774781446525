//! Turns clicks and drags on the scene into changes to the geometry.

use bevy::{math::DVec2, prelude::*};

use super::{
    FloorEditor, Mode,
    plan::{Corner, Plan, REACH, is_floor, nearest},
};
use crate::{
    game::{
        files::Data,
        view::{CANVAS, Scroll},
        workbench::{Desk, hand::Stroke},
    },
    media::sketch::Frame,
    motion::Facing,
    story::{
        ROOM_HEIGHT,
        redraw::{Redraw, Shape},
    },
};

const SCENE: Frame = Frame::new(0.0, 0.0, CANVAS.x, ROOM_HEIGHT as f32);
/// A shorter drag is only a click.
const SLACK: f64 = 3.0;

pub struct Grip {
    held: Held,
    pub from: DVec2,
    /// What letting go would do now.
    pub changes: Vec<Redraw>,
}

enum Held {
    /// Polygons that share a corner keep sharing it.
    Corners(Vec<Corner>),
    Edge(Corner),
    Whole(Shape),
    Footmark {
        id: String,
        at: DVec2,
    },
    Knife,
}

/// Where the pointer is in the room.
#[derive(Clone, Copy)]
pub struct Aim {
    at: DVec2,
    snaps: bool,
}

impl Aim {
    pub fn of(desk: &Desk, scroll: &Scroll) -> Self {
        let at = scroll.to_room(desk.hand.at.clamp(Vec2::ZERO, SCENE.at(1.0, 1.0))).as_dvec2();
        Self { at, snaps: !desk.hand.holds_shift }
    }

    /// Snapped to the floor's polygons, but for those that are moving.
    pub fn snapped(self, plan: &Plan, moving: &[Corner]) -> DVec2 {
        let is_still = |shape: &Shape| moving.iter().all(|corner| corner.shape != *shape && is_floor(&corner.shape));
        plan.shapes_where(|shape| self.snaps && is_floor(shape) && is_still(shape)).snap(self.at)
    }
}

impl Grip {
    fn changes_at(&self, plan: &Plan, aim: Aim) -> Vec<Redraw> {
        let by = (aim.at - self.from).round();
        match &self.held {
            Held::Corners(corners) => {
                let to = aim.snapped(plan, corners);
                corners
                    .iter()
                    .map(|corner| reshape(plan, &corner.shape, |outline| outline[corner.index] = to))
                    .collect()
            }
            Held::Edge(corner) => {
                let to = aim.snapped(plan, std::slice::from_ref(corner));
                vec![reshape(plan, &corner.shape, |outline| outline.insert(corner.index + 1, to))]
            }
            Held::Whole(shape) => vec![reshape(plan, shape, |outline| outline.iter_mut().for_each(|at| *at += by))],
            Held::Footmark { id, at } => vec![Redraw::Move { id: id.clone(), to: at + by }],
            Held::Knife => {
                let line = [Aim { at: self.from, ..aim }, aim].map(|end| end.snapped(plan, &[]));
                let crossed = plan.shapes_where(is_floor).covering(line[0].midpoint(line[1]));
                crossed.map(|shape| Redraw::Cut(shape, line)).into_iter().collect()
            }
        }
    }
}

fn reshape(plan: &Plan, shape: &Shape, change: impl FnOnce(&mut Vec<DVec2>)) -> Redraw {
    let mut outline = plan.outline(shape).to_vec();
    change(&mut outline);
    Redraw::Reshape(shape.clone(), outline)
}

/// What a press at a point takes hold of. Only the chosen hotspot has handles, since hotspots crowd each other.
fn grasp(plan: &Plan, mode: Mode, chosen: Option<&Shape>, at: DVec2) -> Option<Held> {
    let is_hotspots = mode == Mode::Hotspots;
    let mut footmarks: Vec<_> = plan.footmarks.iter().filter(|_| is_hotspots).collect();
    footmarks.sort_by_key(|mark| !matches!(chosen, Some(Shape::Hotspot(id)) if *id == mark.id));
    let handled = plan.shapes_where(|shape| if is_hotspots { chosen == Some(shape) } else { is_floor(shape) });
    if mode == Mode::Split {
        Some(Held::Knife)
    } else if let Some((mark, at)) = nearest(footmarks.into_iter().map(|mark| (mark, mark.at)), at) {
        Some(Held::Footmark { id: mark.id.clone(), at })
    } else if let Some((_, place)) = nearest(handled.corners(), at) {
        let mut corners: Vec<_> = handled.corners().filter(|(_, at)| *at == place).map(|(corner, _)| corner).collect();
        // Choosing a polygon first lets its corner part from its neighbours'.
        if corners.iter().any(|corner| Some(&corner.shape) == chosen) {
            corners.retain(|corner| Some(&corner.shape) == chosen);
        }
        corners.dedup_by(|a, b| a.shape == b.shape);
        Some(Held::Corners(corners))
    } else {
        let own_edge = plan.shapes_where(|shape| chosen == Some(shape)).edge_near(at);
        let edge = own_edge.or_else(|| handled.edge_near(at)).filter(|(_, near)| near.distance(at) <= REACH / 2.0);
        let whole = || plan.shapes_where(|shape| is_floor(shape) != is_hotspots).covering(at).map(Held::Whole);
        edge.map(|(corner, _)| Held::Edge(corner)).or_else(whole)
    }
}

fn right_click(plan: &Plan, held: Held) -> Vec<Redraw> {
    match held {
        Held::Corners(corners) => corners
            .iter()
            .map(|corner| reshape(plan, &corner.shape, |outline| _ = outline.remove(corner.index)))
            .collect(),
        Held::Footmark { id, .. } => {
            let to = match plan.footmarks.iter().find(|mark| mark.id == id).map(|mark| mark.face) {
                Some(Facing::Up) => Facing::Right,
                Some(Facing::Right) => Facing::Down,
                Some(Facing::Down) => Facing::Left,
                _ => Facing::Up,
            };
            vec![Redraw::Turn { id, to }]
        }
        _ => Vec::new(),
    }
}

pub fn handle(mut desk: ResMut<Desk>, mut editor: ResMut<FloorEditor>, scroll: Res<Scroll>, data: Res<Data>) {
    let (desk, editor) = (&mut *desk, &mut *editor);
    let Some(plan) = editor.plan.as_ref().filter(|_| editor.mode != Mode::Walk) else { return };
    desk.covers.push(SCENE);
    let (aim, mut changes) = (Aim::of(desk, &scroll), Vec::new());
    if editor.mode == Mode::Draw {
        let outline = draw(desk, &mut editor.corners, aim.at, aim.snapped(plan, &[]));
        changes.extend(outline.map(|outline| Redraw::Add { area: editor.area.clone(), outline }));
    } else if let Some(mut grip) = editor.grip.take() {
        desk.wants_keys = true;
        if !grip.changes.is_empty() || grip.from.distance(aim.at) >= SLACK {
            grip.changes = grip.changes_at(plan, aim);
        }
        if !desk.hand.is_down {
            changes = grip.changes;
        } else if !desk.hand.strikes(Stroke::Escape) {
            editor.grip = Some(grip);
        }
    } else if desk.hand.press.is_some() && SCENE.contains(desk.hand.at) {
        let held = grasp(plan, editor.mode, editor.chosen.as_ref(), aim.at);
        match &held {
            Some(Held::Whole(shape) | Held::Edge(Corner { shape, .. })) => editor.chosen = Some(shape.clone()),
            None => editor.chosen = None,
            _ => {}
        }
        match held {
            Some(held) if desk.hand.right_clicks() => changes = right_click(plan, held),
            held => editor.grip = held.map(|held| Grip { held, from: aim.at, changes: Vec::new() }),
        }
    }
    if !changes.is_empty() && editor.change(desk, &data, &changes) {
        editor.corners.clear();
    }
}

/// Gathers corners, and gives the outline when it is closed.
fn draw(desk: &mut Desk, corners: &mut Vec<DVec2>, at: DVec2, snapped: DVec2) -> Option<Vec<DVec2>> {
    let (hand, is_clicked) = (&desk.hand, desk.is_clicked(SCENE));
    let is_at_start = corners.first().is_some_and(|first| first.distance(at) <= REACH);
    let closes = corners.len() >= 3 && (hand.strikes(Stroke::Enter) || is_clicked && is_at_start);
    if hand.strikes(Stroke::Escape) {
        corners.clear();
    } else if hand.strikes(Stroke::Backspace) || hand.right_clicks() {
        corners.pop();
    } else if is_clicked && !closes && corners.last() != Some(&snapped) {
        corners.push(snapped);
    }
    desk.wants_keys |= !corners.is_empty();
    closes.then(|| corners.clone())
}
