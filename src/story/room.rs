//! A room, and its floor in each state of its areas.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::*;
use crate::motion::{DepthScale, Direction, Ground, Pace, Slope};
use crate::nav::{ConvexPolygon, Floor, Island, bounds, outline_contains};
use crate::source::SourceLocation;
use crate::tuning::Tuning;

/// How much of a room the window shows.
pub const VIEW_WIDTH: f64 = 1280.0;
pub const ROOM_HEIGHT: f64 = 540.0;
pub const WIDTHS: std::ops::RangeInclusive<f64> = VIEW_WIDTH..=8000.0;

#[derive(Debug)]
pub struct Room {
    pub name: String,
    pub width: f64,
    pub scale: DepthScale,
    pub slopes: Vec<Slope>,
    pub(super) walk: Vec<ConvexPolygon>,
    pub(super) areas: Vec<(Condition, Vec<ConvexPolygon>)>,
    /// One for each set of open areas, prepared when first needed.
    pub(super) walkable_areas: Vec<OnceLock<Arc<WalkableArea>>>,
    pub spots: Table<SpotId, Spot>,
    /// None in a room without areas.
    pub footholds: Vec<Foothold>,
    pub things: Table<ThingId, Thing>,
    pub cast: Vec<Placement>,
    pub enter: Vec<Effect>,
    pub rules: Vec<Rule>,
    pub scenery: Scenery,
    /// The prefix of the curves that the hero moves by here.
    pub curves: Option<String>,
    /// The full names of the files that its floor and its parts come from.
    pub geometry_file: String,
    pub scenery_file: String,
    /// Paths within `assets`.
    pub drawing: String,
    pub ambience: Option<String>,
    pub footsteps: Option<String>,
    pub map: Option<DVec2>,
    pub location: SourceLocation,
}

#[derive(Debug)]
pub struct Spot {
    pub at: DVec2,
    pub face: Direction,
    pub location: SourceLocation,
}

#[derive(Debug)]
pub struct Thing {
    pub name: String,
    pub look: Vec<Effect>,
    pub default_verb: Verb,
    pub when: Condition,
    pub shape: Vec<DVec2>,
    /// Where the hero stands to act on it. Without one he acts from afar.
    pub stand: Option<InRoom<SpotId>>,
    /// Where it leads, if it is an exit.
    pub exit: Option<InRoom<SpotId>>,
    pub who: Option<CharacterId>,
    pub location: SourceLocation,
    /// In the geometry file.
    pub hotspot_location: SourceLocation,
}

impl Thing {
    pub fn centre(&self) -> DVec2 {
        outline_centre(&self.shape)
    }
}

/// The middle of its bounds, or else the point nearest that which is well within it.
pub fn outline_centre(outline: &[DVec2]) -> DVec2 {
    const STEPS: i32 = 4;
    let (low, high) = bounds(outline);
    let (middle, step) = (low.midpoint(high), (high - low) / f64::from(2 * STEPS + 1));
    let grid =
        (-STEPS..=STEPS).flat_map(|x| (-STEPS..=STEPS).map(move |y| middle + step * DVec2::new(x.into(), y.into())));
    let ways = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y];
    let is_well_within = |&point: &DVec2| ways.iter().all(|&way| outline_contains(outline, point + way * step));
    grid.filter(is_well_within).min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle))).unwrap_or(middle)
}

#[derive(Debug)]
pub struct Placement {
    pub who: CharacterId,
    pub at: InRoom<SpotId>,
    pub clip: Option<Arc<str>>,
    pub when: Condition,
    pub errand: Option<Errand>,
    pub pace: Pace,
}

/// What someone does from their place, while the player is in control.
#[derive(Debug)]
pub enum Errand {
    /// Round these spots for ever. The last is their place.
    Stroll(Vec<InRoom<SpotId>>),
    MakeFor(InRoom<SpotId>),
    Follow,
}

impl Placement {
    /// Every spot that they may be found standing at.
    pub fn stops(&self) -> Vec<InRoom<SpotId>> {
        match &self.errand {
            Some(Errand::Stroll(round)) => round.clone(),
            Some(Errand::MakeFor(goal)) => vec![self.at, *goal],
            Some(Errand::Follow) | None => vec![self.at],
        }
    }
}

/// Which of a room's areas are open, as one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OpenAreas(usize);

/// A room's floor with some of its areas open.
#[derive(Debug)]
pub struct WalkableArea {
    pub floor: Floor,
    /// For each spot, the island that it is on.
    islands: Vec<Option<Island>>,
    /// For each spot, itself if it is on the floor, or else the nearest spot of the nearest island that has one.
    stand_ins: Vec<SpotId>,
}

