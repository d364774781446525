//! A story whose ids are all resolved.

use std::collections::BTreeMap;
use std::ops::Index;

use super::*;
use crate::motion::Gait;
use crate::source::SourceLocation;
use crate::tuning::Tuning;

#[derive(Debug)]
pub struct Story {
    pub title: String,
    pub hero: CharacterId,
    pub start: InRoom<SpotId>,
    /// Hands over the first items, and plays the opening scene.
    pub opening: Vec<Effect>,
    pub characters: Table<CharacterId, Character>,
    pub sheets: Table<SheetId, SpriteSheet>,
    pub items: Table<ItemId, Item>,
    pub flags: Table<FlagId, ()>,
    pub rooms: Table<RoomId, Room>,
    pub topics: Table<TopicId, Topic>,
    pub trials: Table<TrialId, Trial>,
    pub puzzles: Table<PuzzleId, Puzzle>,
    pub lines: Table<LineId, Line>,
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
    /// The present name of an item, flag or room, by one that saves may hold.
    pub renamed: BTreeMap<String, String>,
    pub references: References,
}

#[derive(Debug)]
pub struct Character {
    pub name: String,
    pub colour: Colour,
    /// The prefix of their curves.
    pub curves: Option<String>,
    /// Further prefixes, of which the first whose condition holds is in force.
    pub gaits: Vec<(Condition, String)>,
    pub sheet: SheetId,
    /// Other sheets, worn while a condition holds.
    pub costumes: Vec<(Condition, SheetId)>,
    /// The path of their murmur within `assets`.
    pub voice: Option<String>,
}

impl Character {
    /// Which of their `gaits` is in force.
    pub fn gait_in(&self, progress: &Progress) -> Option<usize> {
        self.gaits.iter().position(|(when, _)| when.allows(progress))
    }

    pub fn sheet_in(&self, state: &State) -> SheetId {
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
    pub location: SourceLocation,
}

impl Item {
    pub fn icon_in(&self, state: &State) -> &str {
        self.icons.iter().find(|(when, _)| when.holds(state)).map_or(&self.icon, |(_, icon)| icon)
    }
}

#[derive(Debug)]
pub struct Line {
    pub who: CharacterId,
    pub text: String,
    pub location: SourceLocation,
    /// Stock lines are there in case, so it is no fault if nothing reaches one.
    pub is_stock: bool,
}

#[derive(Debug)]
pub struct Topic {
    pub replies: Vec<Reply>,
    pub location: SourceLocation,
}

impl Topic {
    /// Whether some reply is on offer, whatever the notes.
    pub(super) fn is_live(&self, progress: &Progress) -> bool {
        let alternatives = self.replies.iter().flat_map(|reply| reply.when.literals_with(progress, |_, _| false));
        progress.facts.satisfy_any(alternatives)
    }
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
    pub location: SourceLocation,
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

impl Story {
    pub fn facts(&self) -> impl Iterator<Item = FactId> {
        self.flags.ids().map(FactId::from).chain(self.items.ids().map(FactId::from))
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rooms.values().flat_map(|room| &room.rules).chain(&self.rules)
    }

    /// The room's rules, then those that hold everywhere.
    pub fn rules_in(&self, room: RoomId) -> impl Iterator<Item = &Rule> {
        self.rooms[room].rules.iter().chain(&self.rules)
    }

    pub fn visible_things<'a>(&'a self, progress: &'a Progress) -> impl Iterator<Item = InRoom<ThingId>> + 'a {
        let room = progress.place.room;
        let things = self.rooms[room].things.ids().map(move |id| InRoom { room, id });
        things.filter(|&thing| self[thing].when.allows(progress))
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

    /// How someone moves in a room, in a state of the story.
    pub fn gait(&self, who: CharacterId, room: RoomId, progress: &Progress, tuning: &Tuning) -> Gait {
        self.gait_with(who, room, self.characters[who].gait_in(progress), tuning)
    }

    /// Every way that they may move in a room.
    pub fn all_gaits(&self, who: CharacterId, room: RoomId, tuning: &Tuning) -> Vec<Gait> {
        let choices = (0..self.characters[who].gaits.len()).map(Some).chain([None]);
        choices.map(|choice| self.gait_with(who, room, choice, tuning)).collect()
    }

    /// Their own entries give way to the room's, which only the hero feels, and those to the chosen gait's.
    fn gait_with(&self, who: CharacterId, room: RoomId, choice: Option<usize>, tuning: &Tuning) -> Gait {
        let Character { curves, gaits, .. } = &self.characters[who];
        let of_room = self.rooms[room].curves.as_deref().filter(|_| who == self.hero);
        tuning.gait([curves.as_deref(), of_room, choice.map(|choice| gaits[choice].1.as_str())].into_iter().flatten())
    }
}

impl Index<InRoom<ThingId>> for Story {
    type Output = Thing;

    fn index(&self, thing: InRoom<ThingId>) -> &Thing {
        &self.rooms[thing.room].things[thing.id]
    }
}

impl Index<InRoom<SpotId>> for Story {
    type Output = Spot;

    fn index(&self, spot: InRoom<SpotId>) -> &Spot {
        &self.rooms[spot.room].spots[spot.id]
    }
}
