//! The story files as they are written. `docs/files.md` describes each field.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::motion::{Direction, Pace};
use crate::source::ron::{Named, Number, Point, Seconds, SpannedString, StringList};
use crate::story::{Colour, Depth, Motion, Restores, TrialKind, Verb};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameFile {
    /// Read first, and on its own, by [`Format`].
    #[serde(default, rename = "format")]
    _format: u32,
    pub id: Option<SpannedString>,
    pub workbench: Option<bool>,
    pub crisp: Option<bool>,
    pub logo: Option<bool>,
    pub title: SpannedString,
    pub hero: SpannedString,
    pub start: Start,
    #[serde(default)]
    pub opening: Vec<Effect>,
    pub characters: Named<Character>,
    #[serde(default)]
    pub stock: BTreeMap<Verb, Vec<SpannedString>>,
    #[serde(default)]
    pub stock_pair: Vec<SpannedString>,
    #[serde(default)]
    pub out_of_reach: Vec<SpannedString>,
    #[serde(default)]
    pub explore: SpannedString,
    pub title_music: Option<SpannedString>,
    #[serde(default)]
    pub music: Vec<Music>,
    #[serde(default)]
    pub credits: Vec<SpannedString>,
    #[serde(default)]
    pub renamed: Named<SpannedString>,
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
    pub room: SpannedString,
    pub at: SpannedString,
    #[serde(default)]
    pub items: Vec<SpannedString>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    pub name: SpannedString,
    #[serde(default)]
    pub colour: Colour,
    pub curves: Option<SpannedString>,
    pub voice: Option<SpannedString>,
    #[serde(default)]
    pub costumes: Vec<Costume>,
    #[serde(default)]
    pub gaits: Vec<Gait>,
    pub labours: Option<SpannedString>,
    pub puff_card: Option<SpannedString>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gait {
    pub when: SpannedString,
    pub curves: SpannedString,
    pub stamina_of: Option<SpannedString>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costume {
    pub when: SpannedString,
    pub sheet: SpannedString,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Music {
    pub when: Option<SpannedString>,
    pub play: SpannedString,
    pub ambience: Option<SpannedString>,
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
    pub name: SpannedString,
    #[serde(default)]
    pub look: StringList,
    #[serde(default)]
    pub icons: Vec<Icon>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Icon {
    pub when: SpannedString,
    pub icon: SpannedString,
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
    pub name: SpannedString,
    pub done: SpannedString,
    #[serde(default)]
    pub hints: Vec<SpannedString>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    pub text: SpannedString,
    pub when: Option<SpannedString>,
    pub done: SpannedString,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    pub name: SpannedString,
    pub kind: TrialKind,
    pub room: SpannedString,
    pub start: SpannedString,
    pub goal: Option<Goal>,
    pub clock: Option<SpannedString>,
    pub rival: Option<Rival>,
    pub stamina: Option<SpannedString>,
    pub busy: Option<SpannedString>,
    pub slowest: Option<SpannedString>,
    pub fastest: Option<SpannedString>,
    pub pace: Option<Pace>,
    pub companion: Option<Rival>,
    pub distance: Option<SpannedString>,
    #[serde(default)]
    pub restores: Restores,
    pub clip: Option<SpannedString>,
    pub music: Option<SpannedString>,
    pub pass: Vec<Effect>,
    pub fail: Vec<Effect>,
}

#[derive(Deserialize)]
pub enum Goal {
    Reach(SpannedString),
    Do(SpannedString, SpannedString),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub who: SpannedString,
    pub from: SpannedString,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomFile {
    pub name: SpannedString,
    pub ambience: Option<SpannedString>,
    pub footsteps: Option<SpannedString>,
    pub curves: Option<SpannedString>,
    pub map: Option<Point>,
    #[serde(default)]
    pub areas: Named<SpannedString>,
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
    pub who: SpannedString,
    pub at: SpannedString,
    pub clip: Option<SpannedString>,
    pub when: Option<SpannedString>,
    #[serde(default)]
    pub stroll: Vec<SpannedString>,
    pub makes_for: Option<SpannedString>,
    #[serde(default)]
    pub follows: bool,
    #[serde(default)]
    pub pace: Pace,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    pub name: SpannedString,
    #[serde(default)]
    pub look: StringList,
    pub verb: Option<Verb>,
    pub when: Option<SpannedString>,
    pub exit: Option<Exit>,
    pub who: Option<SpannedString>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exit {
    pub to: SpannedString,
    pub at: SpannedString,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub on: SpannedString,
    pub when: Option<SpannedString>,
    pub then: Vec<Effect>,
}

pub type CloseUpsFile = Named<CloseUp>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CloseUp {
    pub things: Named<Detail>,
    pub hidden: Vec<HiddenPart>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Detail {
    pub name: SpannedString,
    pub shape: Vec<Point>,
    pub look: StringList,
    pub when: Option<SpannedString>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HiddenPart {
    pub id: SpannedString,
    pub when: SpannedString,
}

pub type TalkFile = Named<Vec<Reply>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    pub say: SpannedString,
    pub when: Option<SpannedString>,
    #[serde(default)]
    pub once: bool,
    #[serde(default)]
    pub silent: bool,
    #[serde(default)]
    pub then: Vec<Effect>,
    #[serde(default)]
    pub marks: Vec<Mark>,
    pub key: Option<SpannedString>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub after: SpannedString,
    #[serde(default)]
    pub then: Vec<Effect>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SceneryFile {
    pub tint: Colour,
    pub light: Vec<Light>,
    pub parts: Vec<Part>,
    pub trails: Vec<Trail>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trail {
    pub who: SpannedString,
    pub curves: Option<SpannedString>,
    pub path: Vec<SpannedString>,
    #[serde(default)]
    pub pace: Pace,
    pub rests: Option<(SpannedString, SpannedString)>,
    pub every: SpannedString,
    pub mark: SpannedString,
    pub when: Option<SpannedString>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub when: SpannedString,
    pub colour: Colour,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub id: SpannedString,
    #[serde(default)]
    pub depth: Depth,
    pub parallax: Option<f64>,
    pub when: Option<SpannedString>,
    pub motion: Option<Motion>,
    pub moves_when: Option<SpannedString>,
    pub near: Option<SpannedString>,
    pub shade: Option<Colour>,
}

#[derive(Deserialize)]
pub enum Effect {
    Say(SpannedString, SpannedString),
    Get(SpannedString),
    Lose(SpannedString),
    Set(SpannedString),
    Clear(SpannedString),
    Note(SpannedString),
    Forget(SpannedString),
    If(SpannedString, Vec<Self>, Vec<Self>),
    Vary(Vec<Vec<Self>>),
    VaryAs(SpannedString, Vec<Vec<Self>>),
    Talk(SpannedString),
    Leave,
    Go(SpannedString, SpannedString),
    Walk(SpannedString, SpannedString),
    Put(SpannedString, SpannedString),
    Remove(SpannedString),
    Face(SpannedString, Direction),
    Play(SpannedString, SpannedString, Seconds),
    Wait(Seconds),
    Sound(SpannedString),
    Card(SpannedString, SpannedString),
    Caption(StringList),
    Cutaway(SpannedString, SpannedString, Vec<Self>),
    CloseUp(SpannedString),
    EndCloseUp,
    Camera(SpannedString, Number, Number),
    Scene(SpannedString),
    Begin(SpannedString),
    Stamina(SpannedString),
    StaminaOf(SpannedString, SpannedString),
    Gait(SpannedString, SpannedString),
    End,
}
