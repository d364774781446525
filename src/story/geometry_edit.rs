//! Changes to a room's `geometry.ron`. Each rewrites only the shape or the point concerned.

use glam::DVec2;

use super::geometry::GeometryFile;
use super::room::outline_centre;
use crate::motion::Direction;
use crate::nav::{convex_pieces, cut_in_two, to_a_thousandth};
use crate::source::ron::Point;
use crate::source::{Problem, SourceFile, Spanned, Step, ron};

pub(super) const LOST: &str = "that is not written in a way that the editor can change";

/// A polygon of `walk` or of an area, or something else of the file that can be selected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Floor { area: Option<String>, index: usize },
    Hotspot(String),
    Slope(String),
    Spot(String),
}

impl Shape {
    /// Its id, and the map of the file that has it. The polygons of `walk` have none.
    pub fn entry(&self) -> Option<(&'static str, &str)> {
        match self {
            Self::Floor { area, .. } => Some(("areas", area.as_deref()?)),
            Self::Hotspot(id) => Some(("hotspots", id)),
            Self::Slope(id) => Some(("slopes", id)),
            Self::Spot(id) => Some(("spots", id)),
        }
    }

    pub fn renamed(&self, id: String) -> Self {
        match *self {
            Self::Floor { index, .. } => Self::Floor { area: Some(id), index },
            Self::Hotspot(_) => Self::Hotspot(id),
            Self::Slope(_) => Self::Slope(id),
            Self::Spot(_) => Self::Spot(id),
        }
    }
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
    Add {
        area: Option<String>,
        outline: Vec<DVec2>,
    },
    AddHotspot {
        id: String,
        outline: Vec<DVec2>,
        stand: DVec2,
    },
    AddSlope {
        id: String,
        outline: Vec<DVec2>,
    },
    AddSpot {
        id: String,
        at: DVec2,
    },
    Incline {
        id: String,
        uphill: Direction,
        rise: f64,
    },
    /// Moves an entry of the depth scale.
    Scale {
        index: usize,
        y: f64,
        size: f64,
    },
    Width(f64),
    Reshape(Shape, Vec<DVec2>),

    Cut(Shape, [DVec2; 2]),
    Remove(Shape),
    Move {
        id: String,
        to: DVec2,
    },
    Turn {
        id: String,
        to: Direction,
    },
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

