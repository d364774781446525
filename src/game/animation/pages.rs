//! Keeps only those pages of a sprite sheet uploaded that are in use. Most of a sheet is gestures that are seldom made.

use std::time::Duration;

use bevy::platform::collections::HashMap;

use crate::game::prelude::*;
use crate::game::render::{PackedPieces, Picture};

/// Longer than it takes most clips to come round.
const KEEP_FOR: Duration = Duration::from_secs(2);

#[derive(Component, Default)]
pub struct SheetPages {
    packed: PackedPieces,
    /// By their place in the sheet.
    uploaded: HashMap<usize, Page>,
}

struct Page {
    image: Handle<Image>,
    last_shown: Duration,
}

impl SheetPages {
    pub fn new(packed: PackedPieces) -> Self {
        Self { packed, uploaded: default() }
    }

    /// A page is small enough to be unpacked in the frame that shows it.
    pub fn show(&mut self, page: usize, now: Duration, images: &mut Assets<Image>) -> Handle<Image> {
        let page = self.uploaded.entry(page).or_insert_with(|| {
            let picture = Picture::upload(self.packed[page].pixels.unpack(), images);
            Page { image: picture.image, last_shown: now }
        });
        page.last_shown = now;
        page.image.clone()
    }
}

pub fn drop_unused_pages(time: Res<Time>, mut sheets: Query<&mut SheetPages>) {
    for mut sheet in &mut sheets {
        sheet.uploaded.retain(|_, page| time.elapsed() - page.last_shown < KEEP_FOR);
    }
}
