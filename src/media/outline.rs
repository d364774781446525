//! The glow around a thing under the pointer.

use glam::Vec2;
use resvg::{
    tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, PremultipliedColorU8, Transform},
    usvg::{Group, Node},
};

use super::{
    Drawing, Raster,
    raster::{Canvas, corners},
};

/// The glow's reach, in the drawing's units.
const REACH: f32 = 6.0;
const FILL_OPACITY: f32 = 0.09;

impl Drawing {
    /// A white glow that follows the element with this id, or the hotspot where no element fits it.
    pub fn outline(&self, id: &str, hotspot: &[Vec2]) -> Option<Raster> {
        let (low, high) = hotspot.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let element = find(self.0.root(), id)
            .and_then(|(node, parent)| Some((node, parent, corners(node.abs_layer_bounding_box()?))));
        let (low, high) = element.map_or((low, high), |(.., bounds)| bounds);
        let (low, high) = (low.max(Vec2::ZERO) - REACH, high.min(self.size()) + REACH);
        let mut canvas = Canvas::covering(low, high.max(low), 1.0)?;
        if let Some((node, parent, _)) = element {
            canvas.draw(node, parent);
        } else {
            let mut path = PathBuilder::new();
            path.move_to(hotspot.first()?.x, hotspot.first()?.y);
            hotspot.iter().for_each(|corner| path.line_to(corner.x, corner.y));
            let transform = canvas.transform();
            canvas.pixmap.fill_path(&path.finish()?, &Paint::default(), FillRule::Winding, transform, None);
        }
        turn_into_glow(&mut canvas.pixmap);
        Some(canvas.finish())
    }
}

/// The node, with the transform of its ancestors.
fn find<'a>(group: &'a Group, id: &str) -> Option<(&'a Node, Transform)> {
    group.children().iter().find_map(|node| match node {
        _ if node.id() == id => Some((node, group.abs_transform())),
        Node::Group(inner) => find(inner, id),
        _ => None,
    })
}

/// Replaces a picture by a halo around its solid parts, fading with the distance from them.
fn turn_into_glow(pixmap: &mut Pixmap) {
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
        let halo = (1.25 * (1.0 - distance / REACH)).powi(2).min(1.0);
        let alpha = (255.0 * (halo * (1.0 - solid) + FILL_OPACITY * solid)) as u8;
        *pixel =
            PremultipliedColorU8::from_rgba(alpha, alpha, alpha, alpha).unwrap_or(PremultipliedColorU8::TRANSPARENT);
    }
}
