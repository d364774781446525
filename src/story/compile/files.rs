//! Reads every story file, before any id is looked up.

use serde::de::DeserializeOwned;

use super::raw::{Format, GameFile, ItemsFile, PuzzlesFile, RoomFile, SceneryFile, TalkFile};
use crate::source::{Problem, Problems, SourceFile, TextFiles, did_you_mean, ron};
use crate::story::geometry::GeometryFile;

const FORMAT: u32 = 1;
const ROOM_FILES: [&str; 4] = ["room.ron", "geometry.ron", "talk.ron", "scenery.ron"];

/// A file's contents, beside the text that its words point into.
pub struct Parsed<T> {
    pub file: SourceFile,
    pub raw: T,
}

impl<T: DeserializeOwned> Parsed<T> {
    pub fn read(data: &dyn TextFiles, name: &str) -> Result<Self, Problem> {
        let file = data.read_text(name)?;
        Ok(Self { raw: ron::read(&file)?, file })
    }
}

impl<T: DeserializeOwned + Default> Parsed<T> {
    fn read_if_there(data: &dyn TextFiles, name: &str) -> Result<Self, Problem> {
        if data.has_file(name) { Self::read(data, name) } else { Ok(Self::empty(name)) }
    }

    fn empty(name: &str) -> Self {
        Self { file: SourceFile::new(name, ""), raw: T::default() }
    }
}

pub struct RoomFiles {
    pub id: String,
    pub room: Parsed<RoomFile>,
    pub geometry: Parsed<GeometryFile>,
    pub talk: Parsed<TalkFile>,
    pub scenery: Parsed<SceneryFile>,
}

pub struct StoryFiles {
    pub game: Parsed<GameFile>,
    pub items: Parsed<ItemsFile>,
    pub puzzles: Parsed<PuzzlesFile>,
    pub rooms: Vec<RoomFiles>,
    /// Whether some room's file could not be read, in which case an unknown id may be no fault of its own.
    pub incomplete: bool,
}

impl StoryFiles {
    pub fn read(data: &dyn TextFiles, problems: &mut Problems) -> Option<Self> {
        let game = problems.take(refuse_newer(data).and_then(|()| Parsed::read(data, "levels/game.ron")));
        let items = problems.take(Parsed::read_if_there(data, "levels/items.ron"));
        let puzzles = problems.take(Parsed::read_if_there(data, "levels/puzzles.ron"));
        let ids = data.list("levels").into_iter().filter(|id| data.has_file(&format!("levels/{id}/room.ron")));
        let rooms = ids.filter_map(|id| RoomFiles::read(data, id, problems)).collect();
        Some(Self { game: game?, items: items?, puzzles: puzzles?, rooms, incomplete: !problems.is_empty() })
    }
}

impl RoomFiles {
    fn read(data: &dyn TextFiles, id: String, problems: &mut Problems) -> Option<Self> {
        let [room, geometry, talk, scenery] = ROOM_FILES.map(|name| format!("levels/{id}/{name}"));
        for stray in data.list(&format!("levels/{id}")).iter().filter(|name| !ROOM_FILES.contains(&name.as_str())) {
            let absent = ROOM_FILES.iter().filter(|name| !data.has_file(&format!("levels/{id}/{name}")));
            let help = did_you_mean(stray, absent.filter(|name| strsim::damerau_levenshtein(name, stray) <= 2));
            let problem = Problem::in_file(&format!("levels/{id}/{stray}"), "a room has no such file");
            problems.extend(help.map(|help| problem.with_help(help)));
        }
        let (room, geometry) = (problems.take(Parsed::read(data, &room)), problems.take(Parsed::read(data, &geometry)));
        let talk = problems.take(Parsed::read_if_there(data, &talk)).unwrap_or_else(|| Parsed::empty(&talk));
        let scenery = problems.take(Parsed::read_if_there(data, &scenery)).unwrap_or_else(|| Parsed::empty(&scenery));
        Some(Self { id, room: room?, geometry: geometry?, talk, scenery })
    }
}

fn refuse_newer(data: &dyn TextFiles) -> Result<(), Problem> {
    let format = Parsed::<Format>::read(data, "levels/game.ron").ok().and_then(|it| it.raw.format).unwrap_or(FORMAT);
    let cause = format!("these levels are of format {format}, and need a newer game than this");
    if format > FORMAT { Err(Problem::in_file("levels/game.ron", cause)) } else { Ok(()) }
}
