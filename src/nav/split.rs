//! Makes convex polygons of any outline, and cuts one in two.

use glam::DVec2;

use super::TOLERANCE;
use super::polygon::{ConvexPolygon, PolygonError, edges, nearest_on_edge};

/// Convex pieces that cover just the outline, and have no corners but its own. A convex outline comes back as it is.
pub fn convex_pieces(outline: &[DVec2]) -> Result<Vec<Vec<DVec2>>, PolygonError> {
    let concave = match ConvexPolygon::new(outline) {
        Err(error @ PolygonError::Concave { .. }) => error,
        other => return other.map(|_| vec![outline.to_vec()]),
    };
    let mut ring: Vec<DVec2> = edges(outline).filter(|(a, b)| a != b).map(|(a, _)| a).collect();
    refuse_touching(&ring)?;
    if signed_area(&ring) < 0.0 {
        ring.reverse();
    }
    // Hertel and Mehlhorn's method: cut it into triangles, then drop each cut that convexity does not need.
    let (mut pieces, mut cuts) = (Vec::new(), Vec::new());
    while ring.len() > 3 {
        let ear = smallest_ear(&ring).ok_or_else(|| concave.clone())?;
        let [before, tip, after] = around(&ring, ear);
        pieces.push(vec![before, tip, after]);
        cuts.push((after, before));
        ring.remove(ear);
    }
    pieces.push(ring);
    cuts.sort_by(|a, b| b.0.distance(b.1).total_cmp(&a.0.distance(a.1)));
    for cut in cuts {
        join_if_convex(&mut pieces, cut);
    }
    pieces.iter().try_for_each(|piece| ConvexPolygon::new(piece).map(drop))?;
    Ok(pieces)
}

/// The two sides of a convex outline, if the line through `a` and `b` crosses it.
pub fn cut_in_two(outline: &[DVec2], a: DVec2, b: DVec2) -> Option<[Vec<DVec2>; 2]> {
    let along = (b - a).try_normalize()?;
    let offset =
        |point: DVec2| Some(along.perp_dot(point - a)).filter(|offset| offset.abs() > TOLERANCE).unwrap_or(0.0);
    let halves = [1.0, -1.0].map(|side| {
        let kept = edges(outline).flat_map(|(from, to)| {
            let (here, there) = (offset(from), offset(to));
            let crossing = (here * there < 0.0).then(|| to_a_thousandth(from.lerp(to, here / (here - there))));
            (here * side >= 0.0).then_some(from).into_iter().chain(crossing)
        });
        kept.collect::<Vec<_>>()
    });
    halves.iter().all(|half| ConvexPolygon::new(half).is_ok()).then_some(halves)
}

/// Short to write, and still on a slanted edge as far as the tolerance can tell.
pub fn to_a_thousandth(point: DVec2) -> DVec2 {
    (point * 1000.0).round() / 1000.0 + 0.0
}

pub fn signed_area(outline: &[DVec2]) -> f64 {
    edges(outline).map(|(a, b)| a.perp_dot(b)).sum::<f64>() / 2.0
}

fn around(ring: &[DVec2], index: usize) -> [DVec2; 3] {
    [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()])
}

fn turn([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - a)
}

/// An outline that touches itself has no one inside.
fn refuse_touching(ring: &[DVec2]) -> Result<(), PolygonError> {
    for (index, (a, b)) in edges(ring).enumerate() {
        let mut others = (2..ring.len()).map(|step| ring[(index + step) % ring.len()]);
        if others.any(|corner| nearest_on_edge((a, b), corner).distance(corner) < TOLERANCE) {
            return Err(PolygonError::SelfCrossing { corner: index + 1, at: a });
        }
    }
    Ok(())
}

/// The corner that the shortest cut takes off, with no other corner in the triangle or on it.
fn smallest_ear(ring: &[DVec2]) -> Option<usize> {
    const HAIR: f64 = 1e-6;
    let is_ear = |&index: &usize| {
        let triangle = around(ring, index);
        let is_within = |corner: &DVec2| edges(&triangle).all(|(a, b)| turn([a, b, *corner]) >= -HAIR);
        turn(triangle) > HAIR && !ring.iter().filter(|corner| !triangle.contains(corner)).any(is_within)
    };
    let cut_length = |&index: &usize| around(ring, index)[0].distance(around(ring, index)[2]);
    (0..ring.len()).filter(is_ear).min_by(|a, b| cut_length(a).total_cmp(&cut_length(b)))
}

fn join_if_convex(pieces: &mut Vec<Vec<DVec2>>, (a, b): (DVec2, DVec2)) -> Option<()> {
    // The piece that has an edge, and its corners from that edge's end to just short of its start.
    let beside = |edge| {
        pieces.iter().enumerate().find_map(|(index, piece)| {
            let start = edges(piece).position(|own| own == edge)?;
            Some((index, piece.iter().copied().cycle().skip(start + 1).take(piece.len() - 1).collect::<Vec<_>>()))
        })
    };
    let ((first, one_side), (second, other_side)) = (beside((a, b))?, beside((b, a))?);
    let joined = [one_side, other_side].concat();
    (0..joined.len()).all(|index| turn(around(&joined, index)) >= 0.0).then(|| {
        pieces[first] = joined;
        pieces.remove(second);
    })
}
