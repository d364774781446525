//! A picture that is ready to be drawn, as a backdrop and parts.

use super::lettering::translated;
use glam::Vec2;
use resvg::tiny_skia::{FilterQuality, Transform};
use resvg::usvg::{BlendMode, Group, Node, Tree};

use super::bitmap::{Bitmap, BitmapFile};
use super::canvas::Canvas;
use super::files::{Base, PictureFiles};
use super::parts::{BACKDROP, arranged, find, part_id};
use super::svg::{read_shapes, read_xml};
use crate::source::{Problem, SourceFile, SourceLocation, id_from};

/// How a painted picture is scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Smoothing {
    #[default]
    Smooth,
    Crisp,
}

enum Part<'a> {
    Missing,
    Drawn(SourceLocation),
    /// It is decoded only when it is drawn, so that a room's layers are never all in memory.
    Painted(&'a BitmapFile),
}

pub struct Drawing<'a> {
    shapes: Option<Tree>,
    /// Over the shapes.
    backdrop: Vec<Bitmap>,
    parts: Vec<Part<'a>>,
    /// In the file's own pixels.
    own_size: Vec2,
    /// Units of the game for each of those.
    zoom: f32,
    pub smoothing: Smoothing,
}

impl<'a> Drawing<'a> {
    /// The layers with these names become its parts, and all the rest its backdrop.
    pub fn new(files: &'a PictureFiles, names: &[String]) -> Result<Self, Problem> {
        Self::translated(files, names, &|_| None)
    }