impl WalkableArea {
    fn new(polygons: Vec<ConvexPolygon>, spots: &Table<SpotId, Spot>) -> Self {
        let floor = Floor::new(polygons);
        let islands: Vec<_> = spots.values().map(|spot| floor.island_at(spot.at)).collect();
        let on_floor = || spots.ids().filter(|id| islands[id.index()].is_some());
        let stand_in = |(id, spot): (SpotId, &Spot)| {
            let gap = |other: SpotId| floor.nearest_point(spot.at, islands[other.index()]).unwrap_or(spot.at);
            let distances = |&other: &SpotId| [gap(other), spots[other].at].map(|point| point.distance(spot.at));
            let nearest =
                || on_floor().min_by(|a, b| distances(a).partial_cmp(&distances(b)).unwrap_or(Ordering::Equal));
            islands[id.index()].map(|_| id).or_else(nearest).unwrap_or(id)
        };
        Self { stand_ins: spots.iter().map(stand_in).collect(), floor, islands }
    }

    pub fn island(&self, spot: SpotId) -> Option<Island> {
        self.islands[spot.index()]
    }

    pub fn connects(&self, from: SpotId, to: SpotId) -> bool {
        self.island(from).is_some() && self.island(from) == self.island(to)
    }

    /// The one spot that stands for a whole part of the floor, so that where he is within it makes no new state.
    pub(super) fn home(&self, spot: SpotId) -> SpotId {
        let spot = self.on_floor(spot);
        self.islands.iter().position(|&it| it.is_some() && it == self.island(spot)).map_or(spot, SpotId::from)
    }

    pub fn on_floor(&self, spot: SpotId) -> SpotId {
        self.stand_ins[spot.index()]
    }

    /// The corner of the floor furthest from a spot, of those that can be walked to from it.
    pub fn furthest_corner(&self, spot: SpotId, from: DVec2) -> DVec2 {
        let corners = self.floor.polygons_of(self.island(spot)).flat_map(|polygon| polygon.corners().iter().copied());
        corners.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
    }
}

impl Room {
    pub(super) const MAX_AREAS: usize = 8;

    pub fn ground(&self, tuning: &Tuning) -> Ground<'_> {
        Ground { scale: &self.scale, slopes: &self.slopes, pixels_per_metre: tuning.pixels_per_metre }
    }

    pub fn open_areas(&self, progress: &Progress) -> OpenAreas {
        let open = self.areas.iter().enumerate().filter(|(_, (when, _))| when.allows(progress));
        OpenAreas(open.map(|(area, _)| 1 << area).sum())
    }

    pub fn walkable_area(&self, progress: &Progress) -> &Arc<WalkableArea> {
        self.walkable_area_of(self.open_areas(progress))
    }

    /// The floor with every area closed.
    pub fn narrowest_walkable_area(&self) -> &Arc<WalkableArea> {
        self.walkable_area_of(OpenAreas::default())
    }

    /// The floor with every area open.
    pub fn widest_walkable_area(&self) -> &Arc<WalkableArea> {
        self.walkable_area_of(OpenAreas(self.walkable_areas.len() - 1))
    }

    fn walkable_area_of(&self, OpenAreas(open_areas): OpenAreas) -> &Arc<WalkableArea> {
        self.walkable_areas[open_areas].get_or_init(|| {
            let open = self.areas.iter().enumerate().filter(|(area, _)| open_areas & (1 << area) != 0);
            let polygons = self.walk.iter().chain(open.flat_map(|(_, (_, polygons))| polygons));
            Arc::new(WalkableArea::new(polygons.cloned().collect(), &self.spots))
        })
    }

    /// Which entry of the cast places someone.
    pub fn placement_of(&self, who: CharacterId, state: &State) -> Option<usize> {
        self.cast.iter().position(|it| it.who == who && it.when.holds(state))
    }

    /// Where a person stands when their hotspot is as it was drawn: of the places that the cast gives them, the one
    /// nearest to the foot of their shape.
    pub fn anchor(&self, thing: &Thing) -> Option<DVec2> {
        let (low, high) = bounds(&thing.shape);
        let foot = DVec2::new(low.x.midpoint(high.x), high.y);
        let places = self.cast.iter().filter(|it| Some(it.who) == thing.who).map(|it| self.spots[it.at.id].at);
        places.min_by(|a, b| a.distance(foot).total_cmp(&b.distance(foot)))
    }

    /// Where a point of a person's hotspot is when they have gone from its anchor to `feet`.
    pub fn carried(&self, point: DVec2, anchor: DVec2, feet: DVec2) -> DVec2 {
        feet + (point - anchor) * self.scale.at(feet.y) / self.scale.at(anchor.y)
    }

    /// The rooms that its exits lead to.
    pub fn neighbours(&self) -> impl Iterator<Item = RoomId> {
        self.things.values().filter_map(|thing| Some(thing.exit?.room))
    }
}
