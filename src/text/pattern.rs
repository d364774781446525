//! A text with names in braces, such as "Give {item} to {target}".

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece<'a> {
    Words(&'a str),
    Slot(&'a str),
}

/// A brace that encloses no name is only text.
pub fn pieces(pattern: &str) -> Vec<Piece<'_>> {
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|letter| letter.is_alphabetic() || letter == '-');
    let (mut pieces, mut copied) = (Vec::new(), 0);
    for (start, _) in pattern.match_indices('{') {
        if let Some(name) = pattern[start + 1..].split_once('}').map(|(name, _)| name).filter(is_name) {
            pieces.extend([Piece::Words(&pattern[copied..start]), Piece::Slot(name)]);
            copied = start + name.len() + 2;
        }
    }
    pieces.push(Piece::Words(&pattern[copied..]));
    pieces
}

/// In the order of the alphabet, each with its braces.
pub(super) fn slots(pattern: &str) -> Vec<String> {
    let slot = |piece| if let Piece::Slot(name) = piece { Some(format!("{{{name}}}")) } else { None };
    let mut slots = Vec::from_iter(pieces(pattern).into_iter().filter_map(slot));
    slots.sort();
    slots
}
