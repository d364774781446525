//! A story whose ids are all resolved.

use std::{collections::BTreeMap, ops::Index};

use serde::Deserialize;

use super::{
    Condition, Effect, Id, InRoom, Mentions, Noun, Phrase, Progress, Room, Sentence, Sheet, Spot, State, Table, Thing,
    Trial, Trigger, Verb,
};
use crate::{
    source::{DataSource, Place, Problems},
    tuning::{Gait, Tuning},
};

#[derive(Debug)]
pub struct Story {
    pub title: String,
    pub hero: Id<Character>,
    pub start: InRoom<Spot>,
    /// Hands over the first items, and plays the opening scene.
    pub opening: Vec<Effect>,
    pub characters: Table<Character>,
    pub sheets: Table<Sheet>,
    pub items: Table<Item>,
    pub flags: Table<Flag>,
    pub rooms: Table<Room>,
    pub topics: Table<Topic>,
    pub trials: Table<Trial>,
    pub puzzles: Table<Puzzle>,
    pub lines: Table<Line>,
    /// The rules that hold in every room.
    pub rules: Vec<Rule>,
    pub tasks: Vec<Task>,
    pub stock: BTreeMap<Verb, Vec<Effect>>,
    pub stock_pair: Vec<Effect>,
    pub out_of_reach: Vec<Effect>,
    /// Stands in for a hint that would give a name away.
    pub explore: String,
    /// The first whose condition holds is played.
    pub music: Vec<Music>,
    pub title_music: Option<String>,
    pub credits: Vec<String>,
    pub mentions: Mentions,
}

#[derive(Debug)]
pub struct Character {
    pub name: String,
    pub colour: Colour,
    /// The prefix of their curves.
    pub curves: Option<String>,
    pub sheet: Id<Sheet>,
    /// Other sheets, worn while a condition holds.
    pub costumes: Vec<(Condition, Id<Sheet>)>,
    /// The path of their murmur within `assets`.
    pub voice: Option<String>,
}

impl Character {
    pub fn sheet_in(&self, state: &State) -> Id<Sheet> {
        self.costumes.iter().find(|(when, _)| when.holds(state)).map_or(self.sheet, |&(_, sheet)| sheet)
    }
}

#[derive(Debug)]
pub struct Item {
    pub name: String,
    pub look: Vec<Effect>,
    /// The path of its icon within `assets`.
    pub icon: String,
    /// Other icons, shown while a condition holds.
    pub icons: Vec<(Condition, String)>,
    pub place: Place,
}

impl Item {
    pub fn icon_in(&self, state: &State) -> &str {
        self.icons.iter().find(|(when, _)| when.holds(state)).map_or(&self.icon, |(_, icon)| icon)
    }
}

#[derive(Debug)]
pub struct Flag;

#[derive(Debug)]
pub struct Line {
    pub who: Id<Character>,
    pub text: String,
    pub place: Place,
    /// Stock lines are there in case, so it is no fault if nothing reaches one.
    pub is_stock: bool,
}

#[derive(Debug)]
pub struct Rule {
    pub triggers: Vec<Trigger>,
    pub when: Condition,
    pub effects: Vec<Effect>,
    /// Its `on`, as written.
    pub text: String,
    pub place: Place,
    /// Counts through all the rules of the story.
    pub number: usize,
}

#[derive(Debug)]
pub struct Topic {
    pub replies: Vec<Reply>,
    pub place: Place,
}

#[derive(Debug)]
pub struct Reply {
    pub text: String,
    pub when: Condition,
    pub effects: Vec<Effect>,
}

#[derive(Debug)]
pub struct Puzzle {
    pub name: String,
    pub done: Condition,
    /// From a nudge to the answer.
    pub hints: Vec<String>,
    pub place: Place,
}

/// Paths within `assets`.
#[derive(Debug)]
pub struct Music {
    pub when: Condition,
    pub tune: String,
    /// Stands in for every room's own.
    pub ambience: Option<String>,
}

/// An entry of the to-do list.
#[derive(Debug)]
pub struct Task {
    pub text: String,
    pub when: Condition,
    pub done: Condition,
}

/// Red, green and blue, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl Default for Colour {
    fn default() -> Self {
        Self([u8::MAX; 3])
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, colour @ ..] =
            number.ok_or(format!("\"{text:.20}\" is not a colour such as \"#f7bd3a\""))?.to_be_bytes();
        Ok(Self(colour))
    }
}

impl Story {
    pub fn load(data: &DataSource) -> Result<Self, Problems> {
        super::compile(data).into_result()
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rooms.values().flat_map(|room| &room.rules).chain(&self.rules)
    }

    /// The room's rules, then those that hold everywhere.
    pub fn rules_in(&self, room: Id<Room>) -> impl Iterator<Item = &Rule> {
        self.rooms[room].rules.iter().chain(&self.rules)
    }

    pub fn visible_things<'a>(&'a self, progress: &'a Progress) -> impl Iterator<Item = InRoom<Thing>> + 'a {
        let room = progress.place.room;
        self.rooms[room]
            .things
            .iter()
            .filter(|(_, thing)| thing.when.allows(progress))
            .map(move |(id, _)| InRoom { room, id })
    }

    /// The name that the player sees.
    pub fn name_of(&self, noun: Noun) -> &str {
        match noun {
            Noun::Thing(thing) => &self[thing].name,
            Noun::Item(item) => &self.items[item].name,
        }
    }

    /// The sentence with its ids, as a script would write it.
    pub fn phrase(&self, sentence: Sentence) -> Phrase<'_> {
        let target = match sentence.target {
            Noun::Thing(thing) => self.rooms[thing.room].things.name(thing.id),
            Noun::Item(item) => self.items.name(item),
        };
        Phrase { verb: sentence.verb, item: sentence.item.map(|item| self.items.name(item)), target }
    }

    /// How someone moves in a room. Only the hero feels its air.
    pub fn gait<'a>(&self, who: Id<Character>, room: Id<Room>, tuning: &'a Tuning) -> &'a Gait {
        let local = self.rooms[room].curves.as_deref().filter(|_| who == self.hero);
        tuning.gait(local.or(self.characters[who].curves.as_deref()))
    }
}

impl Index<InRoom<Thing>> for Story {
    type Output = Thing;

    fn index(&self, thing: InRoom<Thing>) -> &Thing {
        &self.rooms[thing.room].things[thing.id]
    }
}

impl Index<InRoom<Spot>> for Story {
    type Output = Spot;

    fn index(&self, spot: InRoom<Spot>) -> &Spot {
        &self.rooms[spot.room].spots[spot.id]
    }
}
