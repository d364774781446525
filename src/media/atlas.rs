//! Packs the cells of a sprite sheet without their margins, which are most of it.

use glam::{UVec2, Vec2};

use super::bitmap::MAX_PICTURE_SIDE;
use super::canvas::Canvas;
use super::drawing::Drawing;
use super::raster::{Patch, Raster};

/// Cells along either side of a sheet.
const MAX_CELLS: u32 = 64;
/// In pixels, so that smooth scaling does not reach from one cell into the next.
const GAP: u32 = 1;

impl Drawing<'_> {
    /// One patch for each cell, row by row.
    pub fn atlas(&self, cell: Vec2, scale: f32) -> Option<Raster> {
        let cell = cell.min(self.size());
        let grid = ((self.size() + 0.5) / cell).floor().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_CELLS));
        let scale = scale.min((MAX_PICTURE_SIDE - (4 * GAP * MAX_CELLS) as f32) / self.size().max_element());
        let corners =
            (0..grid.y).flat_map(|row| (0..grid.x).map(move |column| UVec2::new(column, row).as_vec2() * cell));
        let cells: Vec<_> = corners.map(|corner| self.cell(corner, cell, scale)).collect::<Option<_>>()?;

        let width = cells.iter().map(|cell| cell.size.x + GAP).max()? * grid.x;
        let (patches, size) = shelve(&cells, width);
        let mut pixels = vec![0; 4 * size.element_product() as usize];
        for (cell, patch) in cells.into_iter().zip(&patches) {
            for (y, row) in (patch.corner.y..).zip(cell.pixels.chunks(4 * cell.size.x as usize)) {
                pixels[4 * (y * size.x + patch.corner.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Some(Raster { pixels, size, origin: Vec2::ZERO, scale, patches })
    }

    /// An empty cell is one clear pixel.
    fn cell(&self, corner: Vec2, size: Vec2, scale: f32) -> Option<Raster> {
        // Cells do not fall on whole pixels at every scale, and a shared pixel might hold some of the neighbour.
        let inset = 0.99 / scale;
        let drawn = self.region((corner + inset, corner + size - inset), scale).and_then(Canvas::cropped);
        drawn.or_else(|| Canvas::covering(corner, corner + inset, scale)).map(Canvas::finish)
    }
}

/// Sets the cells side by side in rows of this width. Also returns the size of them all.
fn shelve(cells: &[Raster], width: u32) -> (Vec<Patch>, UVec2) {
    let (mut next, mut bottom) = (UVec2::ZERO, 0);
    let place = |cell: &Raster| {
        let corner = if next.x + cell.size.x > width { UVec2::new(0, bottom) } else { next };
        (next, bottom) = (corner + UVec2::X * (cell.size.x + GAP), bottom.max(corner.y + cell.size.y + GAP));
        Patch { corner, size: cell.size, origin: cell.origin, is_solid: false }
    };
    (cells.iter().map(place).collect(), UVec2::new(width, bottom))
}
