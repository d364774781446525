//! What a rule does, and what that gives the game to show.

use std::sync::Arc;

use super::{Character, Condition, Flag, Id, InRoom, Item, Line, Spot, Topic, Trial};
use crate::motion::Facing;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Get(Id<Item>),
    Lose(Id<Item>),
    Set(Id<Flag>),
    Clear(Id<Flag>),
    Note(Arc<str>),
    Forget(Arc<str>),
    Topic(Option<Id<Topic>>),
    Trial(Option<Id<Trial>>),
    /// The hero is at this spot of the room that he is in.
    Stand(InRoom<Spot>),
    /// The hero arrives in a room.
    Enter(InRoom<Spot>),
    End,
}

/// One thing for the game to show. Changes are cues too, so that the picture changes at the right moment of a scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Change(Change),
    Say(Id<Line>),
    Walk {
        who: Id<Character>,
        to: InRoom<Spot>,
    },
    Put {
        who: Id<Character>,
        at: InRoom<Spot>,
    },
    Remove(Id<Character>),
    Face(Id<Character>, Facing),
    Play {
        who: Id<Character>,
        clip: Arc<str>,
        seconds: f64,
    },
    Wait(f64),
    /// The path of a sound within `assets`.
    Sound(Arc<str>),
    Card {
        title: Arc<str>,
        subtitle: Arc<str>,
    },
    CutAway(InRoom<Spot>),
    CutBack,
}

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
    If { when: Condition, then: Vec<Effect>, otherwise: Vec<Effect> },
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
