//! Reads the story's files raw, then checks them into a [`Story`] whose ids cannot be wrong.

mod close_ups;
mod effects;
mod files;
mod names;
mod raw;
mod rooms;
mod talk;
mod trials;

use std::collections::BTreeMap;

use effects::{Context, Owner};
use files::{Parsed, StoryFiles};
pub use names::is_id;
use names::{Compiler, Declared};

use super::sheet::SheetFile;
use super::*;
use crate::source::ron::SpannedString;
use crate::source::{Problem, Problems, SourceLocation, TextFiles, did_you_mean};
use crate::text::TextKind;

pub struct Compiled {
    pub id: StoryId,
    /// Present wherever enough could be read, so that the checker can go on looking for faults.
    pub story: Option<Story>,
    pub problems: Problems,
}

impl Compiled {
    pub fn into_result(self) -> Result<Story, Problems> {
        let story = self.problems.or_value(self.story)?;
        story.ok_or_else(|| Problem::in_file(&self.id.game_file(), "the story cannot be read").into())
    }
}

/// Every story of the data, the first first.
pub fn compile(data: &dyn TextFiles) -> Vec<Compiled> {
    let mut all = Vec::from_iter(StoryId::all(data).into_iter().map(|id| compile_one(data, id)));
    References::share(
        all.iter_mut().map(|compiled| compiled.story.as_mut().map(|story| &mut story.references)).collect(),
    );
    all
}

fn compile_one(data: &dyn TextFiles, id: StoryId) -> Compiled {
    let mut problems = Problems::default();
    let Some(files) = StoryFiles::read(data, &id, &mut problems) else { return Compiled { id, story: None, problems } };
    let declared = Declared::new(&files);
    let mut compiler = Compiler {
        files: &files,
        declared: &declared,
        file: &files.game.file,
        hero: CharacterId::from(0),
        problems,
        references: References::default(),
        flags: Table::default(),
        lines: Table::default(),
        parameters: Table::default(),
        timed_gaits: Table::default(),
        breath_uses: BreathUses::default(),
        keys: Default::default(),
        rule_count: 0,
        effect_count: 0,
        written: Default::default(),
        read: Vec::new(),
    };
    Compiled { id, story: compiler.story(data), problems: compiler.problems }
}

