//! Cuts a layer into bands, so that it can go to the graphics card a little at a time.

use glam::UVec2;

use super::raster::{Patch, Raster};

/// Four fit in the graphics driver's smallest block of memory.
const BAND_PIXELS: u32 = 240_000;

impl Raster {
    /// From the top down, as wide as the layer. Their patches together are the layer's.
    pub fn bands(&self) -> impl Iterator<Item = Self> {
        let rows = (BAND_PIXELS / self.size.x).max(1);
        let tops = (0..self.size.y).step_by(rows as usize);
        tops.map(move |top| self.cut(UVec2::new(0, top), UVec2::new(self.size.x, top + rows)))
    }

    /// Cut down to its patches. None if it has none.
    pub fn trimmed(&self) -> Option<Self> {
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
