//! `path`: shortest paths over the floor of any RON file.

use std::io::Write;
use std::path::PathBuf;

use glam::DVec2;

use super::failure::Failure;
use crate::nav::read_floor;
use crate::source::{SourceFile, standard_input_lines};

#[derive(clap::Args)]
pub struct Arguments {
    /// A RON struct with a `walk` field, such as a room's geometry.ron
    file: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let floor = read_floor(&SourceFile::open(&arguments.file)?)?;
    let mut out = std::io::stdout().lock();
    for line in standard_input_lines() {
        let (location, line) = line?;
        let words =
            line.split('#').next().unwrap_or_default().split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        match words.filter(|word| !word.is_empty()).map(number).collect::<Option<Vec<f64>>>().as_deref() {
            Some([]) => {}
            Some(&[x1, y1, x2, y2]) => match floor.path(DVec2::new(x1, y1), DVec2::new(x2, y2)) {
                Some(path) => {
                    let points: String =
                        path.points.iter().map(|point| format!(" {} {}", tidy(point.x), tidy(point.y))).collect();
                    writeln!(out, "{:.6}{points}", path.length())?;
                }
                None => writeln!(out, "none")?,
            },
            _ => Err(location.problem(format!("expected four numbers, x1 y1 x2 y2, not \"{line:.60}\"")))?,
        }
    }
    Ok(())
}

fn tidy(coordinate: f64) -> f64 {
    (coordinate * 1e6).round() / 1e6 + 0.0
}
