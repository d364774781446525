//! Rasterises drawings, and draws the room: the canvas, the camera and the scenery.

mod art;
mod background;
mod cache;
mod camera;
mod canvas;
mod fade;
mod job;
mod layer;
mod panel;
mod request;
mod room;
mod sampler;
mod scenery;
mod space;
mod strips;
mod trails;

pub use art::{InterfaceArt, TITLE_PICTURE};
use bevy::prelude::*;
pub use cache::RasterCache;
pub use camera::{HeldScroll, RoomScroll};
pub use canvas::{CANVAS, Canvas, SCENE};
pub use fade::Fade;
pub use layer::LayerMaterial;
pub use panel::{PanelMaterial, PanelPicture};
pub use request::{
    AwaitsPicture, CoarseFirst, PackedPieces, Picture, RasterKind, RasterPriority, RasterRequest, Rasterised,
};
pub use room::Prefetched;
pub use space::{DrawOrder, region_of, tint, to_world, visible_if};
pub use strips::{IncomingPicture, Strip};
pub use trails::TrailMark;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        art::plugin,
        canvas::plugin,
        cache::plugin,
        fade::plugin,
        sampler::plugin,
        layer::plugin,
        panel::plugin,
        room::plugin,
        scenery::plugin,
        camera::plugin,
        trails::plugin,
    ));
}
