//! The work that the cache hands to other threads: drawing a picture, and unpacking it a frame's share at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};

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

#[derive(Default)]
pub struct JobResult {
    pub packed: PackedPieces,
    /// The next of them to upload.
    pub rasters: Vec<Piece<Raster>>,
    pub error: Option<Problem>,
    pub warnings: Problems,
}

impl JobResult {
    /// Pieces are also kept as they are, until they have `budget` pixels between them.
    pub fn draw(files: &PictureFiles, kind: &RasterKind, style: &Style, mut budget: u32) -> Self {
        let (mut warnings, mut packed, mut rasters) = (files.omissions().clone(), Vec::new(), Vec::new());
        let translate = |words: &str| Some(style.translation.entry(Some(files.name()), words)?.0.clone());
        let draw = || {
            let mut drawing = Drawing::translated(files, kind.parts(), &translate)?;
            drawing.smoothing = style.smoothing;
            warnings.extend(drawing.part_omissions().filter(|_| matches!(kind, RasterKind::Room { .. })));
            kind.make(drawing, style.scale, &mut |layer, raster| {
                let Some(pixels) = Packed::new(&raster) else { return };
                rasters.extend(spend(&mut budget, &pixels).then_some(Piece { layer, pixels: raster }));
                packed.push(Piece { layer, pixels });
            })
        };
        // Should the renderer panic on some drawing, that costs the picture and not the game.
        match catch_unwind(AssertUnwindSafe(draw))
            .unwrap_or_else(|_| Err(Problem::in_file(files.name(), "the picture cannot be drawn")))
        {
            Ok(()) => Self { packed: packed.into(), rasters, error: None, warnings },
            Err(error) => Self { error: Some(error), warnings, ..default() },
        }
    }

    /// From the piece `first` on, until they have `budget` pixels between them.
    pub fn unpack(packed: PackedPieces, first: usize, mut budget: u32) -> Self {
        let due = packed.iter().skip(first).take_while(|piece| spend(&mut budget, &piece.pixels));
        let rasters = due.map(|piece| Piece { layer: piece.layer, pixels: piece.pixels.unpack() }).collect();
        Self { packed, rasters, ..default() }
    }
}

/// Whether any of the budget was left. The last piece may overdraw it, or a large one would wait for ever.
fn spend(budget: &mut u32, piece: &Packed) -> bool {
    std::mem::replace(budget, budget.saturating_sub(piece.size().element_product())) > 0
}
