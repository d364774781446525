//! Names as people give them to layers, files and games.

/// In the order of preference, where a picture is there in several kinds.
const PICTURE_EXTENSIONS: [&str; 4] = ["svg", "png", "jpg", "jpeg"];

/// "Old Crate" and "old_crate" both give "old-crate".
pub fn id_from(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_lowercase()
}

/// The name of a picture's file without its extension, and that extension's rank. None for any other file.
pub fn picture_stem(file: &str) -> Option<(&str, usize)> {
    let (stem, extension) = file.rsplit_once('.')?;
    Some((stem, PICTURE_EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known))?))
}
