//! From the room's coordinates, depths and colours to the renderer's.

use bevy::prelude::*;

use crate::media::Raster;
use crate::story::{Colour, Depth, Part};

#[derive(Clone, Copy, Debug)]
pub enum DrawOrder {
    Far,
    Backdrop,
    Back,
    Shadow,
    /// Among the people, with feet at this y.
    Floor(f32),
    Front,
    Highlight,
}

impl From<Depth> for DrawOrder {
    fn from(depth: Depth) -> Self {
        match depth {
            Depth::Far => Self::Far,
            Depth::Back => Self::Back,
            Depth::Floor(y) => Self::Floor(y as f32),
            Depth::Front => Self::Front,
        }
    }
}

impl DrawOrder {
    /// `rank` settles ties.
    pub fn z(self, rank: usize) -> f32 {
        let band = match self {
            Self::Far => -3.0,
            Self::Backdrop => -2.0,
            Self::Back => -1.0,
            Self::Shadow => 0.0,
            Self::Floor(y) => 1.0 + y.clamp(0.0, 700.0),
            Self::Front => 800.0,
            Self::Highlight => 900.0,
        };
        band + rank as f32 * 0.001
    }
}

/// The z of a room's part, given its place among the parts. Of two at one depth, the later is in front.
pub fn part_z(part: &Part, index: usize) -> f32 {
    DrawOrder::from(part.depth).z(index + 1)
}

/// A room's y runs down, and the world's up.
pub fn to_world(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}

/// What a raster covers of its drawing.
pub fn region_of(raster: &Raster) -> Rect {
    Rect::from_corners(raster.origin, raster.origin + raster.extent())
}

/// The product of several colours.
pub fn tint(colours: &[Colour]) -> Color {
    let channel = |at: usize| colours.iter().map(|colour| f32::from(colour.0[at]) / 255.0).product();
    Color::srgb(channel(0), channel(1), channel(2))
}

pub fn visible_if(condition: bool) -> Visibility {
    if condition { Visibility::Inherited } else { Visibility::Hidden }
}
