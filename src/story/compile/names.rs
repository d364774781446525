//! Looks up the ids, conditions and sentences of the files, and keeps the list of what is wrong with them.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::files::StoryFiles;
use crate::source::ron::SpannedString;
use crate::source::{Problem, Problems, SourceFile, SourceLocation, did_you_mean};
use crate::story::*;
use crate::text::{Message, TextKind};
use crate::tuning::ValidRange;

/// The ids of one kind, in the order that their table will have.
type Ids = IndexSet<String>;

fn ids<'a>(names: impl Iterator<Item = &'a str>) -> Ids {
    names.map(str::to_owned).collect()
}

struct RoomIds {
    things: Ids,
    spots: Ids,
}

/// Every id that the files declare.
pub struct Declared {
    pub characters: Ids,
    pub items: Ids,
    rooms: Ids,
    topics: Ids,
    trials: Ids,
    in_room: Vec<RoomIds>,
}

impl Declared {
    pub fn new(files: &StoryFiles) -> Self {
        let in_room = files.rooms.iter().map(|files| {
            let geometry = &files.geometry.raw;
            let stands = geometry.hotspots.iter().filter(|(_, hotspot)| hotspot.stand.is_some()).map(|(id, _)| &**id);
            RoomIds { things: ids(files.room.raw.things.ids()), spots: ids(stands.chain(geometry.spots.ids())) }
        });
        Self {
            characters: ids(files.game.raw.characters.ids()),
            items: ids(files.items.raw.items.ids()),
            rooms: ids(files.rooms.iter().map(|room| room.id.as_str())),
            topics: ids(files.rooms.iter().flat_map(|room| room.talk.raw.ids())),
            trials: ids(files.puzzles.raw.trials.ids()),
            in_room: in_room.collect(),
        }
    }
}

pub struct Compiler<'a> {
    pub files: &'a StoryFiles,
    pub declared: &'a Declared,
    /// The file that the words in hand come from.
    pub file: &'a SourceFile,
    pub hero: CharacterId,
    pub problems: Problems,
    pub references: References,
    pub flags: Table<FlagId, ()>,
    pub lines: Table<LineId, Line>,
    pub parameters: Table<ParameterId, ()>,
    pub timed_gaits: Table<TimedGaitId, TimedGait>,
    pub breath_uses: BreathUses,
    /// Those of replies and `Vary`s.
    pub keys: HashMap<String, SourceLocation>,
    pub rule_count: usize,
    pub effect_count: usize,
    /// Flags, notes with "noted " before them, and close-ups with "close-up ".
    pub written: HashSet<String>,
    pub read: Vec<(String, SourceLocation)>,
}

impl<'a> Compiler<'a> {
    pub fn within<T>(&mut self, file: &'a SourceFile, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.file, file);
        let result = work(self);
        self.file = outer;
        result
    }

    pub fn problem(&self, word: &SpannedString, cause: impl Into<String>) -> Problem {
        self.file.problem(word.span(self.file), cause)
    }

    pub fn refuse<T>(&mut self, word: &SpannedString, cause: impl Into<String>) -> Option<T> {
        self.problems.push(self.problem(word, cause));
        None
    }

    pub fn location(&self, word: &SpannedString) -> SourceLocation {
        word.location(self.file)
    }

    /// An id becomes part of a file name and a word of a sentence, so it keeps to what is safe in both.
    pub fn new_id(&mut self, word: &SpannedString) -> Option<()> {
        if is_id(word) {
            return Some(());
        }
        self.refuse(word, format!("\"{word:.40}\" cannot be an id; use lower-case letters, digits and hyphens"))
    }

    /// Text that the player will read.
    pub fn text(&mut self, word: &SpannedString, kind: TextKind) -> String {
        let message = Message::of_story(kind, word, self.location(word));
        self.references.texts.extend(Some(message).filter(|_| !word.trim().is_empty()));
        word.to_string()
    }

    /// The name of something that a hint could give away.
    pub fn name(&mut self, word: &SpannedString) -> String {
        self.references.names.extend(Some(word.trim().to_lowercase()).filter(|name| !name.is_empty()));
        self.text(word, TextKind::Name)
    }

    /// The path within `assets` of the file that an id names.
    pub fn asset(&mut self, folder: &str, id: &SpannedString, extension: &str) -> String {
        let path = format!("{folder}/{id}.{extension}");
        if self.new_id(id).is_some() {
            self.references.files.push((path.clone(), self.location(id)));
        }
        path
    }

