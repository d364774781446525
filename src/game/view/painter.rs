//! Turns drawings into images for the window's scale, off the main thread. A picture lives while some entity wants it.

use std::{collections::HashMap, sync::Arc, time::Duration};

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::Canvas;
use crate::{
    game::{
        files::{DrawingAsset, Waker},
        schedule::Show,
    },
    media::{Drawing, Raster},
};

/// Past twice the canvas, sharper pictures cost far more time and memory than they are worth.
const SCALES: std::ops::RangeInclusive<f32> = 0.5..=2.0;
/// Nothing is painted anew while the window's edge is still being dragged.
const RESIZE_PAUSE: Duration = Duration::from_millis(300);

/// What to make of a drawing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cut {
    /// All of it, at this many hundredths of its size.
    Whole {
        percent: u16,
    },
    /// All of it at its own size, and kept in memory, since the window system wants the pixels of a cursor or icon.
    Pixels,
    /// The backdrop, then each of these top-level groups.
    Room {
        parts: Vec<String>,
    },
    Thumbnail {
        region: IRect,
        without: Vec<String>,
    },
    Outline {
        id: String,
        hotspot: Vec<IVec2>,
    },
}

impl Cut {
    pub const WHOLE: Self = Self::Whole { percent: 100 };

    fn make(&self, drawing: &Drawing, scale: f32) -> Vec<Option<Raster>> {
        match self {
            Self::Whole { percent } => vec![drawing.rasterise(scale * f32::from(*percent) / 100.0)],
            Self::Pixels => vec![drawing.rasterise(1.0)],
            Self::Room { parts } => {
                let slices = drawing.slice(parts, scale);
                [slices.backdrop].into_iter().chain(slices.parts).collect()
            }
            Self::Thumbnail { region, without } => {
                vec![drawing.excerpt((region.min.as_vec2(), region.max.as_vec2()), without, scale / 5.0)]
            }
            Self::Outline { id, hotspot } => {
                vec![drawing.outline(id, &hotspot.iter().map(|corner| corner.as_vec2()).collect::<Vec<_>>())]
            }
        }
    }
}

/// Asks for a picture. The entity gets [`Painted`] when it is ready, and its `ImageNode` is set if it has one.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Painting {
    pub drawing: Handle<DrawingAsset>,
    pub cut: Cut,
}

impl Painting {
    pub fn of(drawing: &Handle<DrawingAsset>) -> Self {
        Self { drawing: drawing.clone(), cut: Cut::WHOLE }
    }

    /// An interface node that shows the picture, and nothing until then.
    pub fn in_node(self) -> (Self, ImageNode) {
        (self, ImageNode::default().with_mode(NodeImageMode::Stretch))
    }
}

/// Marks a painting that is not needed yet, and so waits its turn.
#[derive(Component)]
pub struct Ahead;

#[derive(Clone, Debug)]
pub struct Picture {
    pub image: Handle<Image>,
    /// What it covers of its drawing.
    pub region: Rect,
    /// Pixels for each unit of the drawing.
    pub scale: f32,
}

/// One entry for each piece of the cut, or none where that piece is empty.
#[derive(Component, Clone, Debug, Deref)]
pub struct Painted(Arc<[Option<Picture>]>);

impl Painted {
    pub fn whole(&self) -> Option<&Picture> {
        self.first()?.as_ref()
    }
}

#[derive(Default)]
struct Easel {
    painted: Option<Painted>,
    job: Option<Task<Vec<Option<Raster>>>>,
    is_fresh: bool,
    /// Whether anything asked for it this frame, and whether it is needed now.
    is_wanted: bool,
    is_urgent: bool,
}

#[derive(Resource, Default)]
struct Studio {
    easels: HashMap<Painting, Easel>,
    scale: Option<f32>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Studio>()
        .add_systems(Update, (notice_changes, collect, hand_out, start_jobs).chain().in_set(Show::Paint));
}

