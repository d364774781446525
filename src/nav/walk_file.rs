//! Polygons as a RON file lists them.

use glam::DVec2;
use serde::Deserialize;

use super::{ConvexPolygon, Floor};
use crate::source::{
    Problem, Problems, SourceFile,
    ron::{self, Point},
};

const MOST_POLYGONS: usize = 2000;

/// The floor of any RON struct that has a `walk` field.
pub fn read_floor(file: &SourceFile) -> Result<Floor, Problems> {
    #[derive(Deserialize)]
    struct Walk {
        walk: Vec<Vec<Point>>,
    }

    // RON would hold a struct's name, where it has one, against the name of the Rust type.
    let text = file.text();
    let opening = code(text, 0).find(|&(_, c)| c == '(').map_or(0, |(at, _)| at);
    let name_start = text[..opening].trim_end().trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    let unnamed = text[name_start..opening].replace(|c| c != '\n', " ");
    let file = SourceFile::new(file.name(), [&text[..name_start], &unnamed, &text[opening..]].concat());

    let Walk { walk } = ron::read(&file)?;
    Ok(Floor::new(convex_polygons(&file, None, &walk)?))
}

/// Checks the polygons of the `walk` field, or of the area whose id stands at an offset of the file.
pub fn convex_polygons(
    file: &SourceFile,
    area: Option<usize>,
    outlines: &[Vec<Point>],
) -> Result<Vec<ConvexPolygon>, Problems> {
    if outlines.len() > MOST_POLYGONS {
        return Err(Problem::in_file(
            file.name(),
            format!("a floor has more than the limit of {MOST_POLYGONS} polygons"),
        )
        .into());
    }
    let text = file.text();
    let is_walk_field = |&(at, _): &(usize, char)| {
        let follows_word = text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        !follows_word && text[at..].strip_prefix("walk").is_some_and(|rest| rest.trim_start().starts_with(':'))
    };
    let list = area.or_else(|| Some(code(text, 0).find(is_walk_field)?.0)).unwrap_or(0);
    let mut depth = 0;
    let starts = code(text, list).filter(|&(_, c)| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == '[' && depth == 2
    });

    let mut problems = Problems::default();
    let mut polygons = Vec::new();
    for ((number, outline), start) in (1..).zip(outlines).zip(starts.map(|(at, _)| at).chain(std::iter::repeat(list))) {
        let corners: Vec<DVec2> = outline.iter().map(|&point| point.into()).collect();
        let polygon = ConvexPolygon::new(&corners)
            .map_err(|error| file.problem(start..start + 1, format!("polygon {number} {error}")));
        polygons.extend(problems.take(polygon));
    }
    problems.or_value(polygons)
}

/// The characters from an offset on that are outside line comments.
fn code(text: &str, from: usize) -> impl Iterator<Item = (usize, char)> {
    let mut in_comment = false;
    text.char_indices().skip_while(move |&(at, _)| at < from).filter(move |&(at, c)| {
        in_comment = c != '\n' && (in_comment || text[at..].starts_with("//"));
        !in_comment
    })
}