    pub fn sound(&mut self, kind: &str, id: Option<&SpannedString>) -> Option<String> {
        id.map(|id| self.asset(&format!("sound/{kind}"), id, "ogg"))
    }

    pub fn gait(&mut self, prefix: Option<&SpannedString>) -> Option<String> {
        self.references.gaits.extend(prefix.map(|prefix| (prefix.to_string(), prefix.location(self.file))));
        prefix.map(SpannedString::to_string)
    }

    pub fn parameter(&mut self, name: &SpannedString, allowed: ValidRange) -> String {
        self.references.parameters.push((name.to_string(), allowed, self.location(name)));
        name.to_string()
    }

    fn find<K: From<usize>>(&mut self, word: &SpannedString, kind: &str, ids: &Ids) -> Option<K> {
        let id = ids.get_index_of(&**word).map(K::from);
        let may_be_unread = self.files.incomplete && ["room", "topic"].contains(&kind);
        if id.is_none() && !may_be_unread {
            let problem = self.problem(word, format!("unknown {kind} \"{word:.60}\""));
            self.problems.push(problem.with_help(did_you_mean(word, ids)));
        }
        id
    }

    pub fn character(&mut self, word: &SpannedString) -> Option<CharacterId> {
        self.find(word, "character", &self.declared.characters)
    }

    pub fn item(&mut self, word: &SpannedString) -> Option<ItemId> {
        self.find(word, "item", &self.declared.items)
    }

    pub fn room_id(&mut self, word: &SpannedString) -> Option<RoomId> {
        self.find(word, "room", &self.declared.rooms)
    }

    pub fn topic(&mut self, word: &SpannedString) -> Option<TopicId> {
        self.find(word, "topic", &self.declared.topics)
    }

    pub fn trial_id(&mut self, word: &SpannedString) -> Option<TrialId> {
        self.find(word, "trial", &self.declared.trials)
    }

    pub fn mention(&mut self, room: RoomId, word: &SpannedString) {
        self.references.mentions.push(Mention { room, file: self.location(word).file, span: word.span(self.file) });
    }

    pub fn spot(&mut self, room: RoomId, word: &SpannedString) -> Option<InRoom<SpotId>> {
        self.mention(room, word);
        Some(InRoom { room, id: self.find(word, "spot", &self.declared.in_room[room.index()].spots)? })
    }

    pub fn spot_in(&mut self, room: &SpannedString, spot: &SpannedString) -> Option<InRoom<SpotId>> {
        let room = self.room_id(room)?;
        self.spot(room, spot)
    }

    pub fn flag(&mut self, word: &SpannedString) -> Option<FlagId> {
        self.new_id(word)?;
        Some(self.flags.insert(word, ()))
    }

    /// A condition that may read notes. One with a fault never holds.
    pub fn condition(&mut self, text: Option<&SpannedString>) -> Condition {
        let Some(text) = text else { return Condition::always() };
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut alternative = |words: &[&str]| {
            let tests: Vec<_> = words.split(|&word| word == "and").map(|words| self.test(text, words)).collect();
            tests.into_iter().collect::<Option<Vec<_>>>()
        };
        Condition { alternatives: words.split(|&word| word == "or").filter_map(&mut alternative).collect() }
    }

    /// A condition that says how things stand between actions, and so cannot follow his stamina.
    pub fn lasting(&mut self, text: Option<&SpannedString>, condition: Condition) -> Condition {
        if let Some(text) = text.filter(|_| condition.reads_stamina()) {
            self.refuse::<()>(
                text,
                "stamina changes all the time and cannot be read here; read it in a rule or a reply",
            );
        }
        condition
    }

    pub fn progress_condition(&mut self, text: Option<&SpannedString>) -> Condition {
        let condition = self.rule_condition(text);
        self.lasting(text, condition)
    }

    /// A condition that can open or close a way.
    pub fn rule_condition(&mut self, text: Option<&SpannedString>) -> Condition {
        let condition = self.condition(text);
        if let Some(text) = text.filter(|_| condition.reads_flavour()) {
            self.refuse::<()>(text, "a note is flavour and cannot be read here; use a flag, or an If inside the rule");
        }
        condition
    }

