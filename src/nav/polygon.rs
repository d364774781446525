//! One convex piece of a floor.

use std::f64::consts::TAU;

use glam::DVec2;

use super::TOLERANCE;

/// Each polygon reaches this far past its edges, so that two of them close a gap of `TOLERANCE`.
const REACH: f64 = TOLERANCE / 2.0 + 1e-9;

/// Corners are counted from 1, as a person would.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PolygonError {
    #[error("has no area: it needs three corners that are not in a line")]
    Flat,
    #[error("has more than the limit of {} corners", ConvexPolygon::MAX_CORNERS)]
    TooManyCorners,
    #[error("is concave at corner {corner} ({}, {}); split it into convex pieces", at.x, at.y)]
    Concave { corner: usize, at: DVec2 },
    #[error("crosses itself at the edge from corner {corner} ({}, {})", at.x, at.y)]
    SelfCrossing { corner: usize, at: DVec2 },
}

/// The inner side of an edge.
#[derive(Clone, Copy, Debug)]
struct Side {
    inward: DVec2,
    offset: f64,
}

impl Side {
    fn depth(self, point: DVec2) -> f64 {
        self.inward.dot(point) - self.offset
    }
}

/// A stretch of a line, in shares of its length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub enter: f64,
    pub leave: f64,
}

#[derive(Clone, Debug)]
pub struct ConvexPolygon {
    /// Wound so that the inside is on the `perp` side of each edge, with no corner in a straight line.
    corners: Vec<DVec2>,
    sides: Vec<Side>,
    low: DVec2,
    high: DVec2,
}

impl ConvexPolygon {
    const MAX_CORNERS: usize = 256;

    /// Takes either winding, repeated corners, and dents under the tolerance.
    pub fn new(outline: &[DVec2]) -> Result<Self, PolygonError> {
        if outline.len() > Self::MAX_CORNERS {
            return Err(PolygonError::TooManyCorners);
        }
        let corners = convex_hull(outline);
        let sides = edges(&corners).map(|(a, b)| {
            let inward = (b - a).perp().normalize();
            Side { inward, offset: inward.dot(a) }
        });
        let polygon = Self { sides: sides.collect(), low: bounds(&corners).0, high: bounds(&corners).1, corners };
        if polygon.corners.len() < 3 {
            return Err(PolygonError::Flat);
        }
        polygon.check_outline(outline).map(|()| polygon)
    }

    /// An outline is convex when it runs once along the edge of its own hull.
    fn check_outline(&self, outline: &[DVec2]) -> Result<(), PolygonError> {
        let all_edges: Vec<_> = edges(outline).collect();
        let crosses =
            |&(a, b): &(DVec2, DVec2)| all_edges.iter().any(|&(c, d)| straddles(a, b, c, d) && straddles(c, d, a, b));
        if let Some(index) = all_edges.iter().position(crosses) {
            return Err(PolygonError::SelfCrossing { corner: index + 1, at: outline[index] });
        }
        let deepest = (0..outline.len()).max_by(|&a, &b| self.depth(outline[a]).total_cmp(&self.depth(outline[b])));
        if let Some(index) = deepest.filter(|&index| self.depth(outline[index]) >= TOLERANCE) {
            return Err(PolygonError::Concave { corner: index + 1, at: outline[index] });
        }
        let length = |points: &[DVec2]| edges(points).map(|(a, b)| a.distance(b)).sum::<f64>();
        if (length(outline) - length(&self.corners)).abs() > 2.0 * TOLERANCE * outline.len() as f64 {
            let cuts_across = all_edges.iter().position(|&(a, b)| self.depth(a.midpoint(b)) >= TOLERANCE);
            let index = cuts_across.unwrap_or(outline.len() - 1);
            return Err(PolygonError::SelfCrossing { corner: index + 1, at: outline[index] });
        }
        Ok(())
    }

    pub fn corners(&self) -> &[DVec2] {
        &self.corners
    }

    /// The mean of its corners.
    pub fn centre(&self) -> DVec2 {
        self.corners.iter().sum::<DVec2>() / self.corners.len() as f64
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.box_meets(point, point) && self.sides.iter().all(|side| side.depth(point) >= -REACH)
    }

