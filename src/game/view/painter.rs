//! Turns drawings into images for the window's scale, off the main thread. A picture lives while some entity wants it.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{Canvas, Cut, Need, Painted, Painting, painting::Picture};
use crate::{
    game::{
        files::{DrawingAsset, Faults, Waker},
        play::{Beat, Script},
        schedule::Show,
    },
    media::{Drawing, Packed, Raster},
    source::{Problem, SourceFile},
};

/// Past twice the canvas, sharper pictures cost far more time and memory than they are worth.
const SCALES: std::ops::RangeInclusive<f32> = 0.5..=2.0;
/// Nothing is painted anew while the window's edge is still being dragged.
const RESIZE_PAUSE: Duration = Duration::from_millis(300);

type PackedPieces = Arc<[Option<Packed>]>;

struct Work {
    packed: PackedPieces,
    /// Only for a painting that is needed now.
    rasters: Option<Vec<Option<Raster>>>,
    fault: Option<Problem>,
}

impl Work {
    fn draw(file: &SourceFile, cut: &Cut, scale: f32) -> Self {
        // Should the renderer trip over some drawing, that costs the picture and not the game.
        let drawn = catch_unwind(AssertUnwindSafe(|| Drawing::parse(file).map(|drawing| cut.make(&drawing, scale))));
        let drawn = drawn.unwrap_or_else(|_| Err(Problem::in_file(file.name(), "the picture cannot be drawn")));
        let (fault, rasters) = (drawn.as_ref().err().cloned(), drawn.unwrap_or_default());
        let packed = rasters.iter().map(|raster| Packed::new(raster.as_ref()?)).collect();
        Self { packed, rasters: Some(rasters), fault }
    }

    fn unpack(packed: PackedPieces) -> Self {
        Self { rasters: Some(packed.iter().map(|piece| piece.as_ref()?.unpack()).collect()), packed, fault: None }
    }
}

#[derive(Default)]
struct Easel {
    packed: Option<PackedPieces>,
    /// An outdated picture stays on show until the new one is ready.
    painted: Option<Painted>,
    is_painted_afresh: bool,
    job: Option<Task<Work>>,
    /// The greatest need of those who asked for it this frame.
    need: Option<Need>,
}

impl Easel {
    fn is_done(&self) -> bool {
        if self.need == Some(Need::Ahead) { self.packed.is_some() } else { self.is_painted_afresh }
    }
}

#[derive(Resource, Default)]
pub struct Studio {
    easels: HashMap<Painting, Easel>,
    scale: Option<f32>,
}

impl Studio {
    /// Whether everything that has been asked for is drawn, ahead or not.
    pub fn is_done(&self) -> bool {
        self.easels.values().all(Easel::is_done)
    }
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
        if is_rescaled || events.iter().any(|event| event.is_modified(&painting.drawing)) {
            *easel = Easel { painted: easel.painted.take(), ..default() };
        }
    }
}

fn collect(mut studio: ResMut<Studio>, mut images: ResMut<Assets<Image>>, mut faults: ResMut<Faults>) {
    for (painting, easel) in &mut studio.easels {
        let Some(work) = easel.job.as_mut().and_then(check_ready) else { continue };
        (easel.job, easel.packed) = (None, Some(work.packed));
        if let Some(fault) = work.fault {
            faults.set(&fault.place.file.clone(), fault.into());
            // The last good picture stays, if there is one.
            easel.is_painted_afresh = easel.painted.is_some();
        }
        let Some(rasters) = work.rasters.filter(|_| !easel.is_painted_afresh) else { continue };
        let usage =
            if painting.cut == Cut::Pixels { RenderAssetUsages::MAIN_WORLD } else { RenderAssetUsages::RENDER_WORLD };
        let mut upload = |raster| Picture::upload(raster, usage, &mut images);
        easel.painted = Some(Painted(rasters.into_iter().map(|raster| raster.map(&mut upload)).collect()));
        easel.is_painted_afresh = true;
    }
}

type Client<'a> = (Entity, &'a Painting, Option<&'a Need>, Option<&'a Painted>, Option<&'a mut ImageNode>);

fn hand_out(mut studio: ResMut<Studio>, mut clients: Query<Client>, mut commands: Commands) {
    studio.easels.values_mut().for_each(|easel| easel.need = None);
    for (entity, painting, need, has, node) in &mut clients {
        if !studio.easels.contains_key(painting) {
            studio.easels.insert(painting.clone(), Easel::default());
        }
        let Some(easel) = studio.easels.get_mut(painting) else { continue };
        easel.need = easel.need.max(Some(need.copied().unwrap_or_default()));
        let due = easel.painted.as_ref().filter(|_| need != Some(&Need::Ahead));
        if has.map(|painted| Arc::as_ptr(&painted.0)) == due.map(|painted| Arc::as_ptr(&painted.0)) {
            continue;
        }
        if let Some(mut node) = node {
            node.image = due.and_then(Painted::whole).map_or(ImageNode::default().image, |it| it.image.clone());
        }
        match due {
            Some(painted) => commands.entity(entity).try_insert(painted.clone()),
            None => commands.entity(entity).try_remove::<Painted>(),
        };
    }
    studio.easels.retain(|_, easel| easel.need.is_some());
    for easel in studio.easels.values_mut().filter(|easel| easel.need == Some(Need::Ahead)) {
        (easel.painted, easel.is_painted_afresh) = (None, false);
    }
}

fn start_jobs(
    mut studio: ResMut<Studio>,
    (drawings, waker): (Res<Assets<DrawingAsset>>, Res<Waker>),
    script: Option<Res<Script>>,
) {
    let scale = studio.scale.unwrap_or(1.0);
    let undone = studio.easels.iter_mut().filter(|(_, easel)| !easel.is_done());
    let undone: Vec<_> = undone.filter_map(|(it, easel)| Some((&it.cut, drawings.get(&it.drawing)?, easel))).collect();
    let greatest_need = undone.iter().filter_map(|(.., easel)| easel.need).max();
    // Drawing ahead takes one core at most, and none during a fade, whose frames are the costliest.
    let mut may_draw_ahead = undone.iter().all(|(.., easel)| easel.job.is_none())
        && !script.is_some_and(|script| matches!(script.beat(), Some(Beat::FadeOut | Beat::FadeIn)));
    for (cut, DrawingAsset(file), easel) in undone {
        let is_ahead = easel.need == Some(Need::Ahead);
        if easel.job.is_some() || easel.need != greatest_need || (is_ahead && !std::mem::take(&mut may_draw_ahead)) {
            continue;
        }
        let (file, cut, packed, waker) = (file.clone(), cut.clone(), easel.packed.clone(), waker.clone());
        easel.job = Some(AsyncComputeTaskPool::get().spawn(async move {
            let mut work = packed.map_or_else(|| Work::draw(&file, &cut, scale), Work::unpack);
            work.rasters.take_if(|_| is_ahead);
            waker.wake();
            work
        }));
    }
}
