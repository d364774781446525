//! Which polygons are linked, and whether a straight line stays on them.

use glam::DVec2;
use smallvec::SmallVec;

use super::TOLERANCE;
use super::polygon::{ConvexPolygon, Stretch};

pub type PolygonList = SmallVec<[usize; 4]>;

/// A point with the polygons that it stands on.
#[derive(Clone, Debug)]
pub struct MeshPoint {
    pub point: DVec2,
    pub polygons: PolygonList,
}

#[derive(Clone, Debug)]
pub struct Mesh {
    pub polygons: Vec<ConvexPolygon>,
    pub links: Vec<Vec<usize>>,
}

impl Mesh {
    pub fn new(polygons: Vec<ConvexPolygon>) -> Self {
        let mut from_left: Vec<usize> = (0..polygons.len()).collect();
        from_left.sort_by(|&a, &b| polygons[a].bounds().0.x.total_cmp(&polygons[b].bounds().0.x));
        let mut links = vec![Vec::new(); polygons.len()];
        for (rank, &a) in from_left.iter().enumerate() {
            let right_edge = polygons[a].bounds().1.x + TOLERANCE;
            for &b in from_left[rank + 1..].iter().take_while(|&&b| polygons[b].bounds().0.x <= right_edge) {
                if polygons[a].is_linked_to(&polygons[b]) {
                    links[a].push(b);
                    links[b].push(a);
                }
            }
        }
        Self { polygons, links }
    }

    /// The footing of a point on the floor, or within the tolerance of it.
    pub fn mesh_point(&self, point: DVec2) -> Option<MeshPoint> {
        let exactly = |point: DVec2| {
            let polygons: PolygonList =
                (0..self.polygons.len()).filter(|&at| self.polygons[at].contains(point)).collect();
            (!polygons.is_empty()).then_some(MeshPoint { point, polygons })
        };
        exactly(point).or_else(|| {
            let mut nearest = self.polygons.iter().map(|polygon| polygon.nearest_point(point));
            exactly(nearest.find(|near| near.distance(point) <= TOLERANCE)?)
        })
    }

    /// The footing made of `polygon` and those linked to it around the point, leaving out any that merely touch there.
    pub fn footing_from(&self, polygon: usize, point: DVec2) -> MeshPoint {
        let mut polygons = PolygonList::from_slice(&[polygon]);
        let mut next = 0;
        while let Some(&current) = polygons.get(next) {
            for &other in &self.links[current] {
                if !polygons.contains(&other) && self.polygons[other].nearest_point(point).distance(point) <= TOLERANCE
                {
                    polygons.push(other);
                }
            }
            next += 1;
        }
        polygons.sort_unstable();
        MeshPoint { point, polygons }
    }

    /// Follows the line from polygon to linked polygon, so the cost is that of the polygons crossed.
    pub fn sees(&self, from: &MeshPoint, to: &MeshPoint) -> bool {
        if from.polygons.iter().any(|polygon| to.polygons.contains(polygon)) {
            return true;
        }
        let clip = |polygon: usize| self.polygons[polygon].clip(from.point, to.point);
        let mut crossed: SmallVec<[(usize, Stretch); 16]> =
            from.polygons.iter().filter_map(|&polygon| Some((polygon, clip(polygon)?))).collect();
        let mut next = 0;
        while let Some(&(polygon, here)) = crossed.get(next) {
            for &other in &self.links[polygon] {
                if crossed.iter().rev().any(|&(seen, _)| seen == other) {
                    continue;
                }
                if let Some(there) = clip(other).filter(|there| there.enter <= here.leave && there.leave >= here.enter)
                {
                    if to.polygons.contains(&other) {
                        return true;
                    }
                    crossed.push((other, there));
                }
            }
            next += 1;
        }
        false
    }
}
