//! Four-way animation: from an actor's facing, pace and stamina to a clip, and from that to a sprite.

mod clips;
mod sprites;

pub use clips::Appearance;
use clips::choose_clips;
pub use sprites::ActorSprite;
use sprites::{add_shadows, build_atlases, place_shadows, place_sprites, prefetch_sheets, request_sheets};

use crate::game::prelude::*;

pub fn plugin(app: &mut App) {
    let systems =
        (choose_clips, prefetch_sheets, request_sheets, build_atlases, place_sprites, add_shadows, place_shadows);
    app.register_required_components::<Character, Appearance>()
        .register_required_components::<Character, ActorSprite>()
        .add_systems(Update, systems.chain().in_set(PresentationSystems::Scene));
}
