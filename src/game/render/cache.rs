//! Turns drawings into images for the window's scale, off the main thread. A picture lives while some entity wants it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::canvas::Canvas;
use super::job::{JobResult, PackedPieces, Piece, Style};
use super::request::{AwaitsPicture, Picture, RasterKind, RasterPriority, RasterRequest, Rasterised, SCALES};
use crate::game::hot_reload::ProblemsFound;
use crate::game::loading::{DrawingAsset, Waker};
use crate::game::prelude::*;
use crate::game::story::{ActiveCue, CutscenePlayer};
use crate::media::Smoothing;

/// Nothing is rasterised again while the window's edge is still being dragged.
const RESIZE_PAUSE: Duration = Duration::from_millis(300);

#[derive(Default)]
struct CacheEntry {
    packed: Option<PackedPieces>,
    /// An outdated picture stays on show until the new one is ready.
    rasterised: Option<Rasterised>,
    is_fresh: bool,
    /// The pieces so far of the new one.
    uploaded: Vec<Picture>,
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
    /// Whether a picture that is wanted on screen is on its way.
    pub fn is_busy(&self) -> bool {
        self.entries.values().any(|entry| entry.job.is_some() && entry.priority > Some(RasterPriority::Prefetch))
    }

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
        (entry.job, entry.packed) = (None, Some(result.packed.clone()));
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
        if entry.is_fresh {
            continue;
        }
        let is_read = matches!(request.kind, RasterKind::Pixels { .. });
        let usage = if is_read { RenderAssetUsages::MAIN_WORLD } else { RenderAssetUsages::RENDER_WORLD };
        let upload = |Piece { layer, pixels }| Picture { layer, ..Picture::upload(pixels, usage, &mut images) };
        entry.uploaded.extend(result.rasters.into_iter().map(upload));
        if entry.uploaded.len() == result.packed.len() {
            (entry.rasterised, entry.is_fresh) = (Some(Rasterised(entry.uploaded.drain(..).collect())), true);
        }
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
        (entry.rasterised, entry.is_fresh, entry.uploaded) = (None, false, Vec::new());
        // Its pieces would follow on from those that have just gone.
        entry.job.take_if(|_| entry.packed.is_some());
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
    (cutscene, canvas): (Res<CutscenePlayer>, Res<Canvas>),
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
        // Uploading a window's worth of pixels costs about as much as drawing them, at any size.
        let (first, budget) = (entry.uploaded.len(), if is_prefetch { 0 } else { canvas.pixels() });
        entry.job = Some(AsyncComputeTaskPool::get().spawn(async move {
            let result = match packed {
                Some(packed) => JobResult::unpack(packed, first, budget),
                None => JobResult::draw(&file, &kind, &style, budget),
            };
            waker.wake();
            result
        }));
    }
}
