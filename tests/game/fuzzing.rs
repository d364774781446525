//! Every reader, fed seeded damage to good files. Each must answer with a value or a message, and never panic.

use fastrand::Rng;
use second_wind::check::Report;
use second_wind::curve::{CurveFile, Value};
use second_wind::media::{Drawing, Sound};
use second_wind::nav::read_floor;
use second_wind::replay::Command;
use second_wind::source::{Problems, SourceFile};
use second_wind::storage::Slot;
use second_wind::story::Story;

use crate::harness::pictures::{Slice, picture, png};
use crate::harness::{Game, Project, assert_says, repository};

const SPLINTERS: [&str; 30] = [
    "<",
    ">",
    "/>",
    "\"",
    "“",
    "’",
    "&",
    "&#0;",
    "<!--",
    "(",
    ")",
    "[",
    "]",
    "{",
    ",",
    ":",
    "\\",
    "\n",
    "\r",
    "\0",
    "é",
    "\u{feff}",
    "-",
    "0",
    "1e308",
    "NaN",
    "99999999999",
    "0.0000001",
    " for ",
    "not ",
];

/// `ROUNDS=100 cargo test fuzzing` runs a hundred times as many cases.
fn rounds(usual: u64) -> impl Iterator<Item = Rng> {
    (0..usual * std::env::var("ROUNDS").map_or(1, |times| times.parse().unwrap())).map(Rng::with_seed)
}

fn damage(good: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = good.to_vec();
    for _ in 0..random.u8(1..4) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..12)).min(bytes.len());
        let word_after = |from: usize, bytes: &[u8], is_part: fn(&u8) -> bool| {
            let start = from + bytes[from..].iter().position(is_part).unwrap_or(0);
            start..start + bytes[start..].iter().take_while(|byte| is_part(byte)).count()
        };
        match random.u8(..9) {
            0 => bytes.truncate(start),
            1 => _ = bytes.drain(start..end),
            2 => bytes.insert(start, random.u8(..)),
            3 | 4 => _ = bytes.splice(start..start, SPLINTERS[random.usize(..SPLINTERS.len())].bytes()),
            // These keep the file well formed more often, and so get further in.
            5 | 6 => {
                _ = bytes.splice(
                    word_after(start, &bytes, u8::is_ascii_digit),
                    ["0", "1", "-5", "1e5", "1e-9", "900"][random.usize(..6)].bytes(),
                )
            }
            _ => {
                let other = bytes[word_after(random.usize(..=bytes.len()), &bytes, u8::is_ascii_lowercase)].to_vec();
                _ = bytes.splice(word_after(start, &bytes, u8::is_ascii_lowercase), other);
            }
        }
    }
    bytes
}

/// Counts the files that were taken and those refused, and insists on some of each.
#[derive(Default)]
struct Tally([usize; 2]);

impl Tally {
    fn take<T>(&mut self, outcome: Result<T, impl Into<Problems>>) -> Option<T> {
        self.0[usize::from(outcome.is_ok())] += 1;
        outcome.map_err(|problems| assert!(problems.into().report().starts_with("error: "))).ok()
    }

    fn finish(self) {
        assert!(self.0.iter().all(|&count| count > 5), "{:?} refused and taken", self.0);
    }
}

fn text(bytes: &[u8]) -> SourceFile {
    SourceFile::decode("fuzzed", bytes).unwrap()
}

