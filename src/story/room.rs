//! A room, and its floor in each state of its areas.

use std::sync::OnceLock;

use glam::DVec2;

use super::{Character, Condition, Effect, Id, InRoom, Progress, Rule, Scenery, Story, Table, Verb};
use crate::{
    motion::{DepthScale, Facing},
    nav::{ConvexPolygon, Floor, Island, outline_contains},
    source::Place,
};

pub const ROOM_HEIGHT: f64 = 540.0;

#[derive(Debug)]
pub struct Room {
    pub name: String,
    pub width: f64,
    pub scale: DepthScale,
    pub(super) walk: Vec<ConvexPolygon>,
    pub(super) areas: Vec<(Condition, Vec<ConvexPolygon>)>,
    /// One for each set of open areas, prepared when first needed.
    pub(super) layouts: Vec<OnceLock<Layout>>,
    pub spots: Table<Spot>,
    pub things: Table<Thing>,
    pub cast: Vec<Placement>,
    pub enter: Vec<Effect>,
    pub rules: Vec<Rule>,
    pub scenery: Scenery,
    /// The prefix of the curves that the hero moves by here.
    pub curves: Option<String>,
    /// Paths within `assets`.
    pub drawing: String,
    pub ambience: Option<String>,
    pub footsteps: Option<String>,
    pub map: Option<DVec2>,
    pub place: Place,
}

#[derive(Debug)]
pub struct Spot {
    pub at: DVec2,
    pub face: Facing,
    pub place: Place,
}

#[derive(Debug)]
pub struct Thing {
    pub name: String,
    pub look: Vec<Effect>,
    pub default_verb: Verb,
    pub when: Condition,
    pub shape: Vec<DVec2>,
    /// Where the hero stands to act on it. Without one he acts from afar.
    pub stand: Option<InRoom<Spot>>,
    pub exit: Option<Exit>,
    pub who: Option<Id<Character>>,
    pub place: Place,
}

impl Thing {
    pub fn bounds(&self) -> (DVec2, DVec2) {
        self.shape.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), &corner| (low.min(corner), high.max(corner)))
    }

    /// The middle of its bounds, or else the point nearest that which is well within its shape.
    pub fn centre(&self) -> DVec2 {
        const STEPS: i32 = 4;
        let (low, high) = self.bounds();
        let (middle, step) = (low.midpoint(high), (high - low) / f64::from(2 * STEPS + 1));
        let grid = (-STEPS..=STEPS)
            .flat_map(|x| (-STEPS..=STEPS).map(move |y| middle + step * DVec2::new(x.into(), y.into())));
        let is_well_within = |&point: &DVec2| {
            [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y]
                .iter()
                .all(|&way| outline_contains(&self.shape, point + way * step))
        };
        grid.filter(is_well_within).min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle))).unwrap_or(middle)
    }

    fn area(&self) -> f64 {
        let next = self.shape.iter().cycle().skip(1);
        self.shape.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum::<f64>().abs() / 2.0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub to: InRoom<Spot>,
}

#[derive(Debug)]
pub struct Placement {
    pub who: Id<Character>,
    pub at: InRoom<Spot>,
    pub clip: Option<std::sync::Arc<str>>,
    pub when: Condition,
}

#[derive(Debug)]
pub struct Layout {
    pub floor: Floor,
    /// For each spot, the island that it is on.
    islands: Vec<Option<Island>>,
    /// For each spot, the first spot of its island, or of the nearest one.
    homes: Vec<Id<Spot>>,
}

impl Layout {
    fn new(polygons: Vec<ConvexPolygon>, spots: &Table<Spot>) -> Self {
        let floor = Floor::new(polygons);
        let islands: Vec<_> = spots.values().map(|spot| floor.island_at(spot.at)).collect();
        let on_floor = || spots.ids().filter(|id| islands[id.index()].is_some());
        let home = |(id, spot): (Id<Spot>, &Spot)| {
            let distance = |other: &Id<Spot>| spots[*other].at.distance(spot.at);
            let nearest = on_floor().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            nearest
                .and_then(|nearest| on_floor().find(|first| islands[first.index()] == islands[nearest.index()]))
                .unwrap_or(id)
        };
        Self { homes: spots.iter().map(home).collect(), floor, islands }
    }

