//! Turns drawings into images for the window's scale, off the main thread. A picture lives while some entity wants it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::tasks::futures::check_ready;

use super::canvas::Canvas;
use super::fade::Fade;
use super::job::{JobResult, RasterJob, Style};
use super::request::*;
use crate::game::hot_reload::ProblemsFound;
use crate::game::loading::{DrawingAsset, Waker};
use crate::game::prelude::*;
use crate::media::Smoothing;

/// Nothing is rasterised again while the window's edge is still being dragged.
const RESIZE_PAUSE: Duration = Duration::from_millis(300);

#[derive(Default)]
struct CacheEntry {
    packed: Option<PackedPieces>,
    /// An outdated picture stays on show until the new one is ready.
    rasterised: Option<Rasterised>,
    is_fresh: bool,
    job: Option<RasterJob>,
    /// The highest priority of those who asked for it this frame.
    priority: Option<RasterPriority>,
    /// What is being drawn is only to be shown until the sharp one is there.
    is_coarse: bool,
}

impl CacheEntry {
    fn is_done(&self) -> bool {
        if self.priority == Some(RasterPriority::Prefetch) { self.packed.is_some() } else { self.is_fresh }
    }

    fn is_wanted_now(&self) -> bool {
        self.priority > Some(RasterPriority::Prefetch)
    }

    fn is_awaited(&self) -> bool {
        self.priority > Some(RasterPriority::Background)
    }
}

#[derive(Resource, Default)]
pub struct RasterCache {
    entries: HashMap<RasterRequest, CacheEntry>,
    style: Option<Style>,
    has_new_picture: bool,
}

impl RasterCache {
    /// Whether something that is wanted on screen has come in this frame.
    pub fn has_new_picture(&self) -> bool {
        self.has_new_picture
    }

    /// Whether something that is awaited has yet to be drawn.
    pub fn is_drawing(&self) -> bool {
        self.entries.values().any(|entry| entry.is_awaited() && entry.packed.is_none())
    }

    /// Whether this picture is there in its final form.
    pub fn is_sharp(&self, request: &RasterRequest) -> bool {
        self.entries.get(request).is_some_and(|entry| entry.is_fresh)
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
            *entry = CacheEntry { rasterised: entry.rasterised.take(), is_coarse: entry.is_coarse, ..default() };
        }
    }
}

fn collect(mut cache: ResMut<RasterCache>, mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    let RasterCache { entries, has_new_picture, .. } = &mut *cache;
    *has_new_picture = false;
    for (request, entry) in entries {
        let Some(result) = entry.job.as_mut().and_then(|job| check_ready(&mut job.task)) else { continue };
        *has_new_picture |= entry.is_wanted_now();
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
        let whole = result.whole.map(|raster| Picture::upload(raster, &mut images));
        if matches!(request.kind, RasterKind::Pixels { .. })
            && let Some(mut image) = whole.as_ref().and_then(|picture| images.get_mut(&picture.image))
        {
            image.asset_usage = RenderAssetUsages::MAIN_WORLD;
        }
        // A prefetch that has since come to be wanted has yet to be unpacked.
        if whole.is_some() || result.packed.is_empty() || request.kind.stays_packed() {
            (entry.rasterised, entry.is_fresh) = (Some(Rasterised { whole, packed: result.packed }), !entry.is_coarse);
            entry.packed.take_if(|_| std::mem::take(&mut entry.is_coarse));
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
    requests: Query<(Entity, &RasterRequest, Option<&RasterPriority>, Has<CoarseFirst>, Option<&Rasterised>)>,
    mut commands: Commands,
) {
    cache.entries.values_mut().for_each(|entry| entry.priority = None);
    for (entity, request, priority, is_coarse, delivered) in &requests {
        if !cache.entries.contains_key(request) {
            cache.entries.insert(request.clone(), CacheEntry { is_coarse, ..default() });
        }
        let Some(entry) = cache.entries.get_mut(request) else { continue };
        entry.priority = entry.priority.max(Some(priority.copied().unwrap_or_default()));
        if let Some(due) = entry.rasterised.as_ref().filter(|_| priority != Some(&RasterPriority::Prefetch))
            && delivered.is_none_or(|delivered| !Arc::ptr_eq(&delivered.packed, &due.packed))
        {
            commands.entity(entity).try_insert(due.clone());
        }
    }
    cache.entries.retain(|_, entry| entry.priority.is_some());
    for entry in cache.entries.values_mut().filter(|entry| entry.is_awaited()) {
        // It starts again where it cannot be starved.
        entry.job.take_if(|job| job.is_background);
    }
    for entry in cache.entries.values_mut().filter(|entry| !entry.is_wanted_now()) {
        // Of a picture that is only prefetched, no more is kept than its packed form as it is now.
        entry.rasterised.take_if(|rasterised| rasterised.whole.is_some() || !entry.is_fresh);
        entry.is_fresh = entry.rasterised.is_some();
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
    fade: Res<Fade>,
) {
    let Some(style) = cache.style.clone() else { return };
    let undone = cache.entries.iter_mut().filter(|(_, entry)| !entry.is_done());
    let undone: Vec<_> = undone.filter_map(|(it, entry)| Some((&it.kind, drawings.get(&it.drawing)?, entry))).collect();
    let top_priority = undone.iter().filter_map(|(.., entry)| entry.priority).max();
    // One at a time, so that none is begun that is no longer wanted; and none in a fade, which must be smooth.
    let mut may_prefetch = undone.iter().all(|(.., entry)| entry.job.is_none()) && !fade.is_under_way();
    for (kind, DrawingAsset(file), entry) in undone {
        let is_prefetch = entry.priority == Some(RasterPriority::Prefetch);
        if entry.job.is_some() || entry.priority != top_priority || (is_prefetch && !std::mem::take(&mut may_prefetch))
        {
            continue;
        }
        let wants_whole = !is_prefetch && !kind.stays_packed();
        let style = Style { scale: if entry.is_coarse { *SCALES.start() } else { style.scale }, ..style.clone() };
        let (file, kind, packed, waker) = (file.clone(), kind.clone(), entry.packed.clone(), waker.clone());
        entry.job = Some(RasterJob::spawn(!entry.is_awaited(), move |is_wanted| {
            let result = match packed {
                Some(packed) => JobResult::unpack(packed),
                None => JobResult::draw(&file, &kind, &style, wants_whole, is_wanted),
            };
            waker.wake();
            result
        }));
    }
}
