//! Packs the cells of a sprite sheet without their margins, which are most of it.

use glam::{UVec2, Vec2};

use super::{Drawing, Patch, Raster, drawing::LARGEST_PICTURE, raster::Canvas};

/// Cells along either side of a sheet.
const MOST_CELLS: u32 = 64;
/// In pixels, so that smooth scaling does not reach from one cell into the next.
const GAP: u32 = 1;

impl Drawing {
    /// One patch for each cell, row by row.
    pub fn atlas(&self, cell: Vec2, scale: f32) -> Option<Raster> {
        let cell = cell.min(self.size());
        let grid = ((self.size() + 0.5) / cell).floor().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MOST_CELLS));
        let scale = scale.min((LARGEST_PICTURE - (4 * GAP * MOST_CELLS) as f32) / self.size().max_element());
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
        let drawn = self.region((corner + inset, corner + size - inset), &[], scale).and_then(Canvas::cropped);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::SourceFile;

    #[test]
    fn a_cell_keeps_its_number_its_place_and_its_pixels() {
        let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">
            <g id="a"><rect x="10" y="20" width="30" height="40" fill="#f00"/></g>
            <g id="b"><rect x="150" y="110" width="10" height="10" fill="#00f"/></g></svg>"##;
        let atlas = Drawing::parse(&SourceFile::new("a.svg", svg)).unwrap().atlas(Vec2::splat(100.0), 2.0).unwrap();
        let colour = |cell: usize, in_drawing: Vec2| {
            let patch = atlas.patches[cell];
            let at = patch.corner + ((in_drawing - patch.origin) * atlas.scale).as_uvec2();
            atlas.pixels.as_chunks::<4>().0[(at.y * atlas.size.x + at.x) as usize]
        };
        assert_eq!(atlas.patches.len(), 4);
        assert_eq!(colour(0, Vec2::new(10.0, 20.0)), [255, 0, 0, 255]);
        assert_eq!(colour(1, Vec2::new(100.0, 0.0))[3], 0);
        assert_eq!(colour(3, Vec2::new(159.5, 119.5)), [0, 0, 255, 255]);
        assert_eq!(colour(3, Vec2::new(160.0, 119.5))[3], 0);
        assert!(atlas.size.element_product() < 400 * 400 / 8);
    }
}
