//! The game's typeface: Libertinus Serif, under the SIL Open Font Licence.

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
