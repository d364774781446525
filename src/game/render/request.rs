//! How an entity asks for a drawing to be rasterised, and what it gets.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::canvas::SCENE;
use super::space::region_of;
use crate::game::loading::DrawingAsset;
use crate::media::{Drawing, Packed, Raster};
use crate::source::Problem;

/// Past twice the canvas, sharper pictures cost far more time and memory than they are worth.
pub(super) const SCALES: std::ops::RangeInclusive<f32> = 0.5..=2.0;

/// What to make of a drawing. A room and a close-up are first scaled to the scene's height.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RasterKind {
    Whole,
    /// In the middle of this size, as large as fits, and without these parts.
    Fitted {
        size: UVec2,
        without: Vec<String>,
    },
    /// A sprite sheet at `percent` of its size, in pages that stay packed until they are shown.
    Atlas {
        percent: u16,
        cell_in_hundredths: UVec2,
        zoom_in_hundredths: u32,
    },
    /// They stay in memory, at `percent` of the drawing's own size, for the window system's cursor or icon.
    Pixels {
        percent: u16,
        is_premultiplied: bool,
    },
    /// Its backdrop is layer 0, and its parts follow. Each comes in strips, which stay packed until they are in view.
    Room {
        parts: Vec<String>,
        percent: u16,
    },
    Excerpt {
        region: IRect,
        without: Vec<String>,
        percent: u16,
    },
    Outline {
        id: String,
        hotspot: Vec<IVec2>,
    },
}

impl RasterKind {
    pub(super) fn parts(&self) -> &[String] {
        match self {
            Self::Room { parts, .. } | Self::Excerpt { without: parts, .. } | Self::Fitted { without: parts, .. } => {
                parts
            }
            Self::Outline { id, .. } => std::slice::from_ref(id),
            Self::Whole | Self::Atlas { .. } | Self::Pixels { .. } => &[],
        }
    }

    pub(super) fn stays_packed(&self) -> bool {
        matches!(self, Self::Atlas { .. } | Self::Room { .. })
    }

    /// Hands over each piece with its layer as soon as it is drawn, so that no large picture is ever in memory whole.
    /// It stops early once the picture is not wanted.
    pub(super) fn make(
        &self,
        drawing: Drawing,
        scale: f32,
        is_wanted: &dyn Fn() -> bool,
        take: &mut dyn FnMut(usize, Raster),
    ) -> Result<(), Problem> {
        let share = |percent: u16| scale * f32::from(percent) / 100.0;
        let whole = match *self {
            Self::Whole => drawing.rasterise(scale),
            Self::Fitted { size, .. } => {
                let drawing = drawing.fitted(size.as_vec2());
                let corner = ((drawing.size() - size.as_vec2()) / 2.0).round();
                drawing.excerpt((corner, corner + size.as_vec2()), scale)
            }
            Self::Atlas { percent, cell_in_hundredths, zoom_in_hundredths } => {
                let sheet = drawing.zoomed(zoom_in_hundredths as f32 / 100.0);
                let pages = sheet.atlas(cell_in_hundredths.as_vec2() / 100.0, share(percent));
                pages.take_while(|_| is_wanted()).for_each(|page| take(0, page));
                None
            }
            Self::Pixels { percent, is_premultiplied } => drawing
                .rasterise(f32::from(percent) / 100.0)
                .map(|raster| if is_premultiplied { raster.premultiplied() } else { raster }),
            Self::Room { percent, .. } => {
                let (drawing, scale) = (drawing.with_height(SCENE.max.y), share(percent).min(*SCALES.end()));
                drawing.backdrop_strips(scale).take_while(|_| is_wanted()).for_each(|strip| take(0, strip));
                for number in (0..drawing.part_count()).take_while(|_| is_wanted()) {
                    drawing.part_strips(number, scale)?.for_each(|strip| take(number + 1, strip));
                }
                None
            }
            Self::Excerpt { region, percent, .. } => {
                drawing.with_height(SCENE.max.y).excerpt((region.min.as_vec2(), region.max.as_vec2()), share(percent))
            }
            Self::Outline { ref hotspot, .. } => {
                drawing.with_height(SCENE.max.y).outline(&Vec::from_iter(hotspot.iter().map(|corner| corner.as_vec2())))
            }
        };
        whole.into_iter().for_each(|whole| take(0, whole));
        Ok(())
    }
}

/// Asks for a picture. The entity gets [`Rasterised`] when it is ready, and its `ImageNode` is set if it has one.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
pub struct RasterRequest {
    pub drawing: Handle<DrawingAsset>,
    pub kind: RasterKind,
}

impl RasterRequest {
    pub fn of(drawing: &Handle<DrawingAsset>) -> Self {
        Self { drawing: drawing.clone(), kind: RasterKind::Whole }
    }

    pub fn fitted(drawing: &Handle<DrawingAsset>, size: Vec2) -> Self {
        Self { drawing: drawing.clone(), kind: RasterKind::Fitted { size: size.as_uvec2(), without: Vec::new() } }
    }

    /// An interface node that shows the picture, and nothing until then.
    pub fn in_node(self) -> (Self, ImageNode) {
        (self, ImageNode::default().with_mode(NodeImageMode::Stretch))
    }
}

/// Shows a hidden node, with its children, once its picture is there.
#[derive(Component)]
pub struct AwaitsPicture;

/// Asks for the picture with few pixels first, to have something to show sooner.
#[derive(Component)]
pub struct CoarseFirst;

/// How soon a picture is wanted. Each waits for those that are wanted sooner.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RasterPriority {
    /// It is kept packed, and the entity gets no [`Rasterised`].
    Prefetch,
    /// Something else is on show meanwhile. Like a prefetch, it gets only spare time.
    Background,
    #[default]
    Normal,
    /// It hides everything else.
    Urgent,
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub image: Handle<Image>,
    /// What it covers of its drawing.
    pub region: Rect,
    /// Pixels for each unit of the drawing.
    pub scale: f32,
}

impl Picture {
    pub fn upload(raster: Raster, images: &mut Assets<Image>) -> Self {
        let (region, scale) = (region_of(&raster), raster.scale);
        let size = Extent3d { width: raster.size.x, height: raster.size.y, depth_or_array_layers: 1 };
        let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
        Self { image: images.add(Image::new(size, TextureDimension::D2, raster.pixels, format, usage)), region, scale }
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        (self.region.size() * self.scale).round()
    }
}

/// A strip of a room's layer, a page of an atlas, or all of any other picture.
#[derive(Debug)]
pub struct Piece {
    /// Only a room has more than layer 0.
    pub layer: usize,
    pub pixels: Packed,
}

pub type PackedPieces = Arc<[Piece]>;

#[derive(Component, Clone, Debug)]
pub struct Rasterised {
    pub(super) whole: Option<Picture>,
    /// Layer by layer. An empty drawing has none.
    pub packed: PackedPieces,
}

impl Rasterised {
    /// A room and an atlas have none.
    pub fn whole(&self) -> Option<&Picture> {
        self.whole.as_ref()
    }
}
