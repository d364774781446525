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
/// In pixels, so that one can be unpacked and uploaded within a frame.
const PAGE_WIDTH: u32 = 512;

impl Drawing<'_> {
    /// Its pages, each drawn when it is asked for. Their patches together are the cells, row by row.
    pub fn atlas(&self, cell: Vec2, scale: f32) -> impl Iterator<Item = Raster> {
        let cell = cell.min(self.size());
        let grid = ((self.size() + 0.5) / cell).floor().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_CELLS));
        let scale = scale.min((MAX_PICTURE_SIDE - (4 * GAP) as f32) / self.size().max_element());
        let corners =
            (0..grid.y).flat_map(move |row| (0..grid.x).map(move |column| UVec2::new(column, row).as_vec2() * cell));
        let mut cells = corners.map_while(move |corner| self.cell(corner, cell, scale)).peekable();
        std::iter::from_fn(move || {
            let mut row = vec![cells.next()?];
            while let Some(cell) = cells.next_if(|next| width_of(&row) + next.size.x < PAGE_WIDTH) {
                row.push(cell);
            }
            Some(side_by_side(&row, scale))
        })
    }

    /// An empty cell is one clear pixel.
    fn cell(&self, corner: Vec2, size: Vec2, scale: f32) -> Option<Raster> {
        // Cells do not fall on whole pixels at every scale, and a shared pixel might hold some of the neighbour.
        let inset = 0.99 / scale;
        let drawn = self.region((corner + inset, corner + size - inset), scale).and_then(Canvas::cropped);
        drawn.or_else(|| Canvas::covering(corner, corner + inset, scale)).map(Canvas::finish)
    }
}

fn width_of(cells: &[Raster]) -> u32 {
    cells.iter().map(|cell| cell.size.x + GAP).sum()
}

fn side_by_side(cells: &[Raster], scale: f32) -> Raster {
    let size = UVec2::new(width_of(cells), cells.iter().map(|cell| cell.size.y + GAP).max().unwrap_or(GAP));
    let (mut pixels, mut patches) = (vec![0; 4 * size.element_product() as usize], Vec::new());
    for (index, cell) in cells.iter().enumerate() {
        let left = width_of(&cells[..index]);
        for (to, from) in pixels.chunks_mut(4 * size.x as usize).zip(cell.pixels.chunks(4 * cell.size.x as usize)) {
            to[4 * left as usize..][..from.len()].copy_from_slice(from);
        }
        patches.push(Patch { corner: UVec2::X * left, size: cell.size, origin: cell.origin, is_solid: false });
    }
    Raster { pixels, size, origin: Vec2::ZERO, scale, patches }
}
