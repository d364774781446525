//! Reads standard input a line at a time, as the lines come.

use std::io::{BufRead, Read, stdin};

use super::{Place, Problem};

const LONGEST_LINE: u64 = 64 << 10;

#[derive(Default)]
pub struct Lines {
    count: usize,
}

impl Lines {
    pub fn standard_input() -> Self {
        Self::default()
    }
}

impl Iterator for Lines {
    type Item = Result<(Place, String), Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.count += 1;
        let place = Place { file: "standard input".into(), line: Some(self.count) };
        let mut bytes = Vec::new();
        match stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
            Ok(0) => None,
            Ok(length) if length as u64 == LONGEST_LINE => {
                Some(Err(place.problem(format!("the line is longer than the limit of {LONGEST_LINE} bytes"))))
            }
            Ok(_) => {
                Some(Ok((place, String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end().to_owned())))
            }
            Err(error) => Some(Err(place.problem(format!("the line cannot be read: {error}")))),
        }
    }
}
