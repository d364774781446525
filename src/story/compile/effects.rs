//! Compiles lists of effects, and keeps progress out of flavour.

use super::names::Compiler;
use super::raw;
use crate::source::did_you_mean;
use crate::source::ron::SpannedString;
use crate::story::*;
use crate::text::{Cut, TextKind, Wording};
use crate::tuning::ValidRange;

const DEEPEST_SCENES: usize = 8;
/// Scenes are copied in where they are used, so a few that use each other could otherwise fill the memory.
const MAX_EFFECTS: usize = 500_000;

/// What a list of effects belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Rule,
    Reply,
    Entrance,
    /// The `pass` of this trial.
    Pass(TrialId),
    Outcome,
}

/// What is known at a point of a list.
#[derive(Clone, Copy)]
pub struct Context {
    pub owner: Owner,
    /// The room on show, where that is certain.
    pub room: Option<RoomId>,
    /// The room whose scenes may be used.
    pub home: Option<RoomId>,
    /// Why progress may not change here.
    pub flavour: Option<&'static str>,
    pub in_cutaway: bool,
    pub scene_depth: usize,
}

impl Context {
    pub fn new(owner: Owner, room: Option<RoomId>) -> Self {
        Self { owner, room, home: room, flavour: None, in_cutaway: false, scene_depth: 0 }
    }
}

impl<'a> Compiler<'a> {
    pub fn rule(&mut self, room: Option<RoomId>, raw: &raw::Rule) -> Rule {
        self.rule_count += 1;
        Rule {
            triggers: raw.on.split('|').filter_map(|text| self.trigger(room, &raw.on.part(text.trim()))).collect(),
            when: self.rule_condition(raw.when.as_ref()),
            effects: self.effects(&raw.then, &mut Context::new(Owner::Rule, room)),
            text: raw.on.to_string(),
            location: self.location(&raw.on),
            number: self.rule_count - 1,
        }
    }

    pub fn say(&mut self, who: CharacterId, text: &SpannedString, is_stock: bool) -> Effect {
        self.text(text, TextKind::Speech(self.speaker(who)));
        self.line(who, text, None, is_stock)
    }

