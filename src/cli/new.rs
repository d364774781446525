//! `new`: writes a small game to start one's own from.

use std::io::Write;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::failure::Failure;
use super::unpack::{files_in, is_taken};
use crate::media::font;
use crate::source::ron::quoted;
use crate::source::{GAME_FILE, Problem, id_from, write_atomically};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write the game into. Its name becomes the title
    dir: PathBuf,
}

pub fn run(Arguments { dir }: &Arguments) -> Result<(), Failure> {
    let files = files_in(&TEMPLATE);
    if let Some(taken) = files.iter().map(|file| dir.join(file.path())).find(|path| is_taken(path)) {
        let problem =
            Problem::in_file(&taken.display().to_string(), "this file is there already, so nothing was written");
        return Err(problem.with_help("name a new folder".to_owned()).into());
    }
    let title = title_of(dir);
    // Two designers will both call theirs "my-game", and a friend may be given both.
    let id = id_from(&format!("{title:.40} {:08x}", fastrand::u32(..)));
    for file in files {
        let text = file.contents_utf8().filter(|_| file.path() == Path::new(GAME_FILE));
        let filled = text.map(|text| text.replace("GAME-ID", &id).replace("\"GAME-TITLE\"", &quoted(&title)));
        let path = dir.join(file.path());
        write_atomically(&path, filled.as_ref().map_or(file.contents(), String::as_bytes))
            .map_err(|error| Problem::unwritten(&path, error))?;
    }
    let dir = dir.display();
    Ok(writeln!(
        std::io::stdout(),
        "Wrote \"{title}\" into {dir}. Next:\n\
         \x20 play it:    second-wind --data \"{dir}\"\n\
         \x20 change it:  F1 for curves, F2 for rooms, or edit any file while it runs; begin with {GAME_FILE}\n\
         \x20 prove it:   second-wind --data \"{dir}\" check\n\
         \x20 share it:   put a copy of this program into the folder, and hand that over"
    )?)
}

/// "my-game" gives "My game".
fn title_of(dir: &Path) -> String {
    let name =
        std::path::absolute(dir).ok().and_then(|path| Some(path.file_name()?.to_str()?.replace(['-', '_', '\n'], " ")));
    let name = name.filter(|name| !name.trim().is_empty() && font::missing_letter()(name).is_none());
    font::capitalised(name.as_deref().unwrap_or("my game").trim())
}
