//! Whether the pointer can get at a hotspot: some of it must be in view, and clear of the smaller ones that win over it.

use std::ops::Range;

use glam::DVec2;

use crate::nav::{ConvexPolygon, bounds, edges, signed_area};
use crate::source::Problem;
use crate::story::*;

/// In pixels.
const NARROWEST_TARGET: f64 = 1.0;

type Outline = Vec<DVec2>;

/// Whether it can be clicked in this state, wherever its people may be standing.
pub fn can_click(story: &Story, progress: &Progress, thing: InRoom<ThingId>) -> bool {
    let room = &story.rooms[thing.room];
    let view = if room.width > VIEW_WIDTH {
        let area = story.walkable_area(progress);
        view_from(room, area.floor.polygons_of(area.island(progress.place.id)))
    } else {
        0.0..room.width
    };
    let is_clear = |state: Option<&Progress>| {
        outlines(room, thing.id, state).iter().all(|own| {
            let there =
                rivals(room, thing.id, own).filter(|&it| state.is_none_or(|state| room.things[it].when.allows(state)));
            let covers = there.flat_map(|it| {
                outlines(room, it, state).into_iter().filter(move |other| wins((other, it), (own, thing.id)))
            });
            has_gap(own, &Vec::from_iter(covers), &view)
        })
    };
    // Most are clear even with everything there at once, and then nothing need be asked of the state.
    is_clear(None) || is_clear(Some(progress))
}

/// The hotspots that can be clicked in no state at all.
pub fn never_clickable(story: &Story) -> Vec<Problem> {
    let mut problems = Vec::new();
    for room in story.rooms.values() {
        let view = view_from(room, room.widest_walkable_area().floor.polygons_of(None));
        for (id, thing) in room.things.iter().filter(|(_, thing)| thing.shape.len() >= 3) {
            let own = outlines(room, id, None);
            let is_always_over = |&other: &ThingId| {
                let other_thing = &room.things[other];
                other_thing.who.is_none()
                    && thing.when.implies(&other_thing.when)
                    && wins((&other_thing.shape, other), (&thing.shape, id))
            };
            let over: Vec<ThingId> = rivals(room, id, &thing.shape).filter(is_always_over).collect();
            let covers: Vec<Outline> = over.iter().map(|&other| room.things[other].shape.clone()).collect();
            let why = if own.iter().any(|outline| has_gap(outline, &covers, &view)) {
                continue;
            } else if own.iter().any(|outline| has_gap(outline, &[], &view)) {
                let names: Vec<_> = over.iter().map(|&other| room.things.name(other)).collect();
                format!("it is covered by \"{}\"; where two overlap, the smaller wins", names.join("\" and \""))
            } else if signed_area(&thing.shape).abs() < NARROWEST_TARGET {
                "its shape has no area".to_owned()
            } else {
                "it lies outside the room, or too far from the floor to come into view".to_owned()
            };
            let cause = format!("the hotspot \"{}\" can never be clicked: {why}", room.things.name(id));
            problems.push(thing.hotspot_location.problem(cause));
        }
    }
    problems
}

/// The stretch of the room that the camera shows as the hero goes about this floor.
fn view_from<'a>(room: &Room, floor: impl Iterator<Item = &'a ConvexPolygon>) -> Range<f64> {
    let (low, high) = bounds(floor.flat_map(ConvexPolygon::corners));
    let left_edge = |hero: f64| (hero - VIEW_WIDTH / 2.0).clamp(0.0, room.width - VIEW_WIDTH);
    left_edge(low.x)..left_edge(high.x) + VIEW_WIDTH
}

/// Each shape that a thing may have in a state, or in any.
fn outlines(room: &Room, id: ThingId, state: Option<&Progress>) -> Vec<Outline> {
    let (thing, mut all) = (&room.things[id], Vec::new());
    if let Some(anchor) = room.anchor(thing) {
        for placement in
            room.cast.iter().filter(|it| Some(it.who) == thing.who && state.is_none_or(|state| it.when.allows(state)))
        {
            let at_stop = |stop: InRoom<SpotId>| {
                Vec::from_iter(thing.shape.iter().map(|&it| room.carried(it, anchor, room.spots[stop.id].at)))
            };
            all.extend(placement.stops().into_iter().map(at_stop));
            if state.map_or(Condition::always().implies(&placement.when), |state| !placement.when.may_fail(state)) {
                return all;
            }
        }
    }
    all.push(thing.shape.clone());
    all
}

/// The other things that may come near an outline.
fn rivals<'a>(room: &'a Room, id: ThingId, outline: &[DVec2]) -> impl Iterator<Item = ThingId> + use<'a> {
    let (low, high) = bounds(outline);
    let is_near = move |other: &Outline| bounds(other).0.cmplt(high).all() && bounds(other).1.cmpgt(low).all();
    room.things.ids().filter(move |&other| other != id && outlines(room, other, None).iter().any(is_near))
}

/// As the picking backend orders them.
fn wins(a: (&Outline, ThingId), b: (&Outline, ThingId)) -> bool {
    let rank = |(outline, id): (&Outline, ThingId)| (signed_area(outline).abs() as f32, id);
    rank(a) < rank(b)
}

/// Looks along one row between each two heights at which any of the shapes has a corner.
fn has_gap(outline: &Outline, covers: &[Outline], view: &Range<f64>) -> bool {
    let corners = covers.iter().chain([outline]).flatten();
    let mut heights: Vec<f64> = corners.map(|corner| corner.y.clamp(0.0, ROOM_HEIGHT)).collect();
    heights.sort_by(f64::total_cmp);
    let rows = heights.array_windows().filter(|[a, b]| b - a >= NARROWEST_TARGET).map(|[a, b]| a.midpoint(*b));
    rows.into_iter().any(|y| {
        let mut covered: Vec<_> = covers.iter().flat_map(|cover| stretches(cover, y)).collect();
        covered.sort_by(|a, b| a.start.total_cmp(&b.start));
        stretches(outline, y).into_iter().any(|own| {
            let (mut from, end) = (own.start.max(view.start), own.end.min(view.end));
            for cover in &covered {
                from = if cover.start - from < NARROWEST_TARGET { from.max(cover.end) } else { from };
            }
            end - from >= NARROWEST_TARGET
        })
    })
}

/// The parts of a row that lie inside an outline.
fn stretches(outline: &[DVec2], y: f64) -> Vec<Range<f64>> {
    let crossing = edges(outline).filter(|(a, b)| (a.y > y) != (b.y > y));
    let mut xs: Vec<f64> = crossing.map(|(a, b)| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x)).collect();
    xs.sort_by(f64::total_cmp);
    xs.as_chunks().0.iter().map(|&[start, end]| start..end).collect()
}
