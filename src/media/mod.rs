//! Pictures, lettering and sound files, without the engine.

mod atlas;
mod bitmap;
mod canvas;
mod drawing;
mod files;
pub mod font;
pub mod lettering;
mod omissions;
mod outline;
mod packed;
pub mod palette;
mod parts;
mod patches;
mod raster;
pub mod sketch;
mod slices;
mod sound;
mod strips;
mod svg;

pub use drawing::{Drawing, Smoothing};
pub use files::{MAX_PICTURE_BYTES, PictureFiles};
pub use packed::Packed;
pub use raster::{Patch, Raster};
pub use sound::{MAX_SOUND_BYTES, Sound};
pub use svg::svg_text;