    /// The point itself if it is inside, else the nearest point of the edge.
    pub fn nearest_point(&self, point: DVec2) -> DVec2 {
        if self.depth(point) >= 0.0 {
            return point;
        }
        let candidates = edges(&self.corners).map(|edge| nearest_on_edge(edge, point));
        candidates.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    fn depth(&self, point: DVec2) -> f64 {
        self.sides.iter().map(|side| side.depth(point)).fold(f64::MAX, f64::min)
    }

    pub(super) fn bounds(&self) -> (DVec2, DVec2) {
        (self.low, self.high)
    }

    fn box_meets(&self, low: DVec2, high: DVec2) -> bool {
        high.cmpge(self.low - TOLERANCE).all() && low.cmple(self.high + TOLERANCE).all()
    }

    /// The part of the line from `a` to `b` that lies inside.
    pub(super) fn clip(&self, a: DVec2, b: DVec2) -> Option<Stretch> {
        self.clip_with_reach(a, b, REACH)
    }

    fn clip_with_reach(&self, a: DVec2, b: DVec2, reach: f64) -> Option<Stretch> {
        if !self.box_meets(a.min(b), a.max(b)) {
            return None;
        }
        let mut inside = Stretch { enter: 0.0, leave: 1.0 };
        for side in &self.sides {
            let (from, to) = (side.depth(a) + reach, side.depth(b) + reach);
            match (from < 0.0, to < 0.0) {
                (true, true) => return None,
                (true, false) => inside.enter = inside.enter.max(from / (from - to)),
                (false, true) => inside.leave = inside.leave.min(from / (from - to)),
                (false, false) => {}
            }
        }
        (inside.enter <= inside.leave).then_some(inside)
    }

    /// Whether the two overlap or share part of an edge. Touching at one point is no way through.
    pub fn is_linked_to(&self, other: &Self) -> bool {
        // Where polygons only touch, the tolerance alone lets an edge in by a few hundredths of a pixel.
        const SHORTEST_SHARED_EDGE: f64 = 20.0 * TOLERANCE;
        let has_edge_in = |own: &Self, host: &Self| {
            edges(&own.corners).any(|(a, b)| {
                let inside = host.clip_with_reach(a, b, TOLERANCE);
                inside.is_some_and(|inside| (inside.leave - inside.enter) * a.distance(b) > SHORTEST_SHARED_EDGE)
            })
        };
        self.box_meets(other.low, other.high) && (has_edge_in(self, other) || has_edge_in(other, self))
    }

    /// The points where an edge of this polygon crosses one of the other.
    pub fn crossings<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = DVec2> + 'a {
        edges(&self.corners).flat_map(move |(a, b)| {
            let crossing = edges(&other.corners).filter(move |&(c, d)| straddles(a, b, c, d) && straddles(c, d, a, b));
            crossing.map(move |(c, d)| a.lerp(b, (c - a).perp_dot(d - c) / (b - a).perp_dot(d - c)))
        })
    }

    /// The directions that lead from a point on or in the polygon into it, as a first angle and a sweep.
    pub(super) fn directions_inward(&self, point: DVec2) -> (f64, f64) {
        let count = self.corners.len();
        let arc = |from: DVec2, to: DVec2| (from.to_angle(), (to.to_angle() - from.to_angle()).rem_euclid(TAU));
        if let Some(index) = self.corners.iter().position(|corner| corner.distance(point) <= 2.0 * TOLERANCE) {
            let corner = self.corners[index];
            return arc(self.corners[(index + 1) % count] - corner, self.corners[(index + count - 1) % count] - corner);
        }
        let nearest = self.sides.iter().min_by(|a, b| a.depth(point).total_cmp(&b.depth(point)));
        match nearest.filter(|side| side.depth(point) <= REACH) {
            Some(side) => arc(-side.inward.perp(), side.inward.perp()),
            None => (0.0, TAU),
        }
    }
}

/// Whether any outline, convex or not, holds the point.
pub fn outline_contains(outline: &[DVec2], point: DVec2) -> bool {
    let passes_right = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(outline).filter(passes_right).count() % 2 == 1
}

pub fn nearest_on_edge((a, b): (DVec2, DVec2), point: DVec2) -> DVec2 {
    a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
}

pub fn edges(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Whether `c` and `d` lie clearly on opposite sides of the line through `a` and `b`.
fn straddles(a: DVec2, b: DVec2, c: DVec2, d: DVec2) -> bool {
    let along = (b - a).normalize_or_zero();
    let (first, second) = (along.perp_dot(c - a), along.perp_dot(d - a));
    first.min(second) < -REACH && first.max(second) > REACH
}

/// Andrew's monotone chain.
fn convex_hull(points: &[DVec2]) -> Vec<DVec2> {
    let mut sorted = points.to_vec();
    sorted.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    let chain = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut chain: Vec<DVec2> = Vec::new();
        for &point in points {
            while let [.., a, b] = chain[..]
                && (b - a).perp_dot(point - a) <= 1e-9
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [chain(&mut sorted.iter()), chain(&mut sorted.iter().rev())].concat()
}

/// The lowest and the highest corner of the box around some points.
pub fn bounds<'a>(points: impl IntoIterator<Item = &'a DVec2>) -> (DVec2, DVec2) {
    points.into_iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), &point| (low.min(point), high.max(point)))
}
