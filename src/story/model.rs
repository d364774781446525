//! A story whose ids are all resolved.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

use super::*;
use crate::motion::Gait;
use crate::source::SourceLocation;
use crate::text::{Cut, Wording};
use crate::tuning::Tuning;

#[derive(Debug)]
pub struct Story {
    pub id: StoryId,
    /// Only the first story's counts.
    pub setup: Setup,
    pub title: String,
    /// The path within `assets` of the travel map.
    pub map: String,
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
    pub close_ups: Table<CloseUpId, CloseUp>,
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
    /// The names of those that effects set a stamina to.
    pub parameters: Table<ParameterId, ()>,
    pub timed_gaits: Table<TimedGaitId, TimedGait>,
    pub breath_uses: BreathUses,
    pub references: References,
}

/// What holds for the whole game.
#[derive(Debug)]
pub struct Setup {
    /// Names its folder of saves.
    pub id: Option<String>,
    pub has_workbench: bool,
    /// Whether painted art is scaled without smoothing.
    pub is_crisp: bool,
    /// Whether the title picture letters the title itself.
    pub has_logo: bool,
}

/// Where the hero's stamina matters.
#[derive(Debug, Default)]
pub struct BreathUses {
    /// Every comparison that some condition makes.
    pub tests: BTreeSet<StaminaTest>,
    /// The topics of each conversation in which anything depends on it.
    pub(super) held_topics: BTreeSet<TopicId>,
    /// Where some rule depends on it.
    pub(super) rooms: BTreeSet<RoomId>,
}

/// The names of a prefix, and of how many seconds it lasts.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct TimedGait {
    pub curves: String,
    pub seconds: String,
}

#[derive(Debug)]
pub struct GaitRule {
    pub when: Condition,
    pub curves: String,
    /// Their top speed is read at this one's stamina, in place of their own.
    pub stamina_of: Option<CharacterId>,
}

#[derive(Debug)]
pub struct Character {
    pub name: String,
    pub colour: Colour,
    /// The prefix of their curves.
    pub curves: Option<String>,
    /// Further prefixes, of which the first whose condition holds is in force.
    pub gaits: Vec<GaitRule>,
    /// While it holds they work on the spot, on stage or off.
    pub labours: Condition,
    /// While it holds the player sees their stamina and curve.
    pub puff_card: Condition,
    pub sheet: SheetId,
    /// Other sheets, worn while a condition holds.
    pub costumes: Vec<(Condition, SheetId)>,
    /// The path of their murmur within `assets`.
    pub voice: Option<String>,
}

impl Character {
    /// Which of their `gaits` is in force.
    pub fn gait_in(&self, progress: &Progress) -> Option<usize> {
        self.gaits.iter().position(|gait| gait.when.allows(progress))
    }

    pub fn fed_by(&self, progress: &Progress) -> Option<CharacterId> {
        self.gaits[self.gait_in(progress)?].stamina_of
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
    /// Where it is a reply that breath can cut.
    pub cut: Option<Cut>,
    pub location: SourceLocation,
    /// Stock lines are there in case, so it is no fault if nothing reaches one.
    pub is_stock: bool,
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

    pub fn speech(&self, line: LineId) -> Wording {
        let Line { who, text, cut, .. } = &self.lines[line];
        Wording::Speech { speaker: self.characters.name(*who).to_owned(), text: text.clone(), cut: cut.clone() }
    }

    pub fn has_map(&self) -> bool {
        self.rooms.values().any(|room| room.map.is_some())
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

    /// Every way that they may move in a room, for a time too.
    pub fn all_gaits(&self, who: CharacterId, room: RoomId, tuning: &Tuning) -> Vec<Gait> {
        let choices = (0..self.characters[who].gaits.len()).map(Some).chain([None]);
        let lasting = Vec::from_iter(choices.map(|choice| self.gait_with(who, room, choice, tuning)));
        let timed = self.timed_gaits.values().filter(|_| who == self.hero);
        let changed =
            timed.flat_map(|timed| lasting.iter().map(|gait| tuning.changed_gait(gait.clone(), &timed.curves)));
        changed.chain(lasting.iter().cloned()).collect()
    }

    /// Their own entries give way to the room's, which only the hero feels, and those to the chosen gait's.
    fn gait_with(&self, who: CharacterId, room: RoomId, choice: Option<usize>, tuning: &Tuning) -> Gait {
        let Character { curves, gaits, .. } = &self.characters[who];
        let of_room = self.rooms[room].curves.as_deref().filter(|_| who == self.hero);
        tuning.gait(
            [curves.as_deref(), of_room, choice.map(|choice| gaits[choice].curves.as_str())].into_iter().flatten(),
        )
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
