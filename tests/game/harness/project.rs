//! A data folder to edit and break.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use second_wind::check::Report;
use second_wind::source::DataSource;
use second_wind::storage::Storage;
use second_wind::story::{ROOM_HEIGHT, Story};
use second_wind::tuning::Tuning;
use tempfile::TempDir;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Project(TempDir);

impl Project {
    /// A copy of the game's own data.
    pub fn whole() -> Self {
        Self::with(&["assets", "levels"])
    }

    /// The same, with the first story alone.
    pub fn real() -> Self {
        let project = Self::whole();
        fs::remove_dir_all(project.path("levels/second-post")).unwrap();
        fs::remove_file(project.path("assets/curves/second-post.xml")).unwrap();
        project
    }

    /// What `second-wind new` writes.
    pub fn starter() -> Self {
        let project = Self(TempDir::new().unwrap());
        Run::of(&mut binary(&["new", project.root().to_str().unwrap()]), "").succeeds();
        project
    }

    /// The story of `tests/fixtures/small`, with the game's movement.
    pub fn small() -> Self {
        let project = Self::with(&["assets/curves/movement.xml", "assets/curves/staging.xml"]);
        copy(&repository().join("tests/fixtures/small"), project.root());
        let junk = (1..=9).map(|number| format!("junk-{number}"));
        ["letter", "apple", "parcel", "cup"]
            .map(String::from)
            .into_iter()
            .chain(junk)
            .for_each(|item| project.add_icon(&item));
        project
    }

    /// The first release's levels and curves, with blank stand-ins for the pictures and sounds that they name.
    pub fn first_release() -> Self {
        let project = Self(TempDir::new().unwrap());
        copy(&repository().join("tests/fixtures/release-0.1.0"), project.root());
        let (story, _) = project.load();
        let sound = fs::read(repository().join("assets/sound/effects/click.ogg")).unwrap();
        let svg = |size: glam::DVec2, content: String| {
            format!("<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}'>{content}</svg>", size.x, size.y)
        };
        for (path, _) in &story.references.files {
            let blank =
                if path.ends_with(".ogg") { sound.clone() } else { svg(glam::DVec2::ONE, String::new()).into() };
            project.write(&format!("assets/{path}"), blank);
        }
        for room in story.rooms.values() {
            let parts = room.scenery.parts.iter().map(|part| format!("<g id='{}'/>", part.id)).collect();
            project.write(&format!("assets/{}", room.drawing), svg((room.width, ROOM_HEIGHT).into(), parts));
        }
        for sheet in story.sheets.values() {
            let last = sheet.clips.iter().flat_map(|(_, clip)| &clip.frames).max().unwrap();
            project.write(
                &format!("assets/{}", sheet.drawing),
                svg(sheet.cell * (last.isqrt() + 1) as f64, String::new()),
            );
        }
        project
    }

    fn with(parts: &[impl AsRef<Path>]) -> Self {
        let project = Self(TempDir::new().unwrap());
        parts.iter().for_each(|part| copy(&repository().join(part), &project.root().join(part)));
        project
    }

    /// Adds entries to the main curve file: a curve over stamina for two numbers, and a parameter for one.
    pub fn tune(&self, entries: &[(&str, &str)]) {
        let written = entries.iter().map(|(name, value)| match value.contains(' ') {
            true => format!("<Curve Name='{name}' Input='0 1' Output='{value}'/>\n"),
            false => format!("<Parameter Name='{name}' Value='{value}'/>\n"),
        });
        self.edit("assets/curves/pepe.xml", "</Tuning>", &format!("{}</Tuning>", String::from_iter(written)));
    }

    /// Puts text after the first match, and returns its line.
    #[track_caller]
    pub fn insert(&self, name: &str, after: &str, text: &str) -> usize {
        self.edit(name, after, &format!("{after}{text}"))
    }

    /// One field of each line that a script prints.
    #[track_caller]
    pub fn printed(&self, script: &str, field: &str) -> Vec<f64> {
        let value =
            |line: &str| line.split(' ').find_map(|it| it.strip_prefix(&format!("{field}="))?.parse().ok()).unwrap();
        self.replay(script).succeeds().lines().map(value).collect()
    }

    /// The checker's winning script, once it has won.
    #[track_caller]
    pub fn played_solution(&self) -> String {
        let solution = self.run(&["check", "--solution"]).succeeds();
        self.replay(&solution).succeeds();
        solution
    }

    pub fn add_icon(&self, item: &str) {
        self.write(&format!("assets/art/items/{item}.svg"), self.read("assets/art/cast/pepe.svg"));
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Replaces the first match, which must be there, and returns its line.
    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) -> usize {
        let text = self.read(name);
        let at = text.find(from).unwrap_or_else(|| panic!("{name} has no {from}"));
        self.write(name, text.replacen(from, to, 1));
        text[..at].matches('\n').count() + 1
    }

    pub fn data(&self) -> DataSource {
        DataSource::folder(self.root()).unwrap()
    }

    pub fn storage(&self) -> Storage {
        Storage::at(&self.path("saves"))
    }

    #[track_caller]
    pub fn load(&self) -> (Story, Tuning) {
        (Story::load(&self.data()).unwrap(), Tuning::load(&self.data()).unwrap())
    }

    pub fn check(&self) -> Report {
        Report::of_files(&self.data()).0
    }

    /// The binary, set to use this data and a folder of saves within it.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = binary(arguments);
        command.arg("--data").arg(self.root()).arg("--saves").arg(self.path("saves"));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments), "")
    }

    pub fn replay(&self, script: &str) -> Run {
        Run::of(&mut self.command(&["replay", "-", "--headless"]), script)
    }
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::read_dir(from).unwrap().flatten().for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}

/// The binary, with no display to find.
pub fn binary(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_second-wind"));
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        // The command may stop before it has read all of this.
        std::thread::spawn(move || _ = stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!err.contains("panicked"), "{err}");
        Self { status: output.status.code(), out, err }
    }

    /// Its standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    /// Its standard error.
    #[track_caller]
    pub fn fails_with(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self.err
    }
}