impl Compiler<'_> {
    fn story(&mut self, data: &dyn TextFiles) -> Option<Story> {
        let files = self.files;
        let game = &files.game.raw;
        let hero = self.character(&game.hero);
        self.hero = hero.unwrap_or(self.hero);
        let (characters, sheets) = self.characters(data);

        let (mut rooms, mut topics) = (Table::default(), Table::default());
        for (index, room_files) in files.rooms.iter().enumerate() {
            rooms.insert(&room_files.id, self.room(RoomId::from(index), room_files));
            self.topics(RoomId::from(index), room_files, &mut topics);
        }

        self.file = &files.items.file;
        let items = self.items();
        let rules = files.items.raw.rules.iter().map(|rule| self.rule(None, rule)).collect();

        self.file = &files.puzzles.file;
        let (puzzles, tasks) = (self.puzzles(), self.tasks());
        let mut trials = Table::default();
        for (id, trial) in files.puzzles.raw.trials.iter() {
            self.trial(id, trial).map(|trial| trials.insert(id, trial));
        }

        self.file = &files.game.file;
        let start = self.spot_in(&game.start.room, &game.start.at);
        let first_items = game.start.items.iter().filter_map(|item| self.item(item));
        let mut opening: Vec<Effect> = first_items.map(|item| Effect::change(Change::Get(item))).collect();
        opening.extend(self.effects(&game.opening, &mut Context::new(Owner::Outcome, start.map(|start| start.room))));
        let mut tune = |music: &raw::Music| {
            let (when, ambience) =
                (self.condition(music.when.as_ref()), self.sound("ambience", music.ambience.as_ref()));
            Some(Music { when, tune: self.sound("music", Some(&music.play))?, ambience })
        };
        let music = game.music.iter().filter_map(&mut tune).collect();
        let close_ups = self.within(&files.close_ups.file, Self::close_ups);
        let (renamed, unwritten) = (self.renamed(), Vec::from_iter(self.never_written()));
        self.references.loose_ends.extend(unwritten);

        let own_map = files.id.own_art(data, "map.svg");
        self.references.files.extend(own_map.clone().map(|map| (map, self.location(&game.title))));
        let map = own_map.unwrap_or("art/ui/map.svg".to_owned());
        // An id counts on every entry before it being there.
        let is_whole = trials.count() == files.puzzles.raw.trials.0.len();
        let mut story = is_whole.then_some(Story {
            id: files.id.clone(),
            setup: self.setup(),
            map,
            title: self.text(&game.title, TextKind::Title),
            hero: hero?,
            start: start?,
            stock: game.stock.iter().map(|(verb, lines)| (*verb, self.stock(verb.words(), lines))).collect(),
            stock_pair: self.stock("pair", &game.stock_pair),
            out_of_reach: self.stock("out of reach", &game.out_of_reach),
            explore: self.text(&game.explore, TextKind::Hint),
            title_music: self.sound("music", game.title_music.as_ref()),
            credits: game.credits.iter().map(|line| self.text(line, TextKind::Credit)).collect(),
            flags: std::mem::take(&mut self.flags),
            lines: std::mem::take(&mut self.lines),
            references: std::mem::take(&mut self.references),
            parameters: std::mem::take(&mut self.parameters),
            timed_gaits: std::mem::take(&mut self.timed_gaits),
            breath_uses: std::mem::take(&mut self.breath_uses),
            opening,
            characters,
            sheets,
            items,
            rooms,
            topics,
            close_ups,
            trials,
            puzzles,
            rules,
            tasks,
            music,
            renamed,
        })?;
        story.note_breath_uses();
        Some(story)
    }

    fn setup(&mut self) -> Setup {
        let game = &self.files.game.raw;
        if !self.files.id.is_first() && (game.id.is_some() || game.workbench.or(game.crisp).or(game.logo).is_some()) {
            self.refuse::<()>(
                &game.title,
                "id, workbench, crisp and logo are for the whole game, so give them in levels/game.ron",
            );
        }
        Setup {
            id: game.id.as_ref().and_then(|id| self.new_id(id).map(|()| id.to_string())),
            has_workbench: game.workbench.unwrap_or(true),
            is_crisp: game.crisp.unwrap_or(false),
            has_logo: game.logo.unwrap_or(game.id.is_none()),
        }
    }

    fn characters(&mut self, data: &dyn TextFiles) -> (Table<CharacterId, Character>, Table<SheetId, SpriteSheet>) {
        let (mut characters, mut sheets) = (Table::default(), Table::default());
        for (id, raw) in self.files.game.raw.characters.iter() {
            // People are spoken of without their titles.
            self.references.names.extend(raw.name.split_whitespace().last().map(str::to_lowercase));
            let mut costume =
                |it: &raw::Costume| (self.condition(Some(&it.when)), self.sheet(data, &it.sheet, &mut sheets));
            let character = Character {
                costumes: raw.costumes.iter().map(&mut costume).collect(),
                gaits: raw.gaits.iter().filter_map(|gait| self.gait_rule(id, gait)).collect(),
                labours: match &raw.labours {
                    Some(when) if **id == *self.files.game.raw.hero => self
                        .refuse(when, "the hero cannot labour; he only walks and runs")
                        .unwrap_or(Condition::never()),
                    when => when.as_ref().map_or(Condition::never(), |when| self.progress_condition(Some(when))),
                },
                puff_card: raw.puff_card.as_ref().map_or(Condition::never(), |when| self.condition(Some(when))),
                name: self.text(&raw.name, TextKind::Name),
                colour: raw.colour,
                curves: self.gait(raw.curves.as_ref()),
                sheet: self.sheet(data, id, &mut sheets),
                voice: self.sound("voices", raw.voice.as_ref()),
            };
            characters.insert(id, character);
        }
        (characters, sheets)
    }

    fn gait_rule(&mut self, owner: &SpannedString, raw: &raw::Gait) -> Option<GaitRule> {
        let stamina_of = raw.stamina_of.as_ref().and_then(|who| match self.character(who)? {
            id if id == self.hero || **who == **owner => {
                self.refuse(who, "stamina_of must name someone else, and not the hero")
            }
            id => Some(id),
        });
        Some(GaitRule {
            when: self.progress_condition(Some(&raw.when)),
            curves: self.gait(Some(&raw.curves))?,
            stamina_of,
        })
    }

    /// A sheet that cannot be read is reported, and stands in the table with no clips.
    fn sheet(&mut self, data: &dyn TextFiles, id: &SpannedString, sheets: &mut Table<SheetId, SpriteSheet>) -> SheetId {
        let drawing = self.asset("art/cast", id, "svg");
        let name = format!("assets/art/cast/{id}.ron");
        let read = match data.has_file(&name) && names::is_id(id) {
            true => Parsed::<SheetFile>::read(data, &name).and_then(refuse_unusable_sheet),
            false => Err(self.problem(id, format!("the sprite sheet {name} is missing"))),
        };
        let SheetFile { zoom, cell, feet, height, clips } = self.problems.take(read).unwrap_or_default();
        let (zoom, location) = ((zoom.unwrap_or(1.0) * 100.0).round() / 100.0, SourceLocation::whole_file(&name));
        let [cell, feet] = [cell, feet].map(|point| glam::DVec2::from(point) * zoom);
        sheets.insert(id, SpriteSheet { drawing, zoom, cell, feet, height: height * zoom, clips, location })
    }

    fn items(&mut self) -> Table<ItemId, Item> {
        let mut items = Table::default();
        for (id, raw) in self.files.items.raw.items.iter() {
            let (name, look) = (self.name(&raw.name), self.remarks(&raw.look.0, false));
            let mut icon = |it: &raw::Icon| (self.condition(Some(&it.when)), self.asset("art/items", &it.icon, "svg"));
            let (icons, icon) = (raw.icons.iter().map(&mut icon).collect(), self.asset("art/items", id, "svg"));
            items.insert(id, Item { name, look, icons, icon, location: self.location(id) });
        }
        items
    }

    fn puzzles(&mut self) -> Table<PuzzleId, Puzzle> {
        let mut puzzles = Table::default();
        for (id, raw) in self.files.puzzles.raw.puzzles.iter() {
            self.new_id(id);
            let hints = raw.hints.iter().map(|hint| self.text(hint, TextKind::Hint)).collect();
            let done = self.progress_condition(Some(&raw.done));
            puzzles.insert(
                id,
                Puzzle { name: self.text(&raw.name, TextKind::Title), done, hints, location: self.location(id) },
            );
        }
        puzzles
    }

    fn renamed(&mut self) -> BTreeMap<String, String> {
        let (files, renamed) = (self.files, &self.files.game.raw.renamed);
        let rooms = files.rooms.iter().map(|room| room.id.as_str());
        let present: Vec<String> = self
            .flags
            .names()
            .chain(files.items.raw.items.ids())
            .chain(rooms)
            .chain(self.keys.keys().map(String::as_str))
            .map(String::from)
            .collect();
        for (_, new) in renamed.iter().filter(|_| !files.incomplete) {
            let mut chain = std::iter::successors(Some(new), |name| renamed.get(name)).take(renamed.0.len());
            if !chain.any(|name| present.iter().any(|it| *it == **name)) {
                let problem = self.problem(new, format!("\"{new:.60}\" is not an item, a flag, a room or a key"));
                self.references.loose_ends.push(problem.with_help(did_you_mean(new, &present)));
            }
        }
        renamed.iter().map(|(old, new)| (old.to_string(), new.to_string())).collect()
    }

    fn tasks(&mut self) -> Vec<Task> {
        let raw = &self.files.puzzles.raw.todo;
        let mut task = |raw: &raw::Task| Task {
            text: self.text(&raw.text, TextKind::Task),
            when: self.condition(raw.when.as_ref()),
            done: self.condition(Some(&raw.done)),
        };
        raw.iter().map(&mut task).collect()
    }
}

