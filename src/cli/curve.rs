//! `curve eval` and `curve plot`.

use std::io::Write;
use std::path::PathBuf;

use clap::Subcommand;

use super::failure::{Failure, write_file};
use crate::curve::plot::without_noise;
use crate::curve::{CurveFile, Value, plot};
use crate::source::SourceFile;

#[derive(Subcommand)]
pub enum Command {
    /// Print a curve's value at each X, one number a line
    Eval {
        /// A curve file
        file: PathBuf,
        /// The curve's name
        #[arg(long)]
        name: String,
        /// The inputs
        #[arg(required = true, allow_negative_numbers = true, value_parser = input)]
        x: Vec<f64>,
    },
    /// Draw a file's curves, with axes
    Plot {
        /// A curve file
        file: PathBuf,
        /// The picture to write
        #[arg(long, value_name = "FILE.svg")]
        out: PathBuf,
    },
}

fn input(text: &str) -> Result<f64, &'static str> {
    text.replace('−', "-").parse().ok().filter(|x: &f64| !x.is_nan()).ok_or("not a number")
}

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::Eval { file, name, x } => {
            let file = CurveFile::parse(SourceFile::open(file)?)?;
            let entry = file.entry(name)?;
            let value_at = |x| match &entry.value {
                Value::Curve(curve) => curve.get_result(x),
                Value::Parameter(value) => *value,
            };
            let mut out = std::io::stdout().lock();
            Ok(x.iter().try_for_each(|&x| writeln!(out, "{}", without_noise(value_at(x))))?)
        }
        Command::Plot { file, out } => {
            if out.canonicalize().is_ok_and(|out| file.canonicalize().is_ok_and(|file| file == out)) {
                return Err(Failure::Usage("--out names the curve file itself, which would be lost".into()));
            }
            Ok(write_file(out, &plot::to_svg(&CurveFile::parse(SourceFile::open(file)?)?))?)
        }
    }
}
