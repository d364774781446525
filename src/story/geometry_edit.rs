//! Changes to a room's `geometry.ron`. Each rewrites only the shape or the point concerned.

use glam::DVec2;

use super::geometry::GeometryFile;
use crate::motion::Direction;
use crate::nav::{convex_pieces, cut_in_two, to_a_thousandth};
use crate::source::ron::Point;
use crate::source::{Problem, SourceFile, Spanned, Splice, ron};

/// A polygon of `walk` or of an area, or the outline of a hotspot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Floor { area: Option<String>, index: usize },
    Hotspot(String),
}

/// A named spot, or a hotspot's standing point.
#[derive(Clone, Debug, PartialEq)]
pub struct StandMarker {
    pub id: String,
    pub at: DVec2,
    pub face: Direction,
    pub is_stand: bool,
}

/// A concave outline of floor becomes several polygons. A cut runs along the line through its two points.
#[derive(Clone, Debug, PartialEq)]
pub enum GeometryEdit {
    Add { area: Option<String>, outline: Vec<DVec2> },
    Reshape(Shape, Vec<DVec2>),

    Cut(Shape, [DVec2; 2]),
    Remove(Shape),
    Move { id: String, to: DVec2 },
    Turn { id: String, to: Direction },
}

/// A geometry file, as text and as numbers.
#[derive(Clone, Debug)]
pub struct Geometry {
    pub source: SourceFile,
    pub file: GeometryFile,
}

impl Geometry {
    pub fn parse(source: SourceFile) -> Result<Self, Problem> {
        Ok(Self { file: ron::read(&source)?, source })
    }

    /// The floor's polygons and then the hotspots, in the file's order.
    pub fn shapes(&self) -> Vec<(Shape, Vec<DVec2>)> {
        let outline = |points: &[Point]| points.iter().map(|&point| point.into()).collect();
        let areas = self.file.areas.iter().map(|(id, polygons)| (Some(id.to_string()), polygons));
        let floor = [(None, &self.file.walk)].into_iter().chain(areas).flat_map(|(area, polygons)| {
            let shapes = (0..).map(move |index| Shape::Floor { area: area.clone(), index });
            shapes.zip(polygons.iter().map(|polygon| outline(polygon)))
        });
        let hotspots = self.file.hotspots.iter().map(|(id, it)| (Shape::Hotspot(id.to_string()), outline(&it.shape)));
        floor.chain(hotspots).collect()
    }

    pub fn stand_markers(&self) -> Vec<StandMarker> {
        let mark =
            |id: &str, at: Point, face, is_stand| StandMarker { id: id.to_owned(), at: at.into(), face, is_stand };
        let hotspots = self.file.hotspots.iter();
        let stands = hotspots.filter_map(|(id, it)| Some(mark(id, it.stand?, it.face.unwrap_or(Direction::Up), true)));
        stands.chain(self.file.spots.iter().map(|(id, spot)| mark(id, spot.at, spot.face, false))).collect()
    }

    /// All the changes or none. List them in the file's order: the last is made first, since a split renumbers.
    pub fn edited(&self, changes: &[GeometryEdit]) -> Result<Self, Problem> {
        changes.iter().rev().try_fold(self.clone(), |geometry, change| {
            let splices = geometry.splices(change).map_err(|cause| Problem::in_file(self.source.name(), cause))?;
            Self::parse(geometry.source.spliced(splices))
        })
    }

    /// The error is the cause.
    fn splices(&self, change: &GeometryEdit) -> Result<Vec<Splice>, String> {
        const LOST: &str = "that is not written in a way that the editor can change";
        let (text, root) = (self.source.text(), Spanned::of(self.source.text()));
        let polygons = |area: &Option<String>| area.as_ref().map_or(root.get("walk"), |id| root.get("areas")?.get(id));
        let put = |shape: &Shape, outlines: &[Vec<DVec2>]| {
            let old = match shape {
                Shape::Floor { area, index } => polygons(area)?.items.get(*index)?,
                Shape::Hotspot(id) => root.get("hotspots")?.get(id)?.get("shape")?,
            };
            Some(old.replace(text, &written(outlines)))
        };
        let set = |id: &str, [in_hotspot, in_spot]: [&str; 2], value: String| {
            let within = |map, field| Some((root.get(map)?.get(id)?, field));
            let (owner, field) = within("hotspots", in_hotspot).or_else(|| within("spots", in_spot))?;
            Some(match owner.get(field) {
                Some(old) => old.replace(text, &[value]),
                None => vec![owner.append(text, &[format!("{field}: {value}")])],
            })
        };
        let pieces = |outline: &[DVec2]| {
            let outline: Vec<_> = outline.iter().copied().map(to_a_thousandth).collect();
            convex_pieces(&outline).map_err(|error| format!("that outline {error}"))
        };
        let splices = match change {
            GeometryEdit::Add { area, outline } => {
                let pieces = written(&pieces(outline)?);
                polygons(area).map(|list| vec![list.append(text, &pieces)])
            }
            GeometryEdit::Reshape(shape @ Shape::Floor { .. }, outline) => put(shape, &pieces(outline)?),
            GeometryEdit::Reshape(_, outline) if outline.len() < 3 => Err("a hotspot needs three corners or more")?,
            GeometryEdit::Reshape(shape, outline) => put(shape, std::slice::from_ref(outline)),
            GeometryEdit::Cut(Shape::Hotspot(_), _) | GeometryEdit::Remove(Shape::Hotspot(_)) => {
                Err("a hotspot goes with a thing of room.ron, so add or remove the two in a text editor")?
            }
            GeometryEdit::Cut(shape, [a, b]) => {
                let outline = self.shapes().into_iter().find(|(own, _)| own == shape).ok_or(LOST)?.1;
                put(shape, &cut_in_two(&outline, *a, *b).ok_or("that line does not cross the polygon")?)
            }
            GeometryEdit::Remove(Shape::Floor { area: None, .. }) if self.file.walk.len() == 1 => {
                Err("the floor needs at least one polygon")?
            }
            GeometryEdit::Remove(shape) => put(shape, &[]),
            GeometryEdit::Move { id, to } => set(id, ["stand", "at"], point(*to)),
            GeometryEdit::Turn { id, to } => set(id, ["face", "face"], format!("{to:?}")),
        };
        Ok(splices.ok_or(LOST)?)
    }
}

fn point(point: DVec2) -> String {
    let DVec2 { x, y } = to_a_thousandth(point);
    format!("({x}, {y})")
}

fn written(outlines: &[Vec<DVec2>]) -> Vec<String> {
    let list = |outline: &Vec<DVec2>| outline.iter().copied().map(point).collect::<Vec<_>>().join(", ");
    outlines.iter().map(|outline| format!("[{}]", list(outline))).collect()
}
