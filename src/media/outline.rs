//! The glow around a thing under the pointer.

use glam::Vec2;
use resvg::tiny_skia::{ColorU8, FillRule, LineJoin, Mask, Paint, PathBuilder, Pixmap, Stroke};

use super::canvas::Canvas;
use super::drawing::Drawing;
use super::raster::Raster;

/// The glow's reach, in the drawing's units.
const REACH: f32 = 6.0;
/// The width of its bright part. The rest is dark, so that it shows on a pale wall too.
const LINE: f32 = 2.5;
/// How far the glow may stray outside the hotspot.
const LEEWAY: f32 = 22.0;
/// A hotspot's straight edges follow nothing in the picture, so they glow less.
const HOTSPOT_OPACITY: f32 = 0.4;

impl Drawing<'_> {
    /// A white glow around its first part, or around the hotspot where it has no such part.
    pub fn outline(&self, hotspot: &[Vec2]) -> Option<Raster> {
        let (low, high) = hotspot.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let (low, high) = ((low - LEEWAY).max(Vec2::splat(-REACH)), (high + LEEWAY).min(self.size() + REACH));
        let mut canvas = Canvas::covering(low, high.max(low), 1.0)?;
        let mut path = PathBuilder::new();
        path.move_to(hotspot.first()?.x, hotspot.first()?.y);
        hotspot.iter().for_each(|corner| path.line_to(corner.x, corner.y));
        path.close();
        let (path, transform) = (path.finish()?, canvas.transform());

        let is_drawn = self.part_bounds(0).is_some() && self.part_painter(0).map(|draw| draw(&mut canvas)).is_ok();
        if !is_drawn {
            canvas.pixmap.fill_path(&path, &Paint::default(), FillRule::Winding, transform, None);
        }
        turn_into_glow(&mut canvas.pixmap, if is_drawn { 1.0 } else { HOTSPOT_OPACITY });

        // An element may go on behind other things, as the sea does. Its hotspot says where it can be seen.
        let mut seen = Mask::new(canvas.pixmap.width(), canvas.pixmap.height())?;
        let border =
            path.stroke(&Stroke { width: 2.0 * LEEWAY, line_join: LineJoin::Round, ..Stroke::default() }, 1.0)?;
        [path, border].iter().for_each(|part| seen.fill_path(part, FillRule::Winding, true, transform));
        canvas.pixmap.apply_mask(&seen);
        Some(canvas.cropped()?.finish())
    }
}

/// Replaces a picture by a halo around its solid parts, fading with the distance from them.
fn turn_into_glow(pixmap: &mut Pixmap, opacity: f32) {
    let width = pixmap.width() as isize;
    let solidity: Vec<f32> =
        pixmap.pixels().iter().map(|pixel| (f32::from(pixel.alpha()) / 128.0 - 0.9).clamp(0.0, 1.0)).collect();
    let mut distance: Vec<f32> = solidity.iter().map(|&solid| if solid > 0.0 { 1.0 - solid } else { REACH }).collect();
    // A chamfer transform: one sweep down the picture and one back up.
    let neighbours = [(1, 1.0), (width, 1.0), (width - 1, 1.414), (width + 1, 1.414)];
    let sweeps = (0..distance.len()).map(|at| (at, -1)).chain((0..distance.len()).rev().map(|at| (at, 1)));
    for (at, direction) in sweeps {
        for (offset, step) in neighbours {
            if let Some(&other) = distance.get(at.wrapping_add_signed(direction * offset)) {
                distance[at] = distance[at].min(other + step);
            }
        }
    }
    for ((pixel, distance), solid) in pixmap.pixels_mut().iter_mut().zip(distance).zip(solidity) {
        let alpha = 255.0 * opacity * (1.0 - solid) * ((REACH - distance) / (REACH - LINE)).clamp(0.0, 1.0);
        let light = (255.0 * (LINE + 0.5 - distance).clamp(0.0, 1.0)) as u8;
        *pixel = ColorU8::from_rgba(light, light, light, alpha as u8).premultiply();
    }
}
