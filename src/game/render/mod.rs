//! Rasterises drawings, and draws the room: the canvas, the camera and the scenery.

mod art;
mod backdrop;
mod cache;
mod camera;
mod canvas;
mod job;
mod request;
mod room;
mod scenery;
mod space;
mod trails;

pub use art::{InterfaceArt, TITLE_PICTURE};
use bevy::prelude::*;
pub use cache::RasterCache;
pub use camera::{HeldScroll, RoomScroll};
pub use canvas::{CANVAS, Canvas, SCENE};
pub use request::{AwaitsPicture, Picture, RasterKind, RasterPriority, RasterRequest, Rasterised};
pub use room::Prefetched;
pub use space::{DrawOrder, tint, to_world, visible_if};
pub use trails::TrailMark;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        art::plugin,
        canvas::plugin,
        cache::plugin,
        room::plugin,
        scenery::plugin,
        camera::plugin,
        trails::plugin,
    ));
}
