//! A floor prepared for path queries.

use std::sync::OnceLock;

use glam::DVec2;
use pathfinding::prelude::{astar, bfs_reach};
use smallvec::SmallVec;

use super::corners::{Corner, reflex_corners};
use super::mesh::{Mesh, MeshPoint};
use super::polygon::ConvexPolygon;

/// A part of the floor within which every point can be walked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Island(usize);

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// From the start to the goal, both included.
    pub points: Vec<DVec2>,
}

impl Path {
    pub fn length(&self) -> f64 {
        self.points.array_windows().map(|[a, b]| a.distance(*b)).sum()
    }
}

/// A* needs costs that can be ordered, so it counts millionths of a pixel.
type Cost = i64;

fn cost(a: DVec2, b: DVec2) -> Cost {
    (a.distance(b) * 1e6) as Cost
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Node {
    Start,
    /// A corner that may be in sight of the start. Looking is the costly part, so it waits until A* picks the corner.
    Untested(u32),
    Corner(u32),
    Goal,
}

#[derive(Clone, Debug)]
pub struct Floor {
    mesh: Mesh,
    /// For each polygon.
    islands: Vec<Island>,
    corners: Vec<Corner>,
    /// For each corner, the others that a taut path can go on to. Pairs are many, so each waits until a path needs it.
    sight_lines: Vec<OnceLock<Vec<(Node, Cost)>>>,
}

impl Floor {
    pub fn new(polygons: Vec<ConvexPolygon>) -> Self {
        let mesh = Mesh::new(polygons);
        let mut islands = vec![None; mesh.polygons.len()];
        for first in 0..islands.len() {
            if islands[first].is_none() {
                bfs_reach(first, |&polygon| mesh.links[polygon].clone())
                    .for_each(|at| islands[at] = Some(Island(first)));
            }
        }
        let corners = reflex_corners(&mesh);
        let sight_lines = vec![OnceLock::new(); corners.len()];
        Self { mesh, islands: islands.into_iter().flatten().collect(), corners, sight_lines }
    }

    pub fn polygons(&self) -> &[ConvexPolygon] {
        &self.mesh.polygons
    }

    /// The polygons of each island.
    pub fn islands(&self) -> Vec<Vec<ConvexPolygon>> {
        let firsts = (0..self.islands.len()).map(Island).filter(|&island| self.islands[island.0] == island);
        firsts.map(|island| self.polygons_of(Some(island)).cloned().collect()).collect()
    }

    /// Those of one island, or of the whole floor.
    pub fn polygons_of(&self, island: Option<Island>) -> impl Iterator<Item = &ConvexPolygon> {
        let pieces = self.polygons().iter().zip(&self.islands);
        pieces.filter(move |(_, own)| island.is_none_or(|wanted| wanted == **own)).map(|(polygon, _)| polygon)
    }

    /// Each pair of linked polygons, once.
    pub fn links(&self) -> impl Iterator<Item = (&ConvexPolygon, &ConvexPolygon)> {
        let pairs = self.mesh.links.iter().enumerate().flat_map(|(a, others)| others.iter().map(move |&b| (a, b)));
        pairs.filter(|(a, b)| a < b).map(|(a, b)| (&self.polygons()[a], &self.polygons()[b]))
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.mesh.mesh_point(point).is_some()
    }

    pub fn island_at(&self, point: DVec2) -> Option<Island> {
        Some(self.islands[self.mesh.mesh_point(point)?.polygons[0]])
    }

    /// The nearest point of one island, or of the whole floor.
    pub fn nearest_point(&self, point: DVec2, island: Option<Island>) -> Option<DVec2> {
        let candidates = self.polygons_of(island).map(|polygon| polygon.nearest_point(point));
        candidates.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
    }

    /// The shortest path to the reachable point nearest `to`, as for a click anywhere in the room.
    pub fn path_towards(&self, from: DVec2, to: DVec2) -> Option<Path> {
        let from = self.nearest_point(from, None)?;
        self.path(from, self.nearest_point(to, self.island_at(from))?)
    }

    /// The shortest path, or none where an end is off the floor or there is no way.
    pub fn path(&self, from: DVec2, to: DVec2) -> Option<Path> {
        let (start, goal) = (self.mesh.mesh_point(from)?, self.mesh.mesh_point(to)?);
        if self.mesh.sees(&start, &goal) {
            return Some(Path { points: vec![from, to] });
        }
        if !start.polygons.iter().any(|&a| goal.polygons.iter().any(|&b| self.islands[a] == self.islands[b])) {
            return None;
        }
        let point = |node: &Node| match *node {
            Node::Start => from,
            Node::Untested(corner) | Node::Corner(corner) => self.corners[corner as usize].mesh_point.point,
            Node::Goal => to,
        };
        let onward = |node: &Node| self.onward(*node, &start, &goal);
        let (nodes, _) = astar(&Node::Start, onward, |node| cost(point(node), to), |node| *node == Node::Goal)?;
        let mut points: Vec<DVec2> = nodes.iter().map(point).collect();
        points.dedup();
        Some(Path { points })
    }

    fn onward(&self, node: Node, start: &MeshPoint, goal: &MeshPoint) -> SmallVec<[(Node, Cost); 16]> {
        let mut steps = SmallVec::new();
        match node {
            Node::Start => {
                let grazed = (0..).zip(&self.corners).filter(|(_, corner)| corner.is_grazed_from(start.point));
                steps.extend(grazed.map(|(at, it)| (Node::Untested(at), cost(start.point, it.mesh_point.point))));
            }
            Node::Untested(at) if self.mesh.sees(start, &self.corners[at as usize].mesh_point) => {
                steps.push((Node::Corner(at), 0))
            }
            Node::Corner(at) => {
                let corner = &self.corners[at as usize];
                if corner.is_grazed_from(goal.point) && self.mesh.sees(&corner.mesh_point, goal) {
                    steps.push((Node::Goal, cost(corner.mesh_point.point, goal.point)));
                } else {
                    steps.extend_from_slice(self.sight_lines[at as usize].get_or_init(|| self.in_sight_of(corner)));
                }
            }
            Node::Untested(_) | Node::Goal => {}
        }
        steps
    }

    fn in_sight_of(&self, corner: &Corner) -> Vec<(Node, Cost)> {
        let from = &corner.mesh_point;
        let is_taut =
            |other: &Corner| corner.is_grazed_from(other.mesh_point.point) && other.is_grazed_from(from.point);
        let others = (0..).zip(&self.corners).filter(|(_, other)| !std::ptr::eq(*other, corner));
        let seen = others.filter(|(_, other)| is_taut(other) && self.mesh.sees(from, &other.mesh_point));
        seen.map(|(at, other)| (Node::Corner(at), cost(from.point, other.mesh_point.point))).collect()
    }
}
