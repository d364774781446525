//! Spots for the pieces of a floor that its areas can part, so that a state can say which one the hero is on.

use glam::DVec2;

use super::SpotId;
use crate::nav::{ConvexPolygon, Floor};

/// A spot on a piece of floor that stays in one piece for as long as it is open.
#[derive(Debug)]
pub struct Foothold {
    pub spot: SpotId,
    piece: Vec<ConvexPolygon>,
}

impl Foothold {
    /// `add_spot` gives the room a spot for each. A piece of `walk` gets one. A piece of an area gets one at either end, so
    /// that when it closes under the hero he is put on the nearer bank.
    pub(super) fn all<'a>(
        walk: &[ConvexPolygon],
        areas: impl Iterator<Item = &'a Vec<ConvexPolygon>>,
        mut add_spot: impl FnMut(DVec2) -> SpotId,
    ) -> Vec<Self> {
        let pieces = |polygons: &[ConvexPolygon]| Floor::new(polygons.to_vec()).islands();
        let of_walk = pieces(walk).into_iter().map(|piece| (piece[0].centre(), piece));
        let of_areas = areas.flat_map(|area| pieces(area)).flat_map(|piece| ends(&piece).map(|at| (at, piece.clone())));
        of_walk.chain(of_areas).map(|(at, piece)| Self { spot: add_spot(at), piece }).collect()
    }

    pub(super) fn distance_to_piece(&self, point: DVec2) -> f64 {
        self.piece.iter().map(|polygon| polygon.nearest_point(point).distance(point)).fold(f64::MAX, f64::min)
    }
}

fn ends(piece: &[ConvexPolygon]) -> [DVec2; 2] {
    const INSET: f64 = 0.1;
    let furthest_from = |from: DVec2| {
        let corners = piece.iter().flat_map(|it| it.corners().iter().map(|corner| corner.lerp(it.centre(), INSET)));
        corners.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
    };
    let first = furthest_from(piece[0].centre());
    [first, furthest_from(first)]
}
