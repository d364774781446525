//! Turns a drawing into pixels, whole or in layers.

use glam::Vec2;

use super::canvas::Canvas;
use super::drawing::Drawing;
use super::raster::Raster;
use crate::source::Problem;

/// Parts may overhang the picture, since they move, but not without end.
const OVERHANG: f32 = 400.0;
/// In pixels. The renderer drops some of a thin line that runs along the edge of what it draws on.
const MARGIN: f32 = 2.0;

impl Drawing<'_> {
    /// Without its parts.
    pub fn rasterise(&self, scale: f32) -> Option<Raster> {
        self.excerpt((Vec2::ZERO, self.size()), scale)
    }

    /// One region, without the parts.
    pub fn excerpt(&self, region: (Vec2, Vec2), scale: f32) -> Option<Raster> {
        self.region(region, scale).map(Canvas::finish)
    }

    /// Cropped to its content. None where that draws nothing.
    pub fn part(&self, number: usize, scale: f32) -> Result<Option<Raster>, Problem> {
        let canvas = self.part_region(number, scale).and_then(|(low, high)| Canvas::covering(low, high, scale));
        let Some(mut canvas) = canvas else { return Ok(None) };
        self.part_painter(number)?(&mut canvas);
        Ok(canvas.cropped().map(Canvas::finish))
    }

    /// The corners of what a part is drawn on.
    pub(super) fn part_region(&self, number: usize, scale: f32) -> Option<(Vec2, Vec2)> {
        let ((low, high), margin) = (self.part_bounds(number)?, MARGIN / scale);
        let low = (low - margin).max(Vec2::splat(-OVERHANG));
        Some((low, (high + margin).min(self.size() + OVERHANG).max(low)))
    }

    pub(super) fn region(&self, (low, high): (Vec2, Vec2), scale: f32) -> Option<Canvas> {
        let mut canvas = Canvas::covering(low, high, scale)?;
        self.draw_backdrop(&mut canvas);
        Some(canvas)
    }
}
