//! The floor's reflex corners: the only places where a shortest path turns.

use std::collections::HashSet;
use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::TOLERANCE;
use super::mesh::{Mesh, MeshPoint};

/// Angles closer than this are the same.
const ANGLE_SLACK: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct Corner {
    pub mesh_point: MeshPoint,
    /// The two directions in which the floor's edge leaves the corner.
    walls: [DVec2; 2],
}

impl Corner {
    /// Whether the line to `point` grazes the corner. One that points into the wall cannot be part of a taut path.
    pub fn is_grazed_from(&self, point: DVec2) -> bool {
        let line = point - self.mesh_point.point;
        let slack = 5.0 * TOLERANCE + 1e-3 * line.abs().max_element();
        let [first, second] = self.walls.map(|wall| wall.perp_dot(line));
        first.min(second) >= -slack || first.max(second) <= slack
    }
}

pub fn reflex_corners(mesh: &Mesh) -> Vec<Corner> {
    let mut seen = HashSet::new();
    let mut corners = Vec::new();
    for (index, polygon) in mesh.polygons.iter().enumerate() {
        let later_links = mesh.links[index].iter().filter(|&&other| other > index);
        let crossings = later_links.flat_map(|&other| polygon.crossings(&mesh.polygons[other]));
        for point in polygon.corners().iter().copied().chain(crossings) {
            let mesh_point = mesh.footing_from(index, point);
            if seen.insert((point.to_array().map(f64::to_bits), mesh_point.polygons[0])) {
                corners.extend(walls_around(mesh, &mesh_point).map(|walls| Corner { mesh_point, walls }));
            }
        }
    }
    corners
}

/// The sides of the widest gap in the floor around a point, if there is one and it is less than half a turn.
fn walls_around(mesh: &Mesh, mesh_point: &MeshPoint) -> Option<[DVec2; 2]> {
    let arcs: Vec<_> =
        mesh_point.polygons.iter().map(|&at| mesh.polygons[at].directions_inward(mesh_point.point)).collect();
    let is_covered = |angle: f64| arcs.iter().any(|(start, sweep)| (angle - start).rem_euclid(TAU) <= *sweep);
    let gaps =
        arcs.iter().map(|(start, sweep)| start + sweep).filter(|end| !is_covered(end + ANGLE_SLACK)).map(|end| {
            let width = arcs.iter().map(|(start, _)| (start - end - ANGLE_SLACK).rem_euclid(TAU)).fold(TAU, f64::min);
            (end, width + ANGLE_SLACK)
        });
    let (start, width) = gaps.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (width < PI - ANGLE_SLACK).then(|| [DVec2::from_angle(start), DVec2::from_angle(start + width)])
}
