//! Covers a layer with rectangles, so that its clear stretches are not drawn and its solid ones are not blended.

use glam::UVec2;

use super::raster::{Patch, Raster};

/// In pixels. Smaller tiles fit closer, and make more patches.
const TILE: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Fill {
    Clear,
    Mixed,
    Solid,
}

impl Raster {
    /// With patches over all that it draws.
    pub(super) fn patched(mut self) -> Self {
        for top in (0..self.size.y).step_by(TILE as usize) {
            let fill = |left| self.fill_of_tile(UVec2::new(left, top));
            let tiles: Vec<_> = (0..self.size.x).step_by(TILE as usize).map(|left| (left, fill(left))).collect();
            for run in tiles.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != Fill::Clear) {
                let (corner, is_solid) = (UVec2::new(run[0].0, top), run[0].1 == Fill::Solid);
                let size = (UVec2::new(run.len() as u32, 1) * TILE).min(self.size - corner);
                self.add(Patch { corner, size, origin: self.origin + corner.as_vec2() / self.scale, is_solid });
            }
        }
        self
    }

    /// Counts one more pixel all round, since smooth scaling reaches that far.
    fn fill_of_tile(&self, corner: UVec2) -> Fill {
        let (low, high) = (corner.saturating_sub(UVec2::ONE), (corner + TILE + 1).min(self.size));
        let rows = self.pixels.as_chunks::<4>().0.chunks(self.size.x as usize).take(high.y as usize);
        let pixels = rows.skip(low.y as usize).flat_map(|row| &row[low.x as usize..high.x as usize]);
        match pixels.fold((u8::MAX, 0), |(least, most), &[.., alpha]| (least.min(alpha), most.max(alpha))) {
            (_, 0) => Fill::Clear,
            (u8::MAX, _) => Fill::Solid,
            _ => Fill::Mixed,
        }
    }

    /// Lengthens the patch above, if that is of the same width and kind.
    fn add(&mut self, new: Patch) {
        let is_above = |patch: &&mut Patch| {
            (patch.corner + UVec2::Y * patch.size.y, patch.size.x, patch.is_solid)
                == (new.corner, new.size.x, new.is_solid)
        };
        match self.patches.iter_mut().rev().find(is_above) {
            Some(above) => above.size.y += new.size.y,
            None => self.patches.push(new),
        }
    }
}
