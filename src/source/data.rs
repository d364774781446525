//! Where `assets` and `levels` are read from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{env, fs};

use include_dir::{Dir, DirEntry, include_dir};

use super::files::TextFiles;
use super::problem::Problem;
use super::text::{SourceFile, read_at_most};

pub static BUILT_IN_ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
pub static BUILT_IN_LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The file whose presence marks a data folder.
pub const GAME_FILE: &str = "levels/game.ron";
pub const TEXT_FOLDER: &str = "assets/text";
/// Its entries stand in for those of the same name in the other curve files.
pub const MAIN_CURVE_FILE: &str = "assets/curves/pepe.xml";

/// The sounds that no story names, within `assets`.
pub const BREATH_SOUND: &str = "sound/breath.ogg";
pub const CLICK_SOUND: &str = "sound/effects/click.ogg";
pub const PICK_UP_SOUND: &str = "sound/effects/pick-up.ogg";
pub const SOLVED_SOUND: &str = "sound/effects/solved.ogg";
const INTERFACE_SOUNDS: [&str; 4] = [BREATH_SOUND, CLICK_SOUND, PICK_UP_SOUND, SOLVED_SOUND];

/// Files are named from the data folder, with forward slashes: `levels/game.ron`.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum DataSource {
    /// An absolute path. Any link in it is followed anew at each read.
    #[display("{}", _0.display())]
    Folder(PathBuf),
    #[display("the copy built into the game")]
    BuiltIn,
}

impl DataSource {
    pub fn folder(path: &Path) -> Result<Self, Problem> {
        let refuse = |cause: String| Problem::in_file(&path.display().to_string(), cause);
        let root = path.metadata().and_then(|_| std::path::absolute(path));
        let root = root.map_err(|error| refuse(format!("the data folder cannot be opened: {error}")))?;
        match ["assets", "levels"].into_iter().find(|part| !root.join(part).is_dir()) {
            Some(part) => Err(refuse(format!("the data folder has no \"{part}\" folder"))
                .with_help("`second-wind unpack DIR` writes a whole one".to_owned())),
            None => Ok(Self::Folder(root)),
        }
    }

    /// The current folder or the binary's, if it holds a game; else the one game with an id in a folder beside the binary;
    /// else the built-in copy.
    pub fn nearest() -> Result<Self, Problem> {
        let home = env::current_exe().ok().and_then(|binary| Some(binary.parent()?.to_owned()));
        let beside_binary = std::iter::once_with(|| {
            let folders = fs::read_dir(home.as_ref()?).ok()?.flatten().map(|entry| entry.path());
            let [only] = <[_; 1]>::try_from(Vec::from_iter(folders.filter(|folder| has_id(folder)))).ok()?;
            Some(only)
        });
        let mut folders = env::current_dir().into_iter().chain(home.clone()).chain(beside_binary.flatten());
        folders.find(|folder| folder.join(GAME_FILE).is_file()).map_or(Ok(Self::BuiltIn), |at| Self::folder(&at))
    }

    /// The file that is read for the picture `NAME.svg`.
    pub fn picture_file(&self, name: &str) -> String {
        self.picture_files(name).into_iter().next().unwrap_or_else(|| name.to_owned())
    }

    pub fn read_bytes(&self, name: &str, limit: usize) -> Result<Cow<'static, [u8]>, Problem> {
        match (self, built_in(name)) {
            (Self::Folder(root), Some(DirEntry::File(file))) if is_interface(name) && !root.join(name).exists() => {
                Ok(Cow::Borrowed(file.contents()))
            }
            (Self::Folder(root), _) => read_at_most(&root.join(name), name, limit).map(Cow::Owned),
            (Self::BuiltIn, Some(DirEntry::File(file))) => Ok(Cow::Borrowed(file.contents())),
            (Self::BuiltIn, _) => Err(Problem::in_file(name, "the file is missing")),
        }
    }

    /// The full names of the curve files.
    pub fn curve_files(&self) -> Vec<String> {
        let names = self.list("assets/curves").into_iter().filter(|name| name.to_lowercase().ends_with(".xml"));
        names.map(|name| format!("assets/curves/{name}")).filter(|name| self.has_file(name)).collect()
    }
}

impl TextFiles for DataSource {
    fn read_text(&self, name: &str) -> Result<SourceFile, Problem> {
        SourceFile::decode(name, &self.read_bytes(name, SourceFile::MAX_BYTES)?)
    }

    fn has_file(&self, name: &str) -> bool {
        match self {
            // By its very spelling, so that a folder works alike where the file system ignores case and where it does not.
            Self::Folder(root) => {
                let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
                root.join(name).is_file() && self.list(folder).iter().any(|listed| listed == file)
            }
            Self::BuiltIn => matches!(built_in(name), Some(DirEntry::File(_))),
        }
    }

    /// Without editors' leftovers.
    fn list(&self, folder: &str) -> Vec<String> {
        let paths: Vec<PathBuf> = if let Self::Folder(root) = self {
            fs::read_dir(root.join(folder)).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
        } else {
            let dir = built_in(folder).and_then(DirEntry::as_dir).or((folder == "levels").then_some(&BUILT_IN_LEVELS));
            dir.into_iter().flat_map(Dir::entries).map(|entry| entry.path().to_owned()).collect()
        };
        let kept = paths.iter().filter(|path| !is_leftover(path));
        let mut names: Vec<String> = kept.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect();
        names.sort();
        names
    }
}

/// The full names of the pictures and sounds that the game itself uses.
pub fn interface_files() -> impl Iterator<Item = String> {
    let pictures = DataSource::BuiltIn.list("assets/art/ui").into_iter().map(|name| format!("art/ui/{name}"));
    pictures.chain(INTERFACE_SOUNDS.map(String::from)).map(|path| format!("assets/{path}"))
}

/// Whether the game itself uses this picture, sound or translation, and so supplies it to a data folder that lacks it.
fn is_interface(name: &str) -> bool {
    name.starts_with("assets/art/ui/")
        || name.starts_with(TEXT_FOLDER)
        || name.strip_prefix("assets/").is_some_and(|it| INTERFACE_SOUNDS.contains(&it))
}

fn has_id(folder: &Path) -> bool {
    #[derive(serde::Deserialize)]
    struct Header {
        id: Option<String>,
    }
    SourceFile::open(&folder.join(GAME_FILE))
        .and_then(|file| super::ron::read::<Header>(&file))
        .is_ok_and(|it| it.id.is_some())
}

fn built_in(name: &str) -> Option<&'static DirEntry<'static>> {
    match name.split_once('/')? {
        ("assets", rest) => BUILT_IN_ASSETS.get_entry(rest),
        ("levels", rest) => BUILT_IN_LEVELS.get_entry(rest),
        _ => None,
    }
}

/// Whether this is an editor's swap, lock or backup file.
pub fn is_leftover(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with(['.', '#', '~'])
        || ["~", "#", ".swp", ".bak", ".tmp", ".orig"].iter().any(|end| name.ends_with(end))
}
