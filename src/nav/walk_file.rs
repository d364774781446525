//! Polygons as a RON file lists them.

use glam::DVec2;
use serde::Deserialize;

use super::floor::Floor;
use super::polygon::ConvexPolygon;
use crate::source::ron::Point;
use crate::source::{Problem, Problems, SourceFile, Spanned, ron};

const MAX_POLYGONS: usize = 2000;

type Polygons = Vec<ConvexPolygon>;

/// The floor of any RON struct that has a `walk` field.
pub fn read_floor(file: &SourceFile) -> Result<Floor, Problems> {
    #[derive(Deserialize)]
    struct Walk {
        walk: Vec<Vec<Point>>,
    }

    // RON would hold a struct's name, where it has one, against the name of the Rust type.
    let text = file.text();
    let opening = first_bracket(text).unwrap_or(0);
    let name_start = text[..opening].trim_end().trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    let unnamed = text[name_start..opening].replace(|c| c != '\n', " ");
    let file = SourceFile::new(file.name(), [&text[..name_start], &unnamed, &text[opening..]].concat());

    let Walk { walk } = ron::read(&file)?;
    Ok(Floor::new(convex_polygons(&file, None, &walk)?))
}

/// Checks the polygons of the `walk` field, or of the area with this id.
pub fn convex_polygons(file: &SourceFile, area: Option<&str>, outlines: &[Vec<Point>]) -> Result<Polygons, Problems> {
    if outlines.len() > MAX_POLYGONS {
        let cause = format!("a floor has more than the limit of {MAX_POLYGONS} polygons");
        return Err(Problem::in_file(file.name(), cause).into());
    }
    let (root, mut problems) = (Spanned::of(file.text()), Problems::default());
    let list = area.map_or(root.get("walk"), |id| root.get("areas")?.get(id));
    let polygon = |(index, outline): (usize, &Vec<Point>)| {
        let corners: Vec<DVec2> = outline.iter().map(|&point| point.into()).collect();
        let start = list.and_then(|list| list.items.get(index)).map_or(0, |polygon| polygon.span.start);
        let refuse = |error| file.problem(start..start + 1, format!("polygon {} {error}", index + 1));
        problems.take(ConvexPolygon::new(&corners).map_err(refuse))
    };
    let polygons = outlines.iter().enumerate().filter_map(polygon).collect();
    problems.or_value(polygons)
}

/// Where the first bracket outside a line comment stands.
fn first_bracket(text: &str) -> Option<usize> {
    let is_in_comment = |at: usize| text[..at].rsplit('\n').next().is_some_and(|line| line.contains("//"));
    text.match_indices('(').map(|(at, _)| at).find(|&at| !is_in_comment(at))
}
