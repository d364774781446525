//! The story files as they are written. `docs/files.md` describes each field.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    motion::Facing,
    source::ron::{Named, Point, Seconds, Word, Words},
    story::{Colour, Depth, Motion, TrialKind, Verb},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameFile {
    /// Read first, and on its own, by [`Format`].
    #[serde(default, rename = "format")]
    _format: u32,
    pub title: Word,
    pub hero: Word,
    pub start: Start,
    #[serde(default)]
    pub opening: Vec<Effect>,
    pub characters: Named<Character>,
    #[serde(default)]
    pub stock: BTreeMap<Verb, Vec<Word>>,
    #[serde(default)]
    pub stock_pair: Vec<Word>,
    #[serde(default)]
    pub out_of_reach: Vec<Word>,
    #[serde(default)]
    pub explore: Word,
    pub title_music: Option<Word>,
    #[serde(default)]
    pub music: Vec<Music>,
    #[serde(default)]
    pub credits: Vec<Word>,
    #[serde(default)]
    pub scenes: Named<Vec<Effect>>,
}

/// The version of the level files' format, which is 1 where it is not given.
#[derive(Deserialize)]
pub struct Format {
    pub format: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub room: Word,
    pub at: Word,
    #[serde(default)]
    pub items: Vec<Word>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    pub name: Word,
    #[serde(default)]
    pub colour: Colour,
    pub curves: Option<Word>,
    pub voice: Option<Word>,
    #[serde(default)]
    pub costumes: Vec<Costume>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costume {
    pub when: Word,
    pub sheet: Word,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Music {
    pub when: Option<Word>,
    pub play: Word,
    pub ambience: Option<Word>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ItemsFile {
    pub items: Named<Item>,
    pub rules: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: Word,
    #[serde(default)]
    pub look: Words,
    #[serde(default)]
    pub icons: Vec<Icon>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Icon {
    pub when: Word,
    pub icon: Word,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PuzzlesFile {
    pub puzzles: Named<Puzzle>,
    pub trials: Named<Trial>,
    pub todo: Vec<Task>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    pub name: Word,
    pub done: Word,
    #[serde(default)]
    pub hints: Vec<Word>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    pub text: Word,
    pub when: Option<Word>,
    pub done: Word,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    pub name: Word,
    pub kind: TrialKind,
    pub room: Word,
    pub start: Word,
    pub goal: Option<Goal>,
    pub clock: Option<Word>,
    pub rival: Option<Rival>,
    pub stamina: Option<Word>,
    pub busy: Option<Word>,
    pub clip: Option<Word>,
    pub music: Option<Word>,
    pub pass: Vec<Effect>,
    pub fail: Vec<Effect>,
}

#[derive(Deserialize)]
pub enum Goal {
    Reach(Word),
    Do(Word, Word),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub who: Word,
    pub from: Word,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomFile {
    pub name: Word,
    pub ambience: Option<Word>,
    pub footsteps: Option<Word>,
    pub curves: Option<Word>,
    pub map: Option<Point>,
    #[serde(default)]
    pub areas: Named<Word>,
    #[serde(default)]
    pub cast: Vec<Placement>,
    #[serde(default)]
    pub things: Named<Thing>,
    #[serde(default)]
    pub enter: Vec<Effect>,
    #[serde(default)]
    pub rules: Vec<Rule>,
    #[serde(default)]
    pub scenes: Named<Vec<Effect>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub who: Word,
    pub at: Word,
    pub clip: Option<Word>,
    pub when: Option<Word>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    pub name: Word,
    #[serde(default)]
    pub look: Words,
    pub verb: Option<Verb>,
    pub when: Option<Word>,
    pub exit: Option<Exit>,
    pub who: Option<Word>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exit {
    pub to: Word,
    pub at: Word,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub on: Word,
    pub when: Option<Word>,
    pub then: Vec<Effect>,
}

pub type TalkFile = Named<Vec<Reply>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    pub say: Word,
    pub when: Option<Word>,
    #[serde(default)]
    pub once: bool,
    #[serde(default)]
    pub silent: bool,
    #[serde(default)]
    pub then: Vec<Effect>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SceneryFile {
    pub tint: Colour,
    pub light: Vec<Light>,
    pub parts: Vec<Part>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub when: Word,
    pub colour: Colour,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub id: Word,
    #[serde(default)]
    pub depth: Depth,
    pub parallax: Option<f64>,
    pub when: Option<Word>,
    pub motion: Option<Motion>,
    pub moves_when: Option<Word>,
    pub near: Option<Word>,
}

#[derive(Deserialize)]
pub enum Effect {
    Say(Word, Word),
    Get(Word),
    Lose(Word),
    Set(Word),
    Clear(Word),
    Note(Word),
    Forget(Word),
    If(Word, Vec<Self>, Vec<Self>),
    Vary(Vec<Vec<Self>>),
    Talk(Word),
    Leave,
    Go(Word, Word),
    Walk(Word, Word),
    Put(Word, Word),
    Remove(Word),
    Face(Word, Facing),
    Play(Word, Word, Seconds),
    Wait(Seconds),
    Sound(Word),
    Card(Word, Word),
    Cutaway(Word, Word, Vec<Self>),
    Scene(Word),
    Begin(Word),
    End,
}
