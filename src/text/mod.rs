//! What the player reads, and its translations. `docs/languages.md` describes them.

mod interface;
mod languages;
mod marks;
mod message;
mod pattern;
mod translation;
mod wording;

pub use interface::UiText;
pub use languages::{ORIGINAL_LANGUAGE, best_language, languages, translation_file, translation_in};
pub use marks::{Cut, MARK};
pub use message::{Fit, Message, TextKind, template};
pub use pattern::{Piece, pieces};
pub use translation::Translation;
pub use wording::{Prompts, Wording};
