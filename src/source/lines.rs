//! Reads standard input a line at a time, as the lines come.

use std::io::{BufRead, Read, stdin};

use super::problem::{Problem, SourceLocation};

const MAX_LINE_LENGTH: u64 = 64 << 10;

pub fn standard_input_lines() -> impl Iterator<Item = Result<(SourceLocation, String), Problem>> {
    (1..).map_while(|line| {
        let (location, mut bytes) = (SourceLocation { file: "standard input".into(), line: Some(line) }, Vec::new());
        let refuse = |cause: String| Some(Err(location.problem(format!("the line {cause}"))));
        match stdin().lock().take(MAX_LINE_LENGTH).read_until(b'\n', &mut bytes).map(|length| length as u64) {
            Ok(0) => None,
            Ok(MAX_LINE_LENGTH) => refuse(format!("is longer than the limit of {MAX_LINE_LENGTH} bytes")),
            Ok(_) => Some(Ok((location, String::from_utf8_lossy(&bytes).trim_matches('\u{feff}').trim_end().into()))),
            Err(error) => refuse(format!("cannot be read: {error}")),
        }
    })
}
