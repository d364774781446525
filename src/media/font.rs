//! The game's typeface: Libertinus Serif, under the SIL Open Font Licence.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

pub const BOLD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bold.otf"));
pub const ITALIC: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/italic.otf"));

/// A function that finds the first letter of a text that the typeface cannot show.
pub fn missing_letter() -> impl Fn(&str) -> Option<char> {
    let faces: Vec<_> =
        [BOLD, ITALIC].into_iter().filter_map(|face| Some(FontRef::new(face).ok()?.charmap())).collect();
    move |text| text.chars().find(|&letter| letter != '\n' && faces.iter().any(|face| face.map(letter).is_none()))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The cause of a fault that [`missing_letter`] has found.
pub fn lack_of(letter: char) -> String {
    format!("the font lacks the letter \"{letter}\" (U+{:04X})", u32::from(letter))
}

/// In bold, as a multiple of the font's size.
pub fn width(text: &str) -> f32 {
    FontRef::new(BOLD).map_or(0.0, |face| {
        let (letters, metrics) = (face.charmap(), face.glyph_metrics(Size::new(1000.0), LocationRef::default()));
        text.chars().filter_map(|letter| metrics.advance_width(letters.map(letter)?)).sum::<f32>() / 1000.0
    })
}
