//! Four-way animation: from an actor's facing, pace and stamina to a clip, and from that to a sprite.

mod clips;
mod pages;
mod sprites;

pub use clips::Appearance;
use clips::choose_clips;
use pages::drop_unused_pages;
pub use sprites::ActorSprite;
use sprites::{add_shadows, build_atlases, place_shadows, place_sprites, prefetch_sheets, request_sheets};

use crate::game::prelude::*;

pub fn plugin(app: &mut App) {
    let prepare = (choose_clips, prefetch_sheets, request_sheets, build_atlases, add_shadows);
    let place = (drop_unused_pages, place_sprites, place_shadows);
    app.register_required_components::<Character, Appearance>()
        .register_required_components::<Character, ActorSprite>()
        .add_systems(Update, prepare.chain().in_set(PresentationSystems::Scene))
        .add_systems(Update, place.chain().in_set(PresentationSystems::Camera));
}
