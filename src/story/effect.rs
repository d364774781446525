//! What a rule does.

use super::{Change, Condition, Cue, Trigger};
use crate::source::SourceLocation;

#[derive(Clone, Debug)]
pub struct Vary {
    /// Names the count of its uses in a save.
    pub key: String,
    pub variants: Vec<Vec<Effect>>,
    /// Whether it starts again after the last variant, as stock replies do.
    pub cycles: bool,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Cue(Cue),
    If { when: Condition, then: Vec<Effect>, otherwise: Vec<Effect>, changes_progress: bool },
    Vary(Vary),
}

impl Effect {
    pub fn change(change: Change) -> Self {
        Self::Cue(Cue::Change(change))
    }

    /// Every cue in a list, whichever branch it is in.
    pub fn cues(effects: &[Self]) -> Vec<&Cue> {
        fn within(effect: &Effect) -> Vec<&Cue> {
            match effect {
                Effect::Cue(cue) => vec![cue],
                Effect::If { then, otherwise, .. } => [Effect::cues(then), Effect::cues(otherwise)].concat(),
                Effect::Vary(vary) => vary.variants.iter().flat_map(|variant| Effect::cues(variant)).collect(),
            }
        }
        effects.iter().flat_map(within).collect()
    }

    /// Every change to progress in a list.
    pub fn progress(effects: &[Self]) -> impl Iterator<Item = &Change> {
        Self::cues(effects).into_iter().filter_map(|cue| match cue {
            Cue::Change(Change::Note(_) | Change::Forget(_)) => None,
            Cue::Change(change) => Some(change),
            _ => None,
        })
    }
}

#[derive(Debug)]
pub struct Rule {
    pub triggers: Vec<Trigger>,
    pub when: Condition,
    pub effects: Vec<Effect>,
    /// Its `on`, as written.
    pub text: String,
    pub location: SourceLocation,
    /// Counts through all the rules of the story.
    pub number: usize,
}
