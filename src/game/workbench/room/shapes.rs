//! A room's geometry, prepared for pointing at and drawing.

use bevy::math::DVec2;

use crate::nav::{ConvexPolygon, Floor, edges, nearest_on_edge, outline_contains, signed_area, to_a_thousandth};
use crate::story::geometry_edit::{Geometry, Shape, StandMarker};

/// How near the pointer must be to take hold of something, or to snap to it.
pub const SNAP_RADIUS: f64 = 8.0;

pub struct RoomShapes {
    pub geometry: Geometry,
    pub shapes: Vec<(Shape, Vec<DVec2>)>,
    pub stand_markers: Vec<StandMarker>,
    /// With every area open.
    pub floor: Floor,
    /// From the middle of one polygon, by a point that the two share, to the middle of the other.
    pub links: Vec<[DVec2; 3]>,
}

impl RoomShapes {
    pub fn of(geometry: Geometry) -> Self {
        let shapes = geometry.shapes();
        let outlines = shapes.iter().filter(|(shape, _)| is_floor(shape));
        let floor = Floor::new(outlines.filter_map(|(_, outline)| ConvexPolygon::new(outline).ok()).collect());
        let link = |(a, b): (&ConvexPolygon, &ConvexPolygon)| {
            let within = |own: &ConvexPolygon, other: &ConvexPolygon| -> Vec<DVec2> {
                own.corners().iter().copied().filter(|&corner| other.contains(corner)).collect()
            };
            let shared = [within(a, b), within(b, a), a.crossings(b).collect()].concat();
            let by = if shared.is_empty() { a.nearest_point(middle(b.corners())) } else { middle(&shared) };
            [middle(a.corners()), by, middle(b.corners())]
        };
        let (links, stand_markers) = (floor.links().map(link).collect(), geometry.stand_markers());
        Self { geometry, shapes, stand_markers, floor, links }
    }

    pub fn has_shapes_of(&self, other: &Self) -> bool {
        let outline =
            |room: &Self| (room.geometry.source.name().to_owned(), room.shapes.len(), room.stand_markers.len());
        outline(self) == outline(other)
    }

    /// The first of "thing", "thing-2" and so on that the file does not have.
    pub fn free_id(&self, stem: &str) -> String {
        let ids = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem}-{number}") });
        ids.into_iter().find(|id| !self.geometry.source.text().contains(&format!("\"{id}\""))).unwrap_or_default()
    }

    /// A whole pixel of the floor, a little way in from its edge.
    pub fn floor_near(&self, point: DVec2) -> Option<DVec2> {
        let edge = self.floor.nearest_point(point, None)?;
        let polygon = self.floor.polygons().iter().find(|polygon| polygon.contains(edge))?;
        let inside = [edge + DVec2::Y * 2.0 * SNAP_RADIUS, edge.move_towards(polygon.centre(), 2.0 * SNAP_RADIUS)]
            .map(DVec2::round);
        inside.into_iter().find(|&point| polygon.contains(point)).or(Some(edge))
    }

    pub fn outline(&self, shape: &Shape) -> &[DVec2] {
        self.shapes.iter().find(|(own, _)| own == shape).map_or(&[], |(_, outline)| outline)
    }

    pub fn shapes_where(&self, is_wanted: impl Fn(&Shape) -> bool) -> Shapes<'_> {
        Shapes(self.shapes.iter().filter(|(shape, _)| is_wanted(shape)).collect())
    }
}

pub fn is_floor(shape: &Shape) -> bool {
    matches!(shape, Shape::Floor { .. })
}

pub fn middle(points: &[DVec2]) -> DVec2 {
    points.iter().sum::<DVec2>() / points.len().max(1) as f64
}

/// The first of the nearest within reach.
pub fn nearest<T>(candidates: impl Iterator<Item = (T, DVec2)>, to: DVec2) -> Option<(T, DVec2)> {
    let in_reach = candidates.filter(|(_, at)| at.distance(to) <= SNAP_RADIUS);
    in_reach.min_by(|(_, a), (_, b)| a.distance(to).total_cmp(&b.distance(to)))
}

/// A corner of a shape, or the edge that starts there.
#[derive(Clone, Debug)]
pub struct Corner {
    pub shape: Shape,
    pub index: usize,
}

pub struct Shapes<'a>(Vec<&'a (Shape, Vec<DVec2>)>);

impl Shapes<'_> {
    pub fn corners(&self) -> impl Iterator<Item = (Corner, DVec2)> {
        self.edges().map(|(corner, (start, _))| (corner, start))
    }

    fn edges(&self) -> impl Iterator<Item = (Corner, (DVec2, DVec2))> {
        self.0
            .iter()
            .flat_map(|(shape, outline)| (0..).map(|index| Corner { shape: shape.clone(), index }).zip(edges(outline)))
    }

    pub fn edge_near(&self, point: DVec2) -> Option<(Corner, DVec2)> {
        nearest(self.edges().map(|(corner, edge)| (corner, nearest_on_edge(edge, point))), point)
    }

    /// The smallest that covers a point.
    pub fn covering(&self, point: DVec2) -> Option<Shape> {
        let covering = self.0.iter().filter(|(_, outline)| outline_contains(outline, point));
        covering.min_by(|a, b| signed_area(&a.1).abs().total_cmp(&signed_area(&b.1).abs())).map(|it| it.0.clone())
    }

    /// A corner if one is near, else a point of an edge, else a whole pixel.
    pub fn snap(&self, point: DVec2) -> DVec2 {
        let on_edge = || self.edge_near(point.round()).map(|(_, at)| to_a_thousandth(at));
        nearest(self.corners(), point).map(|(_, at)| at).or_else(on_edge).unwrap_or(point.round())
    }
}
