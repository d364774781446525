//! Verbs, and the sentences that rules and replay scripts share.

use serde::Deserialize;

use super::{InRoom, ItemId, ThingId};
use crate::source::{as_suffix, did_you_mean};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
pub enum Verb {
    Give,
    PickUp,
    Use,
    Open,
    LookAt,
    Push,
    Close,
    TalkTo,
    Pull,
    /// Walking into an exit, which is what a plain click on one does.
    #[serde(skip)]
    Go,
}

impl Verb {
    /// Row by row, as the panel shows them.
    pub const PANEL: [Self; 9] = {
        use Verb::*;
        [Give, PickUp, Use, Open, LookAt, Push, Close, TalkTo, Pull]
    };

    pub fn all() -> impl Iterator<Item = Self> {
        Self::PANEL.into_iter().chain([Self::Go])
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Give => "give",
            Self::PickUp => "pick up",
            Self::Use => "use",
            Self::Open => "open",
            Self::LookAt => "look at",
            Self::Push => "push",
            Self::Close => "close",
            Self::TalkTo => "talk to",
            Self::Pull => "pull",
            Self::Go => "go",
        }
    }

    /// The word between an item and its target, for the verbs that take both.
    pub fn preposition(self) -> Option<&'static str> {
        match self {
            Self::Give => Some("to"),
            Self::Use => Some("with"),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Noun {
    Thing(InRoom<ThingId>),
    Item(ItemId),
}

impl Noun {
    pub fn thing(self) -> Option<InRoom<ThingId>> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
    }
}

/// What the player asks for: `look at TARGET`, or `use ITEM with TARGET`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sentence {
    pub verb: Verb,
    pub item: Option<ItemId>,
    pub target: Noun,
}

impl Sentence {
    pub fn new(verb: Verb, target: Noun) -> Self {
        Self { verb, item: None, target }
    }

    pub fn thing(self) -> Option<InRoom<ThingId>> {
        self.target.thing()
    }

    pub fn items(self) -> impl Iterator<Item = ItemId> {
        let target = if let Noun::Item(item) = self.target { Some(item) } else { None };
        self.item.into_iter().chain(target)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Exactly(Noun),
    Anything,
}

impl Pattern {
    pub fn admits(self, noun: Noun) -> bool {
        self == Self::Anything || self == Self::Exactly(noun)
    }
}

/// The sentences that a rule answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub verb: Verb,
    pub item: Option<Pattern>,
    pub target: Pattern,
}

impl Trigger {
    /// How far from a perfect answer to the sentence this is, if it answers it at all. The lowest wins.
    pub fn distance(self, sentence: Sentence) -> Option<u8> {
        let vagueness =
            2 * [self.item, Some(self.target)].iter().filter(|&&it| it == Some(Pattern::Anything)).count() as u8;
        match (self.item, sentence.item.map(Noun::Item)) {
            (None, None) => (self.verb == sentence.verb && self.target.admits(sentence.target)).then_some(vagueness),
            (Some(pattern), Some(item)) => {
                let fits = |first, second| pattern.admits(first) && self.target.admits(second);
                let fits_swapped = sentence.thing().is_none() && fits(sentence.target, item);
                (fits(item, sentence.target) || fits_swapped)
                    .then_some(vagueness + u8::from(self.verb != sentence.verb))
            }
            _ => None,
        }
    }

    /// Whether the two answer just the same sentences, equally well.
    pub fn is_same_as(self, other: Self) -> bool {
        let pairs_items =
            matches!(self.target, Pattern::Exactly(Noun::Item(_))) && self.item != Some(Pattern::Anything);
        let swapped = self.item.map(|item| Self { verb: self.verb, item: Some(self.target), target: item });
        self == other || (pairs_items && swapped == Some(other))
    }
}

/// A sentence as it is written, before its ids are looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase<'a> {
    pub verb: Verb,
    pub item: Option<&'a str>,
    pub target: &'a str,
}

impl<'a> Phrase<'a> {
    /// The error is the cause, with a suggestion where there is one.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let after = |verb: Verb| {
            let length = verb.words().split(' ').count();
            words.get(..length)?.join(" ").eq_ignore_ascii_case(verb.words()).then(|| (verb, &words[length..]))
        };
        let Some((verb, rest)) = Verb::all().find_map(after) else {
            let typed = words.first().copied().unwrap_or_default();
            let help = as_suffix(did_you_mean(typed, Verb::all().map(Verb::words)));
            return Err(format!("unknown verb \"{typed:.40}\"{help}"));
        };
        let links = |word: &str, preposition| [preposition, "on"].iter().any(|it| word.eq_ignore_ascii_case(it));
        match (rest, verb.preposition()) {
            ([target], _) if verb != Verb::Give => Ok(Self { verb, item: None, target }),
            ([item, word, target], Some(link)) if links(word, link) => Ok(Self { verb, item: Some(item), target }),
            (_, Some(preposition)) => Err(format!("expected \"{} ITEM {preposition} ID\"", verb.words())),
            (_, None) => Err(format!("expected \"{} ID\", with one id", verb.words())),
        }
    }
}

impl std::fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.item.zip(self.verb.preposition()) {
            Some((item, preposition)) => write!(f, "{} {item} {preposition} {}", self.verb.words(), self.target),
            None => write!(f, "{} {}", self.verb.words(), self.target),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Do(Sentence),
    /// By its position in the topic, counting those not on offer.
    Reply(usize),
    /// A reply that he gets out only as far as this mark.
    CutReply(usize, usize),
    /// The outcomes of the running trial, which the game or the checker decides from motion.
    Pass,
    Fail,
    /// Lets a timed gait run out. Only the checker needs to say so.
    Rest,
}