    fn test(&mut self, text: &SpannedString, words: &[&str]) -> Option<Test> {
        let (wanted, words) = words.strip_prefix(&["not"]).map_or((true, words), |rest| (false, rest));
        let Declared { items, rooms, trials, .. } = self.declared;
        let is_unknown = match *words {
            ["has", item] => !items.contains(item),
            ["in", room] => !rooms.contains(room),
            ["trying", trial] => !trials.contains(trial),
            _ => false,
        };
        let fact = match words {
            // No id has a space, so nothing can set this flag.
            _ if is_unknown && self.files.inherits(self.file) => Fact::Flag(self.flags.insert("never set", ())),
            [first, ..] if first.starts_with("stamina") && words.concat().contains(['<', '>', '=']) => {
                Fact::Stamina(self.stamina_test(text, &words.concat())?)
            }
            ["has", item] => Fact::Has(self.item(&text.part(item))?),
            ["in", room] => Fact::In(self.room_id(&text.part(room))?),
            ["trying", trial] => Fact::Trying(self.trial_id(&text.part(trial))?),
            ["noted", note] => {
                self.note_read(format!("noted {note}"), text);
                Fact::Noted((*note).into())
            }
            [flag] => {
                self.note_read((*flag).to_owned(), text);
                Fact::Flag(self.flag(&text.part(flag))?)
            }
            _ => {
                let forms =
                    "write FLAG, has ITEM, in ROOM, trying TRIAL, noted NOTE or stamina < 0.3, joined by and, or, not";
                return self.refuse(text, format!("\"{:.60}\" is not a condition; {forms}", words.join(" ")));
            }
        };
        Some(Test { fact, wanted })
    }

    fn note_read(&mut self, name: String, condition: &SpannedString) {
        if !self.files.inherits(self.file) {
            self.read.push((name, self.location(condition)));
        }
    }

    fn stamina_test(&mut self, text: &SpannedString, written: &str) -> Option<StaminaTest> {
        let level = |sign| {
            let number: f64 = written.strip_prefix("stamina")?.strip_prefix(sign)?.replace(',', ".").parse().ok()?;
            (0.0..=1.0).contains(&number).then(|| Breath(number).level())
        };
        let test = level('<').map(StaminaTest::Below).or(level('>').map(StaminaTest::Above));
        self.breath_uses.tests.extend(test);
        test.or_else(|| self.refuse(text, "write \"stamina < 0.3\" or \"stamina > 0.9\", with a number from 0 to 1"))
    }

    /// One sentence of a rule. `room` is none for a rule that holds everywhere, which can only name items.
    pub fn trigger(&mut self, room: Option<RoomId>, text: &SpannedString) -> Option<Trigger> {
        let phrase = match Phrase::parse(text) {
            Ok(phrase) => phrase,
            Err(cause) => return self.refuse(text, cause),
        };
        let item = phrase.item.map(|item| match item {
            "anything" => Some(Pattern::Anything),
            _ => self.item(&text.part(item)).map(|item| Pattern::Exactly(Noun::Item(item))),
        });
        let target = match phrase.target {
            "anything" => Pattern::Anything,
            target => Pattern::Exactly(self.noun(room, &text.part(target))?),
        };
        Some(Trigger { verb: phrase.verb, item: item.map_or(Some(None), |item| item.map(Some))?, target })
    }

    fn noun(&mut self, room: Option<RoomId>, word: &SpannedString) -> Option<Noun> {
        let Some(room) = room else { return self.item(word).map(Noun::Item) };
        let (things, items) = (&self.declared.in_room[room.index()].things, &self.declared.items);
        let thing = things.get_index_of(&**word).map(|id| Noun::Thing(InRoom { room, id: id.into() }));
        thing.iter().for_each(|_| self.mention(room, word));
        thing.or_else(|| items.get_index_of(&**word).map(|id| Noun::Item(id.into()))).or_else(|| {
            let help = did_you_mean(word, things.iter().chain(items));
            self.problems.push(self.problem(word, format!("unknown thing or item \"{word:.60}\"")).with_help(help));
            None
        })
    }

    /// Flags and notes that a condition waits for in vain.
    pub fn never_written(&self) -> impl Iterator<Item = Problem> {
        let unwritten = self.read.iter().filter(|(name, _)| !self.files.incomplete && !self.written.contains(name));
        unwritten.map(|(name, location)| {
            let mut known: Vec<_> = self.written.iter().collect();
            known.sort();
            let cause = match name.strip_prefix("noted ") {
                Some(note) => format!("the note \"{note}\" is read but never noted"),
                None => format!("the flag \"{name}\" is read but never set"),
            };
            location.problem(cause).with_help(did_you_mean(name, known))
        })
    }
}

pub fn is_id(word: &str) -> bool {
    const RESERVED: [&str; 4] = ["and", "or", "not", "anything"];
    let is_plain = word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
    is_plain && (1..=64).contains(&word.len()) && !RESERVED.contains(&word)
}
