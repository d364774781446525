//! The game's second story: it is proved, it can be played, and its puzzles turn on the curves.

use std::sync::LazyLock;

use second_wind::check::{Limits, Report, Space};
use second_wind::story::Story;
use second_wind::tuning::Tuning;

use crate::harness::{Project, Run, assert_says};

pub const STORY: [&str; 2] = ["--story", "second-post"];

/// The commands of the checker's winning script. The proof is made once for all the tests.
pub static SOLUTION: LazyLock<Vec<String>> = LazyLock::new(|| {
    let run = Project::whole().run(&[&["check", "--solution"], &STORY[..]].concat());
    assert_eq!(run.err, "", "no warnings");
    run.succeeds().lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
});

pub fn replay(project: &Project, commands: impl IntoIterator<Item: AsRef<str>>) -> Run {
    let script = String::from_iter(commands.into_iter().map(|command| format!("{}\n", command.as_ref())));
    Run::of(&mut project.command(&[&["replay", "-", "--headless"], &STORY[..]].concat()), &script)
}

fn load(project: &Project) -> (Story, Tuning) {
    (Story::load_all(&project.data()).unwrap().remove(1), Tuning::load(&project.data()).unwrap())
}

#[test]
fn it_has_its_full_size() {
    let (story, _) = load(&Project::whole());
    let words: usize = story.lines.values().map(|line| line.text.split_whitespace().count()).sum();
    assert!(story.rooms.count() >= 17 && story.items.count() >= 20 && story.puzzles.count() >= 28 && words >= 12_000);
}

#[test]
fn its_solution_wins_with_a_save_and_a_load_at_every_door() {
    let with_saves = SOLUTION
        .iter()
        .map(|it| if it.starts_with("go ") { format!("{it}\nsave door\nload door") } else { it.clone() });
    replay(&Project::whole(), with_saves).succeeds();
}

#[test]
fn no_stretch_of_running_in_its_solution_can_be_walked() {
    let is_motion = |command: &String| ["run ", "walk ", "wait "].iter().any(|verb| command.starts_with(verb));
    let stretches = Vec::from_iter(SOLUTION.chunk_by(|a, b| is_motion(a) && is_motion(b)));
    let project = Project::whole();
    replay(&project, stretches.iter().enumerate().map(|(at, it)| format!("save {at}\n{}", it.join("\n")))).succeeds();

    let walked = |command: &String| match command.strip_prefix("run ") {
        Some(point) if point.starts_with(|it: char| it.is_ascii_digit()) => format!("walk {point}"),
        sentence => sentence.unwrap_or(command).to_owned(),
    };
    let runs = Vec::from_iter((0..stretches.len()).filter(|&at| stretches[at].iter().any(|it| it.starts_with("run "))));
    let can_be_walked = |&&at: &&usize| {
        let script = [format!("load {at}")]
            .into_iter()
            .chain(stretches[at].iter().map(walked))
            .chain(stretches[at + 1..].concat());
        replay(&project, script).status == Some(0)
    };
    // The stair's idea is the sail, which does his breathing for him.
    assert_eq!(
        Vec::from_iter(runs.iter().filter(can_be_walked).map(|&at| stretches[at - 1].join(" "))),
        ["go town-hall"]
    );
    assert!(runs.len() >= 9);
}

#[test]
fn without_a_load_s_own_curve_its_puzzle_cannot_be_solved() {
    for (prefix, puzzle) in [("Sail", "full-title"), ("Millstone", "voyage")] {
        let project = Project::whole();
        project.edit("levels/second-post/game.ron", &format!("curves: \"{prefix}\""), "curves: \"Stiff\"");
        let (story, tuning) = load(&project);
        let done = &story.puzzles[story.puzzles.id(puzzle).unwrap()].done;
        let mut space = Space::explore(&story, &tuning, story.begin().state.progress, Limits::certain()).unwrap();
        assert!(!(0..space.situation_count()).any(|at| space.any_state(at, |_, state| done.allows(state))), "{puzzle}");
    }
}

#[test]
fn check_names_the_puzzle_that_a_changed_curve_breaks() {
    for (entry, puzzle) in [
        (
            r#"<Curve Name="Bees: Max speed per stamina" Input="0 0.4 0.7 0.8 1" Output="10 12 18 25 30"/>"#,
            "Cross the swing bridge",
        ),
        (r#"<Curve Name="Words per breath" Input="0 1" Output="14 14"/>"#, "Get the hold opened"),
    ] {
        let project = Project::whole();
        project.insert("assets/curves/pepe.xml", "<Tuning>", entry);
        let (story, tuning) = load(&project);
        assert_says(Report::of_story(&story, &tuning).errors, &[puzzle]);
    }
}
