//! Turns drawings into images for the window's scale, off the main thread. A picture lives while some entity wants it.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::canvas::Canvas;
use super::request::{AwaitsPicture, Picture, RasterKind, RasterPriority, RasterRequest, Rasterised, SCALES};
use crate::game::hot_reload::ProblemsFound;
use crate::game::loading::{DrawingAsset, Waker};
use crate::game::prelude::*;
use crate::game::story::{ActiveCue, CutscenePlayer};
use crate::media::{Drawing, Packed, PictureFiles, Raster, Smoothing};

/// Nothing is rasterised again while the window's edge is still being dragged.
const RESIZE_PAUSE: Duration = Duration::from_millis(300);

type PackedPieces = Arc<[Option<Packed>]>;

struct JobResult {
    packed: PackedPieces,
    /// Only for a picture that is needed now.
    rasters: Option<Vec<Option<Raster>>>,
    error: Option<Problem>,
    warnings: Problems,
}

/// How every picture is drawn. When it changes, all are drawn again.
#[derive(Clone, PartialEq)]
struct Style {
    scale: f32,
    smoothing: Smoothing,
    translation: LoadedTranslation,
}

impl JobResult {
    fn draw(files: &PictureFiles, kind: &RasterKind, style: &Style) -> Self {
        let mut warnings = files.omissions().clone();
        let translate = |words: &str| Some(style.translation.entry(Some(files.name()), words)?.0.clone());
        let draw = || {
            let mut drawing = Drawing::translated(files, kind.parts(), &translate)?;
            drawing.smoothing = style.smoothing;
            warnings.extend(drawing.part_omissions().filter(|_| matches!(kind, RasterKind::Room { .. })));
            kind.make(drawing, style.scale)
        };
        // Should the renderer panic on some drawing, that costs the picture and not the game.
        let drawn = catch_unwind(AssertUnwindSafe(draw))
            .unwrap_or_else(|_| Err(Problem::in_file(files.name(), "the picture cannot be drawn")));
        let (error, rasters) = (drawn.as_ref().err().cloned(), drawn.unwrap_or_default());
        let packed = rasters.iter().map(|raster| Packed::new(raster.as_ref()?)).collect();
        Self { packed, rasters: Some(rasters), error, warnings }
    }

    fn unpack(packed: PackedPieces) -> Self {
        Self {
            rasters: Some(packed.iter().map(|piece| piece.as_ref()?.unpack()).collect()),
            packed,
            error: None,
            warnings: default(),
        }
    }
}

#[derive(Default)]
struct CacheEntry {
    packed: Option<PackedPieces>,
    /// An outdated picture stays on show until the new one is ready.
    rasterised: Option<Rasterised>,
    is_fresh: bool,
    job: Option<Task<JobResult>>,
    /// The highest priority of those who asked for it this frame.
    priority: Option<RasterPriority>,
}

impl CacheEntry {
    fn is_done(&self) -> bool {
        if self.priority == Some(RasterPriority::Prefetch) { self.packed.is_some() } else { self.is_fresh }
    }
}

#[derive(Resource, Default)]
pub struct RasterCache {
    entries: HashMap<RasterRequest, CacheEntry>,
    style: Option<Style>,
}

impl RasterCache {
    /// Whether everything that has been asked for is rasterised, prefetches included.
    pub fn is_done(&self) -> bool {
        self.entries.values().all(CacheEntry::is_done)
    }
}

pub fn plugin(app: &mut App) {
    let systems = (notice_changes, collect, deliver, show_in_nodes, start_jobs).chain();
    app.add_systems(Update, systems.in_set(PresentationSystems::Rasterise));
    app.init_resource::<RasterCache>().add_observer(deliver_cached);
}

fn notice_changes(
    mut events: MessageReader<AssetEvent<DrawingAsset>>,
    (canvas, time, mut resized_at): (Res<Canvas>, Res<Time<Real>>, Local<Duration>),
    (stories, translation): (Option<Res<LoadedStories>>, Res<LoadedTranslation>),
    mut cache: ResMut<RasterCache>,
) {
    if canvas.is_changed() {
        *resized_at = time.elapsed();
    }
    let while_resizing =
        cache.style.as_ref().filter(|_| time.elapsed() - *resized_at <= RESIZE_PAUSE).map(|style| style.scale);
    let scale = while_resizing.unwrap_or(canvas.scale().clamp(*SCALES.start(), *SCALES.end()));
    let smoothing = if stories.is_some_and(|stories| stories.first().setup.is_crisp) {
        Smoothing::Crisp
    } else {
        Smoothing::Smooth
    };
    let style = Style { scale, smoothing, translation: translation.clone() };
    let is_restyled = cache.style.replace(style.clone()) != Some(style);
    let events: Vec<_> = events.read().collect();
    for (request, entry) in &mut cache.entries {
        if is_restyled || events.iter().any(|event| event.is_modified(&request.drawing)) {
            *entry = CacheEntry { rasterised: entry.rasterised.take(), ..default() };
        }
    }
}

