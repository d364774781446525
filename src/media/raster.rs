//! A picture as pixels.

use glam::{UVec2, Vec2};

/// Straight, not premultiplied, RGBA pixels, and the part of the drawing that they cover.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    pub pixels: Vec<u8>,
    pub size: UVec2,
    pub origin: Vec2,
    /// Pixels for each unit of the drawing.
    pub scale: f32,
    /// The rectangles to draw of a room's layer, or the cells of an atlas.
    pub patches: Vec<Patch>,
}

impl Raster {
    pub fn premultiplied(mut self) -> Self {
        for [colour @ .., alpha] in self.pixels.as_chunks_mut::<4>().0 {
            *colour = colour.map(|channel| (u16::from(channel) * u16::from(*alpha) / 255) as u8);
        }
        self
    }

    /// The size in the drawing's units.
    pub fn extent(&self) -> Vec2 {
        self.size.as_vec2() / self.scale
    }
}

/// A rectangle of a raster that is drawn on its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// In the raster's pixels.
    pub corner: UVec2,
    pub size: UVec2,
    /// Where its corner lies in the drawing.
    pub origin: Vec2,
    pub is_solid: bool,
}
