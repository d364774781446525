//! How a character's sprite sheet is cut into clips.

use serde::Deserialize;

use crate::motion::Direction;
use crate::source::SourceLocation;
use crate::source::ron::{Named, Point, sane_number};

#[derive(Debug)]
pub struct SpriteSheet {
    /// The path of its picture within `assets`.
    pub drawing: String,
    /// The room's pixels for each of the picture's. The other sizes are in the room's.
    pub zoom: f64,
    pub cell: glam::DVec2,
    pub feet: glam::DVec2,
    /// From the feet to where speech appears.
    pub height: f64,
    pub clips: Named<Clip>,
    pub location: SourceLocation,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SheetFile {
    pub zoom: Option<f64>,
    pub cell: Point,
    pub feet: Point,
    #[serde(deserialize_with = "sane_number")]
    pub height: f64,
    pub clips: Named<Clip>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clip {
    pub frames: Vec<usize>,
    #[serde(deserialize_with = "sane_number")]
    pub fps: f64,
}

impl Clip {
    /// The cell to show after so many plays of the whole clip.
    pub fn frame(&self, cycles: f64) -> usize {
        let index = (cycles.rem_euclid(1.0) * self.frames.len() as f64) as usize;
        self.frames.get(index).or(self.frames.last()).copied().unwrap_or_default()
    }

    pub fn frame_after(&self, seconds: f64) -> usize {
        self.frame(seconds * self.fps / self.frames.len() as f64)
    }
}

impl SpriteSheet {
    /// The clip of that name for a facing, with its full name. Left is drawn from right, and is the caller's to mirror.
    pub fn clip(&self, name: &str, facing: Direction) -> Option<(&str, &Clip)> {
        let drawn = if facing == Direction::Left { Direction::Right } else { facing };
        let with_suffix = |suffix: Option<Direction>| {
            let matches = |id: &str| match (id.strip_prefix(name), suffix) {
                (Some(rest), Some(facing)) => rest.strip_prefix('-') == Some(facing.name()),
                (rest, _) => rest == Some(""),
            };
            self.clips.iter().find(|(id, _)| matches(id)).map(|(id, clip)| (&**id, clip))
        };
        [Some(drawn), None, Some(Direction::Right)].into_iter().find_map(with_suffix)
    }
}