fn collect(mut cache: ResMut<RasterCache>, mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    for (request, entry) in &mut cache.entries {
        let Some(result) = entry.job.as_mut().and_then(check_ready) else { continue };
        (entry.job, entry.packed) = (None, Some(result.packed));
        if result.error.is_some() {
            // The last good picture stays, if there is one.
            entry.is_fresh = entry.rasterised.is_some();
        }
        if result.error.is_some() || !result.warnings.is_empty() {
            commands.trigger(ProblemsFound {
                picture: request.drawing.id(),
                error: result.error,
                warnings: result.warnings,
            });
        }
        let Some(rasters) = result.rasters.filter(|_| !entry.is_fresh) else { continue };
        let is_read = matches!(request.kind, RasterKind::Pixels { .. });
        let usage = if is_read { RenderAssetUsages::MAIN_WORLD } else { RenderAssetUsages::RENDER_WORLD };
        let mut upload = |raster| Picture::upload(raster, usage, &mut images);
        entry.rasterised = Some(Rasterised(rasters.into_iter().map(|raster| raster.map(&mut upload)).collect()));
        entry.is_fresh = true;
    }
}

/// A picture that is in the cache shows in the very frame that asks for it.
fn deliver_cached(
    insert: On<Insert, RasterRequest>,
    cache: Res<RasterCache>,
    requests: Query<(&RasterRequest, Option<&RasterPriority>)>,
    mut commands: Commands,
) -> Result {
    let (request, priority) = requests.get(insert.entity)?;
    let cached = cache.entries.get(request).and_then(|entry| entry.rasterised.clone());
    match cached.filter(|_| priority != Some(&RasterPriority::Prefetch)) {
        Some(rasterised) => commands.entity(insert.entity).try_insert(rasterised),
        None => commands.entity(insert.entity).try_remove::<Rasterised>(),
    };
    Ok(())
}

fn deliver(
    mut cache: ResMut<RasterCache>,
    requests: Query<(Entity, &RasterRequest, Option<&RasterPriority>, Option<&Rasterised>)>,
    mut commands: Commands,
) {
    cache.entries.values_mut().for_each(|entry| entry.priority = None);
    for (entity, request, priority, delivered) in &requests {
        if !cache.entries.contains_key(request) {
            cache.entries.insert(request.clone(), CacheEntry::default());
        }
        let Some(entry) = cache.entries.get_mut(request) else { continue };
        entry.priority = entry.priority.max(Some(priority.copied().unwrap_or_default()));
        if let Some(due) = entry.rasterised.as_ref().filter(|_| priority != Some(&RasterPriority::Prefetch))
            && delivered.is_none_or(|delivered| !Arc::ptr_eq(&delivered.0, &due.0))
        {
            commands.entity(entity).try_insert(due.clone());
        }
    }
    cache.entries.retain(|_, entry| entry.priority.is_some());
    for entry in cache.entries.values_mut().filter(|entry| entry.priority == Some(RasterPriority::Prefetch)) {
        (entry.rasterised, entry.is_fresh) = (None, false);
    }
}

fn show_in_nodes(
    mut nodes: Query<(&Rasterised, &mut ImageNode, &mut Visibility, Has<AwaitsPicture>), Changed<Rasterised>>,
) {
    for (rasterised, mut node, mut visibility, awaits) in &mut nodes {
        if awaits {
            *visibility = Visibility::Inherited;
        }
        node.image = rasterised.whole().map_or(ImageNode::default().image, |picture| picture.image.clone());
    }
}

fn start_jobs(
    mut cache: ResMut<RasterCache>,
    (drawings, waker): (Res<Assets<DrawingAsset>>, Res<Waker>),
    cutscene: Res<CutscenePlayer>,
) {
    let Some(style) = cache.style.clone() else { return };
    let undone = cache.entries.iter_mut().filter(|(_, entry)| !entry.is_done());
    let undone: Vec<_> = undone.filter_map(|(it, entry)| Some((&it.kind, drawings.get(&it.drawing)?, entry))).collect();
    let top_priority = undone.iter().filter_map(|(.., entry)| entry.priority).max();
    // Prefetching takes one core at most, and none during a fade, whose frames are the costliest.
    let mut may_prefetch = undone.iter().all(|(.., entry)| entry.job.is_none())
        && !matches!(cutscene.active(), Some(ActiveCue::FadeOut | ActiveCue::FadeIn));
    for (kind, DrawingAsset(file), entry) in undone {
        let is_prefetch = entry.priority == Some(RasterPriority::Prefetch);
        if entry.job.is_some() || entry.priority != top_priority || (is_prefetch && !std::mem::take(&mut may_prefetch))
        {
            continue;
        }
        let (style, file, kind, packed, waker) =
            (style.clone(), file.clone(), kind.clone(), entry.packed.clone(), waker.clone());
        entry.job = Some(AsyncComputeTaskPool::get().spawn(async move {
            let mut result = packed.map_or_else(|| JobResult::draw(&file, &kind, &style), JobResult::unpack);
            result.rasters.take_if(|_| is_prefetch);
            waker.wake();
            result
        }));
    }
}