fn refuse_unusable_sheet(Parsed { file, raw }: Parsed<SheetFile>) -> Result<SheetFile, Problem> {
    let start_of = |field: &str| file.text().find(field).map_or(0..0, |start| start..start + field.len());
    if raw.cell.0 < 1.0 || raw.cell.1 < 1.0 {
        Err(file.problem(start_of("cell"), "a cell must be at least a pixel wide and high"))
    } else if raw.zoom.is_some_and(|zoom| !(0.05..=20.0).contains(&zoom)) {
        Err(file.problem(start_of("zoom"), "the zoom must be from 0.05 to 20"))
    } else if let Some((id, _)) = raw.clips.iter().find(|(_, clip)| clip.frames.is_empty() || clip.fps <= 0.0) {
        Err(file.problem(id.span(&file), "a clip needs at least one frame, and fps above zero"))
    } else if raw.clips.get("idle").or(raw.clips.get("idle-right")).is_none() {
        Err(file.problem(start_of("clips"), "a sheet needs a clip named \"idle\""))
    } else {
        Ok(raw)
    }
}

impl Story {
    /// The first story.
    pub fn load(data: &dyn TextFiles) -> Result<Self, Problems> {
        compile(data).swap_remove(0).into_result()
    }

    pub fn load_all(data: &dyn TextFiles) -> Result<Vec<Self>, Problems> {
        let mut problems = Problems::default();
        let stories = compile(data).into_iter().filter_map(|compiled| problems.take(compiled.into_result())).collect();
        problems.or_value(stories)
    }
}
