//! The work that the cache hands to other threads: drawing a picture, and unpacking it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool};

use super::background::BACKGROUND_POOL;
use super::request::{PackedPieces, Piece, RasterKind};
use crate::game::prelude::*;
use crate::media::{Drawing, Packed, PictureFiles, Raster, Smoothing};

/// How every picture is drawn. When it changes, all are drawn again.
#[derive(Clone, PartialEq)]
pub struct Style {
    pub scale: f32,
    pub smoothing: Smoothing,
    pub translation: LoadedTranslation,
}

/// Dropping a task does not stop a drawing that is under way, but dropping this does, at its next piece.
pub struct RasterJob {
    pub task: Task<JobResult>,
    pub is_background: bool,
    _wanted: Arc<()>,
}

impl RasterJob {
    /// `work` is given a function that tells whether its result is still wanted.
    pub fn spawn(is_background: bool, work: impl FnOnce(&dyn Fn() -> bool) -> JobResult + Send + 'static) -> Self {
        let pool: &TaskPool = if is_background { &BACKGROUND_POOL } else { AsyncComputeTaskPool::get() };
        let wanted = Arc::new(());
        let watched = Arc::downgrade(&wanted);
        Self { task: pool.spawn(async move { work(&|| watched.strong_count() > 0) }), is_background, _wanted: wanted }
    }
}

#[derive(Default)]
pub struct JobResult {
    pub packed: PackedPieces,
    /// The picture to upload, if one was asked for.
    pub whole: Option<Raster>,
    pub error: Option<Problem>,
    pub warnings: Problems,
}

impl JobResult {
    pub fn draw(
        files: &PictureFiles,
        kind: &RasterKind,
        style: &Style,
        wants_whole: bool,
        is_wanted: &dyn Fn() -> bool,
    ) -> Self {
        let (mut warnings, mut packed, mut whole) = (files.omissions().clone(), Vec::new(), None);
        let translate = |words: &str| Some(style.translation.entry(Some(files.name()), words)?.0.clone());
        let draw = || {
            let mut drawing = Drawing::translated(files, kind.parts(), &translate)?;
            drawing.smoothing = style.smoothing;
            warnings.extend(drawing.part_omissions().filter(|_| matches!(kind, RasterKind::Room { .. })));
            kind.make(drawing, style.scale, is_wanted, &mut |layer, raster| {
                packed.extend(Packed::new(&raster).map(|pixels| Piece { layer, pixels }));
                whole = wants_whole.then_some(raster);
            })
        };
        // Should the renderer panic on some drawing, that costs the picture and not the game.
        match catch_unwind(AssertUnwindSafe(draw))
            .unwrap_or_else(|_| Err(Problem::in_file(files.name(), "the picture cannot be drawn")))
        {
            Ok(()) => Self { packed: packed.into(), whole, error: None, warnings },
            Err(error) => Self { error: Some(error), warnings, ..default() },
        }
    }

    pub fn unpack(packed: PackedPieces) -> Self {
        Self { whole: packed.first().map(|piece| piece.pixels.unpack()), packed, ..default() }
    }
}