    pub fn speaker(&self, who: CharacterId) -> &'a str {
        self.declared.characters.get_index(who.index()).map_or("", String::as_str)
    }

    pub fn line(&mut self, who: CharacterId, text: &SpannedString, cut: Option<Cut>, is_stock: bool) -> Effect {
        // A scene that is used twice has its lines once.
        let key = format!("{}@{}", self.file.name(), text.span(self.file).start);
        let line = self.lines.id(&key).filter(|&line| self.lines[line].text == **text).unwrap_or_else(|| {
            let line = Line { who, text: text.to_string(), cut, location: self.location(text), is_stock };
            let unique_key = if self.lines.id(&key).is_some() { format!("{key}#{}", self.lines.count()) } else { key };
            self.lines.insert(&unique_key, line)
        });
        Effect::Cue(Cue::Say(line))
    }

    /// Lines of the hero's.
    pub fn remarks(&mut self, lines: &[SpannedString], is_stock: bool) -> Vec<Effect> {
        lines.iter().filter(|text| !text.trim().is_empty()).map(|text| self.say(self.hero, text, is_stock)).collect()
    }

    /// Lines of the hero's, said one at a time in turn.
    pub fn stock(&mut self, key: &str, lines: &[SpannedString]) -> Vec<Effect> {
        let variants = self.remarks(lines, true).into_iter().map(|line| vec![line]).collect();
        vec![Effect::Vary(Vary { key: format!("stock {key}"), variants, cycles: true })]
    }

    pub fn effects(&mut self, list: &[raw::Effect], context: &mut Context) -> Vec<Effect> {
        let mut effects = Vec::new();
        for raw in list {
            self.effect_count += 1;
            self.effect(raw, context, &mut effects);
        }
        effects
    }

    fn effect(&mut self, raw: &raw::Effect, context: &mut Context, out: &mut Vec<Effect>) -> Option<()> {
        use raw::Effect as Raw;
        let cue = match raw {
            Raw::Say(who, text) => {
                let who = self.character(who)?;
                out.push(self.say(who, text, false));
                return Some(());
            }
            Raw::Get(item) => Cue::Change(Change::Get(self.progress(item, context)?.item(item)?)),
            Raw::Lose(item) => Cue::Change(Change::Lose(self.progress(item, context)?.item(item)?)),
            Raw::Set(flag) => {
                self.written.insert(flag.to_string());
                Cue::Change(Change::Set(self.progress(flag, context)?.flag(flag)?))
            }
            Raw::Clear(flag) => {
                self.read.push((flag.to_string(), self.location(flag)));
                Cue::Change(Change::Clear(self.progress(flag, context)?.flag(flag)?))
            }
            Raw::Note(note) => {
                self.written.insert(format!("noted {note}"));
                Cue::Change(Change::Note(self.new_id(note).map(|()| (**note).into())?))
            }
            Raw::Forget(note) => {
                self.read.push((format!("noted {note}"), self.location(note)));
                Cue::Change(Change::Forget((**note).into()))
            }
            Raw::Talk(topic) => Cue::Change(Change::Topic(Some(self.progress(topic, context)?.topic(topic)?))),
            // These two have no word to point at, so `guard_flavour` catches them.
            Raw::Leave => Cue::Change(Change::Topic(None)),
            Raw::End => Cue::Change(Change::End),
            Raw::Begin(trial) => self.begin(trial, context)?,
            Raw::Go(room, _) if context.owner == Owner::Entrance || context.in_cutaway => {
                return self.refuse(room, "Go cannot be used on entering a room, or in a Cutaway");
            }
            Raw::Go(room, spot) => {
                let spot = self.progress(room, context)?.spot_in(room, spot);
                context.room = spot.map(|spot| spot.room);
                Cue::Change(Change::Enter(spot?))
            }
            Raw::Walk(name, spot) | Raw::Put(name, spot) => {
                let (who, at) = (self.character(name)?, self.spot_on_show(spot, context)?);
                let cue = if matches!(raw, Raw::Walk(..)) { Cue::Walk { who, to: at } } else { Cue::Put { who, at } };
                out.push(Effect::Cue(cue));
                match who == self.hero {
                    true if context.in_cutaway => return self.refuse(name, "the hero has no part in a Cutaway"),
                    true => self.progress(name, context).map(|_| Cue::Change(Change::Stand(at)))?,
                    false => return Some(()),
                }
            }
            Raw::Remove(who) => Cue::Remove(self.character(who)?),
            Raw::Face(who, facing) => Cue::Face(self.character(who)?, *facing),
            Raw::Play(who, clip, seconds) => {
                let who = self.character(who)?;
                Cue::Play { who, clip: self.clip(who, clip), seconds: seconds.0 }
            }
            Raw::Wait(seconds) => Cue::Wait(seconds.0),
            Raw::Sound(id) => Cue::Sound(self.sound("effects", Some(id))?.into()),
            Raw::Card(title, rest) => Cue::Card {
                title: self.text(title, TextKind::Title).into(),
                subtitle: self.text(rest, TextKind::Card).into(),
            },
            Raw::Caption(texts) => {
                out.push(self.caption(&texts.0)?);
                return Some(());
            }
            Raw::Cutaway(room, ..) if context.in_cutaway => self.refuse(room, "a Cutaway cannot hold another")?,
            Raw::Cutaway(room, spot, list) => {
                let spot = self.spot_in(room, spot)?;
                out.push(Effect::Cue(Cue::CutAway(spot)));
                out.extend(self.effects(list, &mut Context { room: Some(spot.room), in_cutaway: true, ..*context }));
                Cue::CutBack
            }
            Raw::CloseUp(id) => self.show_close_up(id)?,
            Raw::EndCloseUp => Cue::CloseUp(None),
            Raw::Camera(spot, zoom, seconds) => {
                let focus = self.spot_on_show(spot, context)?;
                self.camera(spot, focus, zoom.0, seconds.0)?
            }
            Raw::Scene(name) => return self.scene(name, context).map(|effects| out.extend(effects)),
            Raw::If(when, then, otherwise) => {
                out.push(self.branch(when, [then, otherwise], context));
                return Some(());
            }
            Raw::Vary(variants) | Raw::VaryAs(_, variants) => {
                let key = if let Raw::VaryAs(key, _) = raw { Some(key) } else { None };
                out.push(self.vary(key, variants, context));
                return Some(());
            }
            Raw::Stamina(name) => Cue::Change(Change::Stamina(self.progress(name, context)?.stamina(name))),
            Raw::StaminaOf(who, name) => match self.character(who)? {
                id if id == self.hero => self.refuse(who, "the hero's stamina is set with Stamina")?,
                id => Cue::Stamina(id, self.stamina(name)),
            },
            Raw::Gait(prefix, seconds) => {
                let curves = self.progress(prefix, context)?.gait(Some(prefix))?;
                let seconds = self.parameter(seconds, ValidRange::UP_TO_HALF_AN_HOUR);
                Cue::Change(Change::Gait(
                    self.timed_gaits.insert(&format!("{curves}: {seconds}"), TimedGait { curves, seconds }),
                ))
            }
        };
        out.push(Effect::Cue(cue));
        Some(())
    }

    fn stamina(&mut self, name: &SpannedString) -> ParameterId {
        let name = self.parameter(name, ValidRange::SHARE);
        self.parameters.insert(&name, ())
    }

    /// Names a reply or a `Vary` in saves, however it is reworded.
    pub fn key(&mut self, key: &SpannedString) -> String {
        self.new_id(key);
        // A scene is compiled once for each use.
        let here = self.location(key);
        let first = self.keys.entry(key.to_string()).or_insert(here.clone()).clone();
        if first != here {
            self.refuse::<()>(key, format!("the key \"{key}\" is already at {first}"));
        }
        key.to_string()
    }

    pub fn clip(&mut self, who: CharacterId, clip: &SpannedString) -> std::sync::Arc<str> {
        self.references.clips.push((who, clip.to_string(), self.location(clip)));
        (**clip).into()
    }

    /// Refuses a change to progress where only flavour may go.
    fn progress(&mut self, word: &SpannedString, context: &Context) -> Option<&mut Self> {
        let Some(owner) = context.flavour else { return Some(self) };
        self.refuse(word, format!("\"{word}\" would change progress, but {owner} is flavour and may only pick text"))
    }

    /// Drops a list of flavour that still changes progress, so that the search stays sound.
    pub fn guard_flavour(&mut self, word: Option<&SpannedString>, owner: &str, effects: Vec<Effect>) -> Vec<Effect> {
        if Effect::progress(&effects).next().is_none() {
            return effects;
        }
        let cause = format!("Leave and End change progress, but {owner} is flavour and may only pick text");
        self.problems.push(word.map_or_else(|| self.file.problem(0..0, &cause), |word| self.problem(word, &cause)));
        Vec::new()
    }

    fn spot_on_show(&mut self, spot: &SpannedString, context: &Context) -> Option<InRoom<SpotId>> {
        const ANYWHERE: &str = "this could be played in any room, so it cannot name a spot";
        match context.room {
            Some(room) => self.spot(room, spot),
            None => self.problems.is_empty().then(|| self.refuse(spot, ANYWHERE))?,
        }
    }

    fn begin(&mut self, word: &SpannedString, context: &Context) -> Option<Cue> {
        let id = self.progress(word, context)?.trial_id(word)?;
        let trial = self.files.puzzles.raw.trials.get(word)?;
        let room = context.room.map(|room| self.files.rooms[room.index()].id.as_str());
        const RESTED: &str =
            "a Spent trial must be begun by a rule, since he gets his breath back while choosing a reply";
        let elsewhere = format!("this trial can only begin in the room \"{}\"", trial.room);
        match context.owner {
            Owner::Outcome | Owner::Entrance => {
                self.refuse(word, "only a rule, a reply or a trial's pass can begin a trial")
            }
            Owner::Pass(own) if id <= own => {
                self.refuse(word, "a trial's pass can only begin one that is listed after it")
            }
            Owner::Reply if trial.kind == TrialKind::Spent => self.refuse(word, RESTED),
            _ if room != Some(&trial.room) => self.refuse(word, elsewhere),
            _ => Some(Cue::Change(Change::Trial(Some(id)))),
        }
    }

    fn scene(&mut self, name: &SpannedString, context: &mut Context) -> Option<Vec<Effect>> {
        let files = self.files;
        let own = context.home.map(|room| &files.rooms[room.index()].room).map(|room| (&room.file, &room.raw.scenes));
        let shelves = own.into_iter().chain([(&files.game.file, &files.game.raw.scenes)]);
        let Some((file, list)) = shelves.clone().find_map(|(file, scenes)| Some((file, scenes.get(name)?))) else {
            let help = did_you_mean(name, shelves.flat_map(|(_, scenes)| scenes.ids()));
            let problem = self.problem(name, format!("unknown scene \"{name:.60}\"")).with_help(help);
            self.problems.extend((!files.incomplete).then_some(problem));
            return None;
        };
        if context.scene_depth == DEEPEST_SCENES || self.effect_count > MAX_EFFECTS {
            let limits = format!("{DEEPEST_SCENES} levels or {MAX_EFFECTS} effects");
            return self.refuse(name, format!("scenes use each other past the limit of {limits}"));
        }
        context.scene_depth += 1;
        let effects = self.within(file, |compiler| compiler.effects(list, context));
        context.scene_depth -= 1;
        Some(effects)
    }

    fn branch(&mut self, text: &SpannedString, lists: [&Vec<raw::Effect>; 2], context: &mut Context) -> Effect {
        const OWNER: &str = "an If that reads a note";
        let when = self.condition(Some(text));
        let flavour = context.flavour.or(when.reads_flavour().then_some(OWNER));
        let [(then, room), (otherwise, other_room)] = lists.map(|list| {
            let mut inner = Context { flavour, ..*context };
            let effects = self.effects(list, &mut inner);
            (if when.reads_flavour() { self.guard_flavour(Some(text), OWNER, effects) } else { effects }, inner.room)
        });
        context.room = room.filter(|_| room == other_room);
        let changes_progress = Effect::progress(&then).chain(Effect::progress(&otherwise)).next().is_some();
        Effect::If { when, then, otherwise, changes_progress }
    }

    /// It is shown once in a game, wherever the same words stand.
    fn caption(&mut self, texts: &[SpannedString]) -> Option<Effect> {
        if let Some(third) = texts.get(2) {
            return self
                .refuse(third, "a Caption has two texts at most: one for the mouse, and one for keys or a gamepad");
        }
        let [text, steering] = [texts.first()?, texts.last()?].map(|text| self.text(text, TextKind::Caption));
        let shown: std::sync::Arc<str> = format!("caption: {text}").into();
        let when = Condition { alternatives: vec![vec![Test { fact: Fact::Noted(shown.clone()), wanted: false }]] };
        let then = vec![
            Effect::change(Change::Note(shown)),
            Effect::Cue(Cue::Caption(Wording::Caption { pointing: text, steering })),
        ];
        Some(Effect::If { when, then, otherwise: Vec::new(), changes_progress: false })
    }

    fn vary(&mut self, key: Option<&SpannedString>, lists: &[Vec<raw::Effect>], context: &Context) -> Effect {
        const OWNER: &str = "a Vary";
        let first_text = lists.iter().flatten().find_map(|effect| match effect {
            raw::Effect::Say(_, text) => Some(text),
            _ => None,
        });
        let mut variant = |list: &Vec<raw::Effect>| {
            let effects = self.effects(list, &mut Context { flavour: Some(OWNER), ..*context });
            self.guard_flavour(first_text, OWNER, effects)
        };
        let variants = lists.iter().map(&mut variant).collect();
        let name = key
            .map(|key| self.key(key))
            .or(first_text.map(SpannedString::to_string))
            .unwrap_or_else(|| self.effect_count.to_string());
        Effect::Vary(Vary { key: format!("{}: {name}", self.file.name()), variants, cycles: false })
    }
}