    /// The same, with other words in place of those that `translate` knows.
    pub fn translated(
        files: &'a PictureFiles,
        names: &[String],
        translate: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Problem> {
        let (mut parts, mut backdrop) = (Vec::from_iter(names.iter().map(|_| Part::Missing)), Vec::new());
        let (shapes, own_size) = match &files.base {
            Base::Svg(file) => {
                let tree =
                    Self::shapes(files, translated(file, translate)?.as_ref().unwrap_or(file), names, &mut parts)?;
                let size = Vec2::new(tree.size().width(), tree.size().height());
                (Some(tree), size)
            }
            Base::Painted(file) => {
                backdrop.push(file.decode()?);
                (None, file.size.as_vec2())
            }
        };
        for (id, layer) in &files.layers {
            if (layer.size.as_vec2() * own_size.y / layer.size.y as f32).distance(own_size) > 1.0 {
                let cause = format!(
                    "this layer is {} by {}, but its picture is {:.0} by {:.0}",
                    layer.size.x, layer.size.y, own_size.x, own_size.y
                );
                return Err(Problem::in_file(&layer.name, cause)
                    .with_help("export it at the size of the whole canvas".to_owned()));
            }
            match names.iter().position(|name| id_from(name) == *id) {
                Some(number) => parts[number] = Part::Painted(layer),
                None => backdrop.push(layer.decode()?),
            }
        }
        Ok(Self { shapes, backdrop, parts, own_size, zoom: 1.0, smoothing: Smoothing::Smooth })
    }

    fn shapes(files: &PictureFiles, file: &SourceFile, names: &[String], parts: &mut [Part]) -> Result<Tree, Problem> {
        let document = read_xml(file)?;
        let elements = Vec::from_iter(names.iter().map(|name| find(&document, name)));
        for (part, element) in parts.iter_mut().zip(&elements) {
            element.iter().for_each(|element| *part = Part::Drawn(file.location(element.range().start)));
        }
        read_shapes(&arranged(file, &document, &elements), &|href| files.links.get(href)?.as_ref().ok())
    }

    pub fn size(&self) -> Vec2 {
        self.own_size * self.zoom
    }

    pub fn own_size(&self) -> Vec2 {
        self.own_size
    }

    pub fn zoomed(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// As large as it can be within this size, with its own proportions.
    pub fn fitted(self, size: Vec2) -> Self {
        Self { zoom: (size / self.own_size).min_element(), ..self }
    }

    pub fn with_height(self, height: f32) -> Self {
        self.fitted(Vec2::new(f32::INFINITY, height))
    }

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    pub fn has_part(&self, number: usize) -> bool {
        !matches!(self.parts[number], Part::Missing)
    }

    /// Whether they can be decoded, which drawing the backdrop does not show.
    pub fn try_painted_parts(&self) -> Result<(), Problem> {
        self.parts
            .iter()
            .try_for_each(|part| if let Part::Painted(file) = part { file.decode().map(drop) } else { Ok(()) })
    }

    /// The parts that will not look as their artist saw them, once they are drawn apart.
    pub fn part_omissions(&self) -> impl Iterator<Item = Problem> {
        let of_part = |(number, part): (usize, &Part)| {
            let Part::Drawn(location) = part else { return None };
            let (cause, help) =
                match self.part_shapes(number).filter(|(node, _)| node.abs_layer_bounding_box().is_some()) {
                    None => ("this part draws nothing", "switch on the layers inside it"),
                    Some((node, _)) if blends(node) => (
                        "a part cannot blend with what is behind it",
                        "set its blend mode to Normal, and lower its opacity",
                    ),
                    Some(_) => return None,
                };
            Some(location.problem(cause).with_help(help.to_owned()))
        };
        self.parts.iter().enumerate().filter_map(of_part)
    }

    pub(super) fn draw_backdrop(&self, canvas: &mut Canvas) {
        let (low, high) = canvas.bounds();
        let is_in_view =
            |node: &Node| self.bounds_of(node).is_some_and(|(from, to)| to.cmpge(low).all() && from.cmple(high).all());
        for (node, parent) in
            self.pieces().into_iter().filter(|(node, _)| [BACKDROP, ""].contains(&node.id()) && is_in_view(node))
        {
            self.draw_node(node, parent, canvas);
        }
        self.backdrop.iter().for_each(|bitmap| self.draw_bitmap(bitmap, canvas));
    }

    /// A function that draws a part. A painted one is decoded once, however many canvases it is drawn on.
    pub(super) fn part_painter(&self, number: usize) -> Result<impl Fn(&mut Canvas), Problem> {
        let bitmap = if let Part::Painted(file) = self.parts[number] { Some(file.decode()?) } else { None };
        Ok(move |canvas: &mut Canvas| match &bitmap {
            Some(bitmap) => self.draw_bitmap(bitmap, canvas),
            None => {
                self.part_shapes(number).into_iter().for_each(|(node, parent)| self.draw_node(node, parent, canvas))
            }
        })
    }

    /// Corners that hold all of a part. None if there is nothing of it.
    pub(super) fn part_bounds(&self, number: usize) -> Option<(Vec2, Vec2)> {
        match self.parts[number] {
            Part::Painted(_) => Some((Vec2::ZERO, self.size())),
            _ => self.bounds_of(self.part_shapes(number)?.0),
        }
    }

    fn part_shapes(&self, number: usize) -> Option<(&Node, Transform)> {
        self.pieces().into_iter().find(|(node, _)| node.id() == part_id(number))
    }

    /// The groups that `arranged` has made, each with the transform of those that usvg has put around it.
    fn pieces(&self) -> Vec<(&Node, Transform)> {
        fn within(group: &Group) -> Vec<(&Node, Transform)> {
            let pieces = group.children().iter().map(|node| match node {
                Node::Group(inner) if inner.id().is_empty() => within(inner),
                _ => vec![(node, group.abs_transform())],
            });
            pieces.flatten().collect()
        }
        self.shapes.iter().flat_map(|tree| within(tree.root())).collect()
    }

    fn bounds_of(&self, node: &Node) -> Option<(Vec2, Vec2)> {
        let bounds = node.abs_layer_bounding_box()?;
        Some((
            Vec2::new(bounds.left(), bounds.top()) * self.zoom,
            Vec2::new(bounds.right(), bounds.bottom()) * self.zoom,
        ))
    }

    fn draw_node(&self, node: &Node, parent: Transform, canvas: &mut Canvas) {
        if let Some(bounds) = node.abs_layer_bounding_box() {
            // resvg moves a lone node to the origin; this moves it back.
            let transform = canvas
                .transform()
                .pre_scale(self.zoom, self.zoom)
                .pre_concat(parent)
                .pre_translate(bounds.x(), bounds.y());
            resvg::render_node(node, transform, &mut canvas.pixmap.as_mut());
        }
    }

    fn draw_bitmap(&self, bitmap: &Bitmap, canvas: &mut Canvas) {
        let quality = if self.smoothing == Smoothing::Crisp { FilterQuality::Nearest } else { FilterQuality::Bicubic };
        bitmap.draw(self.size(), canvas.transform(), quality, &mut canvas.pixmap);
    }
}

/// Whether anything in it blends with what lies outside it.
fn blends(node: &Node) -> bool {
    let Node::Group(group) = node else { return false };
    group.blend_mode() != BlendMode::Normal || (!group.should_isolate() && group.children().iter().any(blends))
}