    /// The floor's polygons, the hotspots and the slopes, in the file's order.
    pub fn shapes(&self) -> Vec<(Shape, Vec<DVec2>)> {
        let outline = |points: &[Point]| points.iter().map(|&point| point.into()).collect();
        let areas = self.file.areas.iter().map(|(id, polygons)| (Some(id.to_string()), polygons));
        let floor = [(None, &self.file.walk)].into_iter().chain(areas).flat_map(|(area, polygons)| {
            let shapes = (0..).map(move |index| Shape::Floor { area: area.clone(), index });
            shapes.zip(polygons.iter().map(|polygon| outline(polygon)))
        });
        let hotspots = self.file.hotspots.iter().map(|(id, it)| (Shape::Hotspot(id.to_string()), outline(&it.shape)));
        let slopes = self.file.slopes.iter().map(|(id, it)| (Shape::Slope(id.to_string()), outline(&it.shape)));
        floor.chain(hotspots).chain(slopes).collect()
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
            Self::parse(geometry.changed(change).map_err(|cause| Problem::in_file(self.source.name(), cause))?)
        })
    }

    /// The error is the cause.
    fn changed(&self, change: &GeometryEdit) -> Result<SourceFile, String> {
        use Step::{Field, Index, Key};
        let (file, text, root) = (&self.source, self.source.text(), Spanned::of(self.source.text()));
        let put = |shape: &Shape, outlines: &[Vec<DVec2>]| {
            Some(file.spliced(root.at(&path_of(shape))?.replace(text, &written(outlines))))
        };
        let set_marker = |id: &str, [in_hotspot, in_spot]: [&str; 2], value: String| {
            let (map, field) =
                if self.file.hotspots.get(id).is_some() { ("hotspots", in_hotspot) } else { ("spots", in_spot) };
            file.with_value(&[Field(map), Key(id), Field(field)], &value)
        };
        let pieces = |outline: &[DVec2]| {
            let outline: Vec<_> = outline.iter().copied().map(to_a_thousandth).collect();
            convex_pieces(&outline).map_err(|error| format!("that outline {error}"))
        };
        let changed = match change {
            GeometryEdit::Add { area, outline } => {
                let (list, pieces) = (list_of(area.as_deref()), written(&pieces(outline)?));
                match root.at(&list) {
                    Some(list) => Some(file.spliced(vec![list.append(text, &pieces)])),
                    None => file.with_value(&list, &format!("[{}]", pieces.join(", "))),
                }
            }
            GeometryEdit::AddHotspot { id, outline, stand } => {
                let face = Direction::towards(outline_centre(outline) - *stand);
                file.with_value(
                    &[Field("hotspots"), Key(id)],
                    &format!("(shape: {}, stand: {}, face: {face:?})", polygon(outline), point(*stand)),
                )
            }
            GeometryEdit::AddSlope { id, outline } => file.with_value(
                &[Field("slopes"), Key(id)],
                &format!("(shape: {}, uphill: Right, rise: 0.2)", polygon(outline)),
            ),
            GeometryEdit::AddSpot { id, at } => {
                file.with_value(&[Field("spots"), Key(id)], &format!("(at: {}, face: Down)", point(*at)))
            }
            GeometryEdit::Incline { id, uphill, rise } => {
                let turned = file.with_value(&[Field("slopes"), Key(id), Field("uphill")], &format!("{uphill:?}"));
                turned.and_then(|file| file.with_value(&[Field("slopes"), Key(id), Field("rise")], &rise.to_string()))
            }
            GeometryEdit::Scale { index, y, size } => {
                file.with_value(&[Field("scale"), Index(*index)], &point(DVec2::new(*y, *size)))
            }
            GeometryEdit::Width(width) => file.with_value(&[Field("width")], &width.to_string()),
            GeometryEdit::Reshape(shape @ Shape::Floor { .. }, outline) => put(shape, &pieces(outline)?),
            GeometryEdit::Reshape(_, outline) if outline.len() < 3 => Err("a shape needs three corners or more")?,
            GeometryEdit::Reshape(shape, outline) => put(shape, std::slice::from_ref(outline)),
            GeometryEdit::Cut(shape, [a, b]) => {
                let outline = self.shapes().into_iter().find(|(own, _)| own == shape).ok_or(LOST)?.1;
                put(shape, &cut_in_two(&outline, *a, *b).ok_or("that line does not cross the polygon")?)
            }
            GeometryEdit::Remove(shape @ Shape::Floor { area, .. })
                if root.at(&list_of(area.as_deref())).is_some_and(|list| list.items.len() > 1) =>
            {
                put(shape, &[])
            }
            GeometryEdit::Remove(shape) => {
                let (map, id) = shape.entry().ok_or("the floor needs at least one polygon")?;
                file.without_value(&[Field(map), Key(id)])
            }
            GeometryEdit::Move { id, to } => set_marker(id, ["stand", "at"], point(*to)),
            GeometryEdit::Turn { id, to } => set_marker(id, ["face", "face"], format!("{to:?}")),
        };
        Ok(changed.ok_or(LOST)?)
    }
}

fn point(point: DVec2) -> String {
    let DVec2 { x, y } = to_a_thousandth(point);
    format!("({x}, {y})")
}

fn list_of(area: Option<&str>) -> Vec<Step<'_>> {
    area.map_or(vec![Step::Field("walk")], |id| vec![Step::Field("areas"), Step::Key(id)])
}

/// To its outline.
fn path_of(shape: &Shape) -> Vec<Step<'_>> {
    match shape {
        Shape::Floor { area, index } => [list_of(area.as_deref()), vec![Step::Index(*index)]].concat(),
        _ => shape
            .entry()
            .into_iter()
            .flat_map(|(map, id)| [Step::Field(map), Step::Key(id), Step::Field("shape")])
            .collect(),
    }
}

pub(super) fn polygon(outline: &[DVec2]) -> String {
    format!("[{}]", Vec::from_iter(outline.iter().copied().map(point)).join(", "))
}

fn written(outlines: &[Vec<DVec2>]) -> Vec<String> {
    outlines.iter().map(|outline| polygon(outline)).collect()
}
