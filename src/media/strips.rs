//! Draws a layer as upright strips, so that it is never in memory whole and only those in view need be uploaded.

use glam::{UVec2, Vec2};

use super::canvas::Canvas;
use super::drawing::Drawing;
use super::raster::{Patch, Raster};
use crate::source::Problem;

/// In pixels.
const STRIP_WIDTH: usize = 320;
/// So many are drawn at once, since each drawing goes through all the shapes again.
const STRIPS_A_SECTION: usize = 4;
/// In pixels. The edge of a canvas changes how the lines near it are smoothed, so sections overlap.
const OVERLAP: f32 = 4.0;

impl Drawing<'_> {
    /// Each is drawn when it is asked for. Together they are as wide as the drawing.
    pub fn backdrop_strips(&self, scale: f32) -> impl Iterator<Item = Raster> {
        sections((Vec2::ZERO, self.size()), scale).flat_map(|(mut canvas, lefts)| {
            self.draw_backdrop(&mut canvas);
            let section = canvas.finish().patched();
            lefts.filter_map(move |left| section.strip(left))
        })
    }

    /// Each is cut down to what it draws.
    pub fn part_strips(&self, number: usize, scale: f32) -> Result<impl Iterator<Item = Raster>, Problem> {
        let (draw, region) = (self.part_painter(number)?, self.part_region(number, scale));
        Ok(region.into_iter().flat_map(move |region| sections(region, scale)).flat_map(move |(mut canvas, lefts)| {
            draw(&mut canvas);
            let section = canvas.cropped().map(|canvas| canvas.finish().patched());
            lefts.filter_map(move |left| section.as_ref()?.strip(left)?.trimmed())
        }))
    }
}

/// Canvases that cover a region between them, each with the left edges of its strips in the drawing's pixels.
fn sections((low, high): (Vec2, Vec2), scale: f32) -> impl Iterator<Item = (Canvas, impl Iterator<Item = i32>)> {
    const WIDTH: usize = STRIP_WIDTH * STRIPS_A_SECTION;
    let (low, high) = ((low * scale).floor(), (high * scale).ceil());
    (low.x as i32..high.x as i32).step_by(WIDTH).filter_map(move |left| {
        let right = left + WIDTH as i32;
        let corner = low.with_x((left as f32 - OVERLAP).max(low.x));
        let canvas = Canvas::between(corner, high.with_x((right as f32 + OVERLAP).min(high.x)), scale)?;
        Some((canvas, (left..right).step_by(STRIP_WIDTH)))
    })
}

impl Raster {
    /// None if it lies outside the raster.
    fn strip(&self, left: i32) -> Option<Self> {
        let left = left - (self.origin.x * self.scale).round() as i32;
        let [from, to] = [left, left + STRIP_WIDTH as i32].map(|x| x.clamp(0, self.size.x as i32) as u32);
        (from < to).then(|| self.cut(UVec2::new(from, 0), UVec2::new(to, self.size.y)))
    }

    /// Cut down to its patches. None if it has none.
    fn trimmed(&self) -> Option<Self> {
        let low = self.patches.iter().map(|patch| patch.corner).reduce(UVec2::min)?;
        Some(self.cut(low, self.patches.iter().map(|patch| patch.corner + patch.size).reduce(UVec2::max)?))
    }

    /// It keeps one more pixel all round than its patches, since smooth scaling reaches that far.
    fn cut(&self, low: UVec2, high: UVec2) -> Self {
        let (from, to) = (low.saturating_sub(UVec2::ONE), (high + 1).min(self.size));
        let place = |pixel: UVec2| self.origin + pixel.as_vec2() / self.scale;
        let patches = self.patches.iter().filter_map(|patch| {
            let corner = patch.corner.max(low);
            let size = (patch.corner + patch.size).min(high).saturating_sub(corner);
            (size.min_element() > 0).then(|| Patch { corner: corner - from, size, origin: place(corner), ..*patch })
        });
        let rows = self.pixels.chunks(4 * self.size.x as usize).take(to.y as usize).skip(from.y as usize);
        let pixels = Vec::from_iter(rows.map(|row| &row[4 * from.x as usize..4 * to.x as usize])).concat();
        Self { pixels, size: to - from, origin: place(from), scale: self.scale, patches: patches.collect() }
    }
}