#[test]
fn curve_files() {
    let folder = std::fs::read_dir(repository().join("tests/fixtures/curves/ordinary")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
    files.sort();
    let mut tally = Tally::default();
    for mut random in rounds(6000) {
        let damaged = damage(&files[random.usize(..files.len())], &mut random);
        for entry in tally.take(CurveFile::parse(text(&damaged))).into_iter().flat_map(|file| file.entries) {
            assert!(matches!(entry.value, Value::Curve(curve) if curve.get_result(random.f64()).is_finite()));
        }
    }
    tally.finish();
}

#[test]
fn floors() {
    let good = std::fs::read(repository().join("tests/fixtures/nav/hard-overlap.ron")).unwrap();
    let mut tally = Tally::default();
    for mut random in rounds(3000) {
        if let Some(floor) = tally.take(read_floor(&text(&damage(&good, &mut random)))) {
            let [from, to] = [(); 2].map(|()| glam::DVec2::new(random.f64(), random.f64()) * 700.0);
            assert!(floor.path_towards(from, to).is_none_or(|path| path.length().is_finite()));
        }
    }
    tally.finish();
}

#[test]
fn rooms_and_the_other_story_files() {
    let project = Project::small();
    let (_, tuning) = project.load();
    let files = [
        "game",
        "items",
        "puzzles",
        "yard/room",
        "yard/geometry",
        "yard/talk",
        "yard/scenery",
        "../assets/art/cast/pepe",
    ];
    let mut tally = Tally::default();
    for mut random in rounds(500) {
        let name = format!("levels/{}.ron", files[random.usize(..files.len())]);
        let good = project.read(&name);
        project.write(&name, damage(good.as_bytes(), &mut random));
        let compiled = second_wind::story::compile(&project.data()).swap_remove(0);
        if compiled.problems.is_empty() {
            Report::of_story(compiled.story.as_ref().unwrap(), &tuning);
        } else {
            assert!(!project.check().errors.is_empty());
        }
        tally.take(compiled.into_result());
        project.write(&name, good);
    }
    tally.finish();
}

#[test]
fn saves() {
    let project = Project::small();
    project.replay("pick up tree\ntalk to gardener\nsay 2\nsay \"Bye\"\npull flag\nsave good").succeeds();
    let (good, mut game, mut tally) = (project.read("saves/good.save.ron"), Game::playing(&project), Tally::default());
    for mut random in rounds(400) {
        project.write("saves/quick.save.ron", damage(good.as_bytes(), &mut random));
        if tally.take(project.storage().load(&Slot::quick())).is_some() {
            game.key(bevy::prelude::KeyCode::F9);
            game.frames(2);
            let position = game.hero().position;
            assert!(game.story().walkable_area(&game.state().progress).floor.contains(position));
        }
    }
    tally.finish();
}

#[test]
fn replay_scripts() {
    let good = [
        "run 900 480 for 1.5",
        "use magnet with line # so",
        "say \"part of it\" for 2",
        "expect room plaza",
        "stamina 0.1",
        "run look at x",
    ];
    let mut counts = [0; 2];
    for mut random in rounds(20_000) {
        let line = damage(good[random.usize(..good.len())].as_bytes(), &mut random);
        counts[usize::from(Command::parse(&String::from_utf8_lossy(&line)).is_ok())] += 1;
    }
    Tally(counts).finish();
}

#[test]
fn pictures_and_sounds() {
    let [drawing, sound] = ["art/items/coin.svg", "sound/effects/click.ogg"]
        .map(|name| std::fs::read(repository().join("assets").join(name)).unwrap());
    let (painting, parts) = (png(9, 9, |x, y| [x as u8, y as u8, 0, 255]), ["coin".to_owned()]);
    let mut tally = Tally::default();
    for mut random in rounds(300) {
        for (name, good) in [("fuzzed.svg", &drawing), ("fuzzed.png", &painting)] {
            tally.take(
                picture(name, damage(good, &mut random)).and_then(|files| Drawing::new(&files, &parts)?.slice(0.2)),
            );
        }
        tally.take(Sound::read("fuzzed", &damage(&sound, &mut random)));
    }
    tally.finish();
}

#[test]
fn each_reader_refuses_what_is_past_its_limits() {
    let project = Project::small();
    let refusal = |name: &str, contents: String| {
        let good = project.read(name);
        project.write(name, contents);
        let problems = Story::load(&project.data()).map(drop).unwrap_err();
        project.write(name, good);
        problems
    };
    let nested = "If(\"a\", [".repeat(5000);
    assert_says(
        refusal("levels/items.ron", format!("(rules: [(on: \"use cup\", then: [{nested}")),
        &["items.ron:1: ", "nested past the limit"],
    );
    assert_says(refusal("levels/yard/talk.ron", " ".repeat(2 << 20)), &["limit of 1 MB"]);
    let endless = project
        .read("levels/game.ron")
        .replace("opening: [", "scenes: {\"a\": [Scene(\"a\"), Scene(\"a\"), Scene(\"a\")]}, opening: [Scene(\"a\"), ");
    assert_says(refusal("levels/game.ron", endless), &["scenes use each other past the limit"]);

    let floor = |polygons: usize| {
        read_floor(&SourceFile::new("f", format!("(walk: [{}])", "[(0,0),(1,0),(0,1)],".repeat(polygons))))
    };
    assert_says(floor(2001).unwrap_err(), &["limit of 2000 polygons"]);
    project.write("saves/deep.save.ron", format!("(version: 1, x: {})", "[".repeat(100_000)));
    assert_says(project.storage().load(&Slot::named("deep")).unwrap_err(), &["nested past the limit"]);
    assert_says(project.replay(&"x".repeat(1 << 20)).fails_with(1), &[":1: the line is longer than the limit"]);

    let picture = |inside: &str| {
        let files = picture("p.svg", format!("<svg xmlns='http://www.w3.org/2000/svg' {inside}</svg>"));
        files.and_then(|files| Drawing::new(&files, &[]).map(drop)).unwrap_err()
    };
    assert_says(picture("width='100000' height='9'>"), &["limit of 8192 pixels"]);
    assert_says(picture("width='9' height='9'><path d='M0 0Q9 1e12 9 0'/>"), &["limit of 100000 pixels"]);
    assert_says(picture(&format!(">{}", "<g>".repeat(100_000))), &["limit of 64 levels"]);
}
