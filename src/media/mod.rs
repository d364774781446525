//! Pictures, lettering and sound files, without the engine.

mod atlas;
mod drawing;
pub mod font;
mod outline;
mod packed;
pub mod palette;
mod patches;
mod raster;
pub mod sketch;
mod sound;

pub use drawing::{Drawing, SvgInfo};
pub use packed::Packed;
pub use raster::{Patch, Raster};
pub use sound::check_sound;

pub const MAX_PICTURE_BYTES: usize = 4 << 20;
pub const MAX_SOUND_BYTES: usize = 32 << 20;

/// Makes text from a data file safe inside SVG, where markup and most control characters are not.
pub fn svg_text(text: &str) -> String {
    let is_allowed = |c: &char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.chars().filter(is_allowed).collect::<String>()).into_owned()
}
