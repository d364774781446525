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

    pub fn backdrop(&self, scale: f32) -> Option<Raster> {
        self.rasterise(scale).map(|backdrop| backdrop.patched(true))
    }

    /// Cropped to its content. None where that draws nothing.
    pub fn part(&self, number: usize, scale: f32) -> Result<Option<Raster>, Problem> {
        let canvas = self.part_bounds(number).and_then(|(low, high)| {
            let margin = MARGIN / scale;
            let (low, high) = ((low - margin).max(Vec2::splat(-OVERHANG)), (high + margin).min(self.size() + OVERHANG));
            Canvas::covering(low, high.max(low), scale)
        });
        let Some(mut canvas) = canvas else { return Ok(None) };
        self.draw_part(number, &mut canvas)?;
        Ok(canvas.cropped().map(|canvas| canvas.finish().patched(false)))
    }

    pub(super) fn region(&self, (low, high): (Vec2, Vec2), scale: f32) -> Option<Canvas> {
        let mut canvas = Canvas::covering(low, high, scale)?;
        self.draw_backdrop(&mut canvas);
        Some(canvas)
    }
}
