//! Reads every story file, before any id is looked up.

use serde::de::DeserializeOwned;

use super::raw::{CloseUpsFile, Format, GameFile, ItemsFile, PuzzlesFile, RoomFile, SceneryFile, TalkFile};
use crate::source::{Problem, Problems, SourceFile, TextFiles, did_you_mean, ron};
use crate::story::StoryId;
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
    /// Its path within `assets`.
    pub drawing: String,
}

pub struct StoryFiles {
    pub id: StoryId,
    pub game: Parsed<GameFile>,
    pub items: Parsed<ItemsFile>,
    pub puzzles: Parsed<PuzzlesFile>,
    pub close_ups: Parsed<CloseUpsFile>,
    pub rooms: Vec<RoomFiles>,
    /// Whether some room's file could not be read, in which case an unknown id may be no fault of its own.
    pub incomplete: bool,
}

impl StoryFiles {
    pub fn read(data: &dyn TextFiles, id: &StoryId, problems: &mut Problems) -> Option<Self> {
        let (folder, game) = (id.folder(), id.game_file());
        let game = problems.take(refuse_newer(data, &game).and_then(|()| Parsed::read(data, &game)));
        let items = problems.take(Parsed::read_if_there(data, &format!("{folder}/items.ron")));
        let puzzles = problems.take(Parsed::read_if_there(data, &format!("{folder}/puzzles.ron")));
        let close_ups = problems.take(Parsed::read_if_there(data, &format!("{folder}/closeups.ron")));
        let rooms = data.list(&folder).into_iter().filter(|room| data.has_file(&format!("{folder}/{room}/room.ron")));
        let rooms = rooms.filter_map(|room| RoomFiles::read(data, id, room, problems)).collect();
        let (id, incomplete) = (id.clone(), !problems.is_empty());
        Some(Self { id, game: game?, items: items?, puzzles: puzzles?, close_ups: close_ups?, rooms, incomplete })
    }

    /// Whether this story has taken a file over from the first, which may name what this one knows nothing of.
    pub fn inherits(&self, file: &SourceFile) -> bool {
        !file.name().starts_with(&format!("{}/", self.id.folder()))
    }
}

impl RoomFiles {
    fn read(data: &dyn TextFiles, story: &StoryId, id: String, problems: &mut Problems) -> Option<Self> {
        let folder = format!("{}/{id}", story.folder());
        let [room, geometry, talk, scenery] = ROOM_FILES.map(|name| format!("{folder}/{name}"));
        let own_or_first = |own: String| {
            let first = own.replacen(&folder, &format!("levels/{id}"), 1);
            if data.has_file(&own) || !data.has_file(&first) { own } else { first }
        };
        let (geometry, scenery, picture) = (own_or_first(geometry), own_or_first(scenery), format!("rooms/{id}.svg"));
        let drawing = story.own_art(data, &picture).unwrap_or_else(|| match &story.0 {
            Some(name) if !data.has_file(&format!("levels/{id}/room.ron")) => format!("art/{name}/{picture}"),
            _ => format!("art/{picture}"),
        });
        for stray in data.list(&folder).iter().filter(|name| !ROOM_FILES.contains(&name.as_str())) {
            let absent = ROOM_FILES.iter().filter(|name| !data.has_file(&format!("{folder}/{name}")));
            let help = did_you_mean(stray, absent.filter(|name| strsim::damerau_levenshtein(name, stray) <= 2));
            let problem = Problem::in_file(&format!("{folder}/{stray}"), "a room has no such file");
            problems.extend(help.map(|help| problem.with_help(help)));
        }
        let (room, geometry) = (problems.take(Parsed::read(data, &room)), problems.take(Parsed::read(data, &geometry)));
        let talk = problems.take(Parsed::read_if_there(data, &talk)).unwrap_or_else(|| Parsed::empty(&talk));
        let scenery = problems.take(Parsed::read_if_there(data, &scenery)).unwrap_or_else(|| Parsed::empty(&scenery));
        Some(Self { id, room: room?, geometry: geometry?, talk, scenery, drawing })
    }
}

fn refuse_newer(data: &dyn TextFiles, game: &str) -> Result<(), Problem> {
    let format = Parsed::<Format>::read(data, game).ok().and_then(|it| it.raw.format).unwrap_or(FORMAT);
    let cause = format!("these levels are of format {format}, and need a newer game than this");
    if format > FORMAT { Err(Problem::in_file(game, cause)) } else { Ok(()) }
}
