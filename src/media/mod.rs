//! Pictures, lettering and sound files, without the engine.

mod atlas;
mod bitmap;
mod canvas;
mod drawing;
mod files;
pub mod font;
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
mod svg;

pub use drawing::{Drawing, Smoothing};
pub use files::{MAX_PICTURE_BYTES, PictureFiles};
pub use packed::Packed;
pub use raster::{Patch, Raster};
pub use slices::Slices;
pub use sound::{MAX_SOUND_BYTES, Sound};

/// Makes text from a data file safe inside SVG, where markup and most control characters are not.
pub fn svg_text(text: &str) -> String {
    let is_allowed = |c: &char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.chars().filter(is_allowed).collect::<String>()).into_owned()
}