    pub fn island(&self, spot: Id<Spot>) -> Option<Island> {
        self.islands[spot.index()]
    }

    pub fn connects(&self, from: Id<Spot>, to: Id<Spot>) -> bool {
        self.island(from).is_some() && self.island(from) == self.island(to)
    }

    /// The one spot that stands for a whole part of the floor, so that where he is within it makes no new state.
    pub(super) fn home(&self, spot: Id<Spot>) -> Id<Spot> {
        self.homes[spot.index()]
    }
}

impl Room {
    pub(super) const MOST_AREAS: usize = 8;

    pub fn layout(&self, progress: &Progress) -> &Layout {
        let open = self.areas.iter().enumerate().filter(|(_, (when, _))| when.allows(progress));
        self.layout_of(open.map(|(area, _)| 1 << area).sum())
    }

    /// The floor with every area open.
    pub fn widest_layout(&self) -> &Layout {
        self.layout_of(self.layouts.len() - 1)
    }

    fn layout_of(&self, open_areas: usize) -> &Layout {
        self.layouts[open_areas].get_or_init(|| {
            let open = self.areas.iter().enumerate().filter(|(area, _)| open_areas & (1 << area) != 0);
            let polygons = self.walk.iter().chain(open.flat_map(|(_, (_, polygons))| polygons));
            Layout::new(polygons.cloned().collect(), &self.spots)
        })
    }

    /// The rooms that its exits lead to.
    pub fn neighbours(&self) -> impl Iterator<Item = Id<Room>> {
        self.things.values().filter_map(|thing| Some(thing.exit?.to.room))
    }
}

impl Story {
    /// The floor that the hero is on.
    pub fn layout(&self, progress: &Progress) -> &Layout {
        self.rooms[progress.place.room].layout(progress)
    }

    /// The smallest thing that is there and covers the point.
    pub fn thing_at(&self, progress: &Progress, point: DVec2) -> Option<InRoom<Thing>> {
        let covering = self.visible_things(progress).filter(|&thing| outline_contains(&self[thing].shape, point));
        covering.min_by(|&a, &b| self[a].area().total_cmp(&self[b].area()))
    }

    /// The spot nearest to a point, of those on the hero's part of the floor.
    pub fn spot_near(&self, progress: &Progress, point: DVec2) -> InRoom<Spot> {
        let InRoom { room, id: home } = progress.place;
        let spots = self.rooms[room].spots.iter().filter(|&(id, _)| self.layout(progress).connects(home, id));
        let nearest = spots.min_by(|(_, a), (_, b)| a.at.distance(point).total_cmp(&b.at.distance(point)));
        InRoom { room, id: nearest.map_or(home, |(id, _)| id) }
    }

    pub fn can_reach(&self, progress: &Progress, thing: InRoom<Thing>) -> bool {
        self[thing].stand.is_none_or(|stand| self.layout(progress).connects(progress.place.id, stand.id))
    }

    /// The way someone faces on arriving at a spot: away from it, if it is a door.
    pub fn arrival_facing(&self, spot: InRoom<Spot>) -> Facing {
        let is_door =
            self.rooms[spot.room].things.values().any(|thing| thing.exit.is_some() && thing.stand == Some(spot));
        if is_door { self[spot].face.opposite() } else { self[spot].face }
    }

    /// Where the hero starts when sent straight to a room: where a door leads in, or else anywhere on its floor.
    pub fn way_into(&self, room: Id<Room>) -> Option<InRoom<Spot>> {
        let doors =
            self.rooms[room].things.values().filter(|thing| thing.exit.is_some()).filter_map(|thing| thing.stand);
        let layout = self.rooms[room].layout_of(0);
        let spots = self.rooms[room].spots.ids().map(|id| InRoom { room, id });
        doors.chain(spots).find(|spot| layout.island(spot.id).is_some())
    }
}
