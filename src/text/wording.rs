//! A text on its way to the screen. It is put into words only there, so all else is the same in every language.

use super::interface::UiText;
use super::marks::Cut;
use super::pattern::{Piece, pieces};
use super::translation::Translation;

#[derive(Clone, Debug, PartialEq)]
pub enum Wording {
    /// Such as a number, or a message for designers.
    Verbatim(String),
    /// A name, a hint, or any other text of a story that nobody says.
    Story(String),
    /// `speaker` is an id.
    Speech { speaker: String, text: String, cut: Option<Cut> },
    /// With what goes in its slots.
    Interface(UiText, Vec<(&'static str, Wording)>),
    /// For the mouse, and for keys or a gamepad.
    Caption { pointing: String, steering: String },
}

/// What the controls are called, on the device that is in use.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prompts {
    pub is_steering: bool,
    pub names: Vec<(&'static str, Wording)>,
}

impl Wording {
    pub fn story(text: &str) -> Self {
        Self::Story(text.to_owned())
    }

    pub fn in_words(&self, translation: &Translation, prompts: &Prompts) -> String {
        let fill = |pattern: &str, values: &[(&str, Self)]| {
            let words = pieces(pattern).into_iter().map(|piece| match piece {
                Piece::Words(words) => words.to_owned(),
                Piece::Slot(slot) => match values.iter().chain(&prompts.names).find(|(name, _)| *name == slot) {
                    Some((_, value)) => value.in_words(translation, &Prompts::default()),
                    None => format!("{{{slot}}}"),
                },
            });
            words.collect()
        };
        match self {
            Self::Verbatim(text) => text.clone(),
            Self::Story(text) => translation.of(None, text).to_owned(),
            Self::Speech { speaker, text, cut: None } => translation.of(Some(speaker), text).to_owned(),
            Self::Speech { speaker, text, cut: Some(cut) } => match translation.entry(Some(speaker), &cut.marked) {
                Some((marked, _)) if cut.mark.is_some() => Cut::trailing_off(&cut.split(marked).0),
                Some((marked, _)) => cut.split(marked).0,
                None => text.clone(),
            },
            Self::Interface(text, values) => fill(translation.of_interface(*text), values),
            Self::Caption { pointing, steering } => {
                fill(translation.of(None, if prompts.is_steering { steering } else { pointing }), &[])
            }
        }
    }
}

impl UiText {
    pub fn with<const N: usize>(self, values: [(&'static str, Wording); N]) -> Wording {
        Wording::Interface(self, values.into())
    }
}

impl From<UiText> for Wording {
    fn from(text: UiText) -> Self {
        text.with([])
    }
}

impl From<String> for Wording {
    fn from(text: String) -> Self {
        Self::Verbatim(text)
    }
}
