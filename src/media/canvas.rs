//! What a picture is drawn on.

use glam::{UVec2, Vec2};
use resvg::tiny_skia::{IntRect, Pixmap, PremultipliedColorU8, Transform};

use super::bitmap::MAX_PICTURE_SIDE;
use super::raster::Raster;

/// A pixmap that lies on whole pixels of the drawing, so that layers meet without seams.
pub(super) struct Canvas {
    pub pixmap: Pixmap,
    corner: Vec2,
    scale: f32,
}

impl Canvas {
    pub fn covering(low: Vec2, high: Vec2, scale: f32) -> Option<Self> {
        let scale = scale.min((MAX_PICTURE_SIDE - 2.0) / (high - low).max_element());
        Self::between((low * scale).floor(), (high * scale).ceil(), scale)
    }

    /// From one whole pixel of the drawing to another.
    pub fn between(corner: Vec2, end: Vec2, scale: f32) -> Option<Self> {
        let size = (end - corner).as_uvec2();
        Some(Self { pixmap: Pixmap::new(size.x, size.y)?, corner, scale })
    }

    /// From the drawing's units to the canvas's pixels.
    pub fn transform(&self) -> Transform {
        Transform::from_scale(self.scale, self.scale).post_translate(-self.corner.x, -self.corner.y)
    }

    /// The corners of what it covers, in the drawing's units.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let size = UVec2::new(self.pixmap.width(), self.pixmap.height()).as_vec2();
        (self.corner / self.scale, (self.corner + size) / self.scale)
    }

    /// Cut down to the pixels drawn, and one more all round. A clipped group's bounds can be far larger than those.
    pub fn cropped(self) -> Option<Self> {
        let rows = || self.pixmap.pixels().chunks_exact(self.pixmap.width() as usize);
        let is_drawn = |pixel: &PremultipliedColorU8| pixel.alpha() > 0;
        let (top, bottom) =
            (rows().position(|row| row.iter().any(is_drawn))?, rows().rposition(|row| row.iter().any(is_drawn))?);
        let left = rows().filter_map(|row| row.iter().position(is_drawn)).min()?;
        let right = rows().filter_map(|row| row.iter().rposition(is_drawn)).max()?;
        let (left, top) = (left.saturating_sub(1), top.saturating_sub(1));
        let kept = IntRect::from_ltrb(left as i32, top as i32, right as i32 + 2, bottom as i32 + 2)?;
        let corner = self.corner + Vec2::new(left as f32, top as f32);
        Some(Self { pixmap: self.pixmap.clone_rect(kept)?, corner, ..self })
    }

    pub fn finish(self) -> Raster {
        let size = UVec2::new(self.pixmap.width(), self.pixmap.height());
        let mut pixels = self.pixmap.take_demultiplied();
        bleed_colour(&mut pixels, size.x as usize);
        Raster { pixels, size, origin: self.corner / self.scale, scale: self.scale, patches: Vec::new() }
    }
}

/// Gives clear pixels a neighbour's colour, or smooth scaling would blend black into every edge.
fn bleed_colour(pixels: &mut [u8], width: usize) {
    let (pixels, _) = pixels.as_chunks_mut::<4>();
    for at in 0..pixels.len() {
        if pixels[at][3] == 0 {
            let around = [at.wrapping_sub(1), at + 1, at.wrapping_sub(width), at + width];
            let drawn = around.into_iter().filter_map(|other| pixels.get(other)).find(|other| other[3] > 0);
            pixels[at] = drawn.map_or(pixels[at], |&[r, g, b, _]| [r, g, b, 0]);
        }
    }
}
