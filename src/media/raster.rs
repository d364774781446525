//! Turns a drawing into pixels, whole or in layers.

use glam::{UVec2, Vec2};
use resvg::tiny_skia::{IntRect, Pixmap, PremultipliedColorU8, Transform};
use resvg::usvg::{Node, NonZeroRect};

use super::drawing::{Drawing, MAX_PICTURE_SIDE};

/// Straight, not premultiplied, RGBA pixels, and the part of the drawing that they cover.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    pub pixels: Vec<u8>,
    pub size: UVec2,
    pub origin: Vec2,
    /// Pixels for each unit of the drawing.
    pub scale: f32,
    /// The rectangles to draw of a room's layer, or the cells of an atlas.
    pub patches: Vec<Patch>,
}

impl Raster {
    /// The size in the drawing's units.
    pub fn extent(&self) -> Vec2 {
        self.size.as_vec2() / self.scale
    }
}

/// A rectangle of a raster that is drawn on its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// In the raster's pixels.
    pub corner: UVec2,
    pub size: UVec2,
    /// Where its corner lies in the drawing.
    pub origin: Vec2,
    pub is_solid: bool,
}

/// A room's drawing, taken apart.
#[derive(Debug)]
pub struct Slices {
    pub backdrop: Option<Raster>,
    /// One for each id asked for, cropped to its content. None where that draws nothing.
    pub parts: Vec<Option<Raster>>,
}

/// A pixmap that lies on whole pixels of the drawing, so that layers meet without seams.
pub(super) struct Canvas {
    pub pixmap: Pixmap,
    corner: Vec2,
    scale: f32,
}

impl Canvas {
    pub fn covering(low: Vec2, high: Vec2, scale: f32) -> Option<Self> {
        let scale = scale.min((MAX_PICTURE_SIDE - 2.0) / (high - low).max_element());
        let corner = (low * scale).floor();
        let size = ((high * scale).ceil() - corner).as_uvec2();
        Some(Self { pixmap: Pixmap::new(size.x, size.y)?, corner, scale })
    }

    /// From the drawing's units to the canvas's pixels.
    pub fn transform(&self) -> Transform {
        Transform::from_scale(self.scale, self.scale).post_translate(-self.corner.x, -self.corner.y)
    }

    /// `parent` is the transform of the node's ancestors, which resvg leaves to the caller.
    pub fn draw(&mut self, node: &Node, parent: Transform) {
        if let Some(bounds) = node.abs_layer_bounding_box() {
            // resvg moves a lone node to the origin; this moves it back.
            let transform = self.transform().pre_concat(parent).pre_translate(bounds.x(), bounds.y());
            resvg::render_node(node, transform, &mut self.pixmap.as_mut());
        }
    }

    /// Cut down to the pixels drawn, and one more all round. A clipped group's bounds can be far larger than those.
    pub fn cropped(self) -> Option<Self> {
        let rows = || self.pixmap.pixels().chunks_exact(self.pixmap.width() as usize);
        let is_drawn = |pixel: &PremultipliedColorU8| pixel.alpha() > 0;
        let (top, bottom) =
            (rows().position(|row| row.iter().any(is_drawn))?, rows().rposition(|row| row.iter().any(is_drawn))?);
        let left = rows().filter_map(|row| row.iter().position(is_drawn)).min()?;
        let right = rows().filter_map(|row| row.iter().rposition(is_drawn)).max()?;
        let (left, top) = (left.saturating_sub(1), top.saturating_sub(1));
        let kept = IntRect::from_ltrb(left as i32, top as i32, right as i32 + 2, bottom as i32 + 2)?;
        let corner = self.corner + Vec2::new(left as f32, top as f32);
        Some(Self { pixmap: self.pixmap.clone_rect(kept)?, corner, ..self })
    }

    pub fn finish(self) -> Raster {
        let size = UVec2::new(self.pixmap.width(), self.pixmap.height());
        let mut pixels = self.pixmap.take_demultiplied();
        bleed_colour(&mut pixels, size.x as usize);
        Raster { pixels, size, origin: self.corner / self.scale, scale: self.scale, patches: Vec::new() }
    }
}

/// Gives clear pixels a neighbour's colour, or smooth scaling would blend black into every edge.
fn bleed_colour(pixels: &mut [u8], width: usize) {
    let (pixels, _) = pixels.as_chunks_mut::<4>();
    for at in 0..pixels.len() {
        if pixels[at][3] == 0 {
            let around = [at.wrapping_sub(1), at + 1, at.wrapping_sub(width), at + width];
            let drawn = around.into_iter().filter_map(|other| pixels.get(other)).find(|other| other[3] > 0);
            pixels[at] = drawn.map_or(pixels[at], |&[r, g, b, _]| [r, g, b, 0]);
        }
    }
}

fn corners(bounds: NonZeroRect) -> (Vec2, Vec2) {
    (Vec2::new(bounds.left(), bounds.top()), Vec2::new(bounds.right(), bounds.bottom()))
}

impl Drawing {
    pub fn rasterise(&self, scale: f32) -> Option<Raster> {
        let mut canvas = Canvas::covering(Vec2::ZERO, self.size(), scale)?;
        resvg::render(&self.0, canvas.transform(), &mut canvas.pixmap.as_mut());
        Some(canvas.finish())
    }

    /// Lifts the top-level groups with these ids out of the picture, and flattens the rest.
    pub fn slice(&self, ids: &[String], scale: f32) -> Slices {
        // Parts may overhang the picture, since they move, but not without end.
        const OVERHANG: f32 = 400.0;
        let (parent, layers) = self.layers();
        let part = |id: &String| {
            let node = layers.iter().find(|node| node.id() == id)?;
            let (low, high) = corners(node.abs_layer_bounding_box()?);
            let (low, high) = ((low - 1.0).max(Vec2::splat(-OVERHANG)), (high + 1.0).min(self.size() + OVERHANG));
            let mut canvas = Canvas::covering(low, high.max(low), scale)?;
            canvas.draw(node, parent);
            Some(canvas.cropped()?.finish().patched(false))
        };
        let backdrop = self.excerpt((Vec2::ZERO, self.size()), ids, scale).map(|backdrop| backdrop.patched(true));
        Slices { backdrop, parts: ids.iter().map(part).collect() }
    }

    /// One region of the picture, without the top-level groups that have these ids.
    pub fn excerpt(&self, region: (Vec2, Vec2), without: &[String], scale: f32) -> Option<Raster> {
        self.region(region, without, scale).map(Canvas::finish)
    }

    pub(super) fn region(&self, (low, high): (Vec2, Vec2), without: &[String], scale: f32) -> Option<Canvas> {
        let (parent, layers) = self.layers();
        let mut canvas = Canvas::covering(low, high, scale)?;
        let is_outside = |node: &Node| {
            let bounds = node.abs_layer_bounding_box().filter(|_| matches!(node, Node::Group(_))).map(corners);
            bounds.is_some_and(|(from, to)| to.cmplt(low).any() || from.cmpgt(high).any())
        };
        let drawn = layers.iter().filter(|node| !is_outside(node) && !without.iter().any(|id| id == node.id()));
        drawn.for_each(|node| canvas.draw(node, parent));
        Some(canvas)
    }

    /// The top-level nodes. Where the `viewBox` is not the picture's size, usvg wraps them in a group that scales them.
    fn layers(&self) -> (Transform, &[Node]) {
        match self.0.root().children() {
            [Node::Group(only)] if only.id().is_empty() && !only.should_isolate() => {
                (only.abs_transform(), only.children())
            }
            layers => (Transform::identity(), layers),
        }
    }
}