fn notice_changes(
    mut events: MessageReader<AssetEvent<DrawingAsset>>,
    (canvas, time, mut resized_at): (Res<Canvas>, Res<Time<Real>>, Local<Duration>),
    mut studio: ResMut<Studio>,
) {
    if canvas.is_changed() {
        *resized_at = time.elapsed();
    }
    let scale = Some(canvas.scale().clamp(*SCALES.start(), *SCALES.end()));
    let is_rescaled = studio.scale != scale && (studio.scale.is_none() || time.elapsed() - *resized_at > RESIZE_PAUSE);
    if is_rescaled {
        studio.scale = scale;
    }
    let events: Vec<_> = events.read().collect();
    for (painting, easel) in &mut studio.easels {
        easel.is_fresh &= !is_rescaled && !events.iter().any(|event| event.is_modified(&painting.drawing));
    }
}

fn collect(mut studio: ResMut<Studio>, mut images: ResMut<Assets<Image>>) {
    for (painting, easel) in &mut studio.easels {
        let Some(rasters) = easel.job.as_mut().and_then(check_ready) else { continue };
        let usage =
            if painting.cut == Cut::Pixels { RenderAssetUsages::MAIN_WORLD } else { RenderAssetUsages::RENDER_WORLD };
        let mut upload = |raster: Raster| {
            let (region, scale) = (Rect::from_corners(raster.origin, raster.origin + raster.extent()), raster.scale);
            let size = Extent3d { width: raster.size.x, height: raster.size.y, depth_or_array_layers: 1 };
            let image = Image::new(size, TextureDimension::D2, raster.pixels, TextureFormat::Rgba8UnormSrgb, usage);
            Picture { image: images.add(image), region, scale }
        };
        (easel.job, easel.painted) =
            (None, Some(Painted(rasters.into_iter().map(|raster| raster.map(&mut upload)).collect())));
    }
}

type Client<'a> = (Entity, &'a Painting, Option<&'a Painted>, Option<&'a mut ImageNode>, Has<Ahead>);

fn hand_out(mut studio: ResMut<Studio>, mut clients: Query<Client>, mut commands: Commands) {
    for (entity, painting, has, node, is_ahead) in &mut clients {
        if !studio.easels.contains_key(painting) {
            studio.easels.insert(painting.clone(), Easel::default());
        }
        let Some(easel) = studio.easels.get_mut(painting) else { continue };
        (easel.is_wanted, easel.is_urgent) = (true, easel.is_urgent || !is_ahead);
        if has.map(|painted| Arc::as_ptr(&painted.0)) == easel.painted.as_ref().map(|painted| Arc::as_ptr(&painted.0)) {
            continue;
        }
        if let Some(mut node) = node {
            node.image = easel
                .painted
                .as_ref()
                .and_then(Painted::whole)
                .map_or(ImageNode::default().image, |it| it.image.clone());
        }
        match &easel.painted {
            Some(painted) => commands.entity(entity).try_insert(painted.clone()),
            None => commands.entity(entity).try_remove::<Painted>(),
        };
    }
    studio.easels.retain(|_, easel| std::mem::take(&mut easel.is_wanted));
}

fn start_jobs(mut studio: ResMut<Studio>, drawings: Res<Assets<DrawingAsset>>, waker: Res<Waker>) {
    let scale = studio.scale.unwrap_or(1.0);
    let mut is_busy = studio.easels.values().any(|easel| easel.job.is_some() || (easel.is_urgent && !easel.is_fresh));
    for (painting, easel) in &mut studio.easels {
        let has_turn = std::mem::take(&mut easel.is_urgent) || !is_busy;
        if has_turn
            && !easel.is_fresh
            && easel.job.is_none()
            && let Some(DrawingAsset(drawing)) = drawings.get(&painting.drawing)
        {
            let (drawing, cut, waker) = (drawing.clone(), painting.cut.clone(), waker.clone());
            easel.job = Some(AsyncComputeTaskPool::get().spawn(async move {
                let rasters = cut.make(&drawing, scale);
                waker.wake();
                rasters
            }));
            (easel.is_fresh, is_busy) = (true, true);
        }
    }
}
