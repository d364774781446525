//! Independent things add to the cost of a proof, and do not multiply it. The benchmarks give the times.

use bevy::prelude::KeyCode;
use second_wind::check::{Limits, Space, open_puzzles, puzzle_start};

use crate::harness::grown::Grower;
use crate::harness::{Game, Project, assert_says};

fn with_sixty_more_things() -> Project {
    let project = Project::real();
    Grower::new(project.root()).pick_ups(30).side_puzzles(30);
    project
}

fn nodes_to_explore(project: &Project) -> usize {
    let (story, tuning) = project.load();
    Space::explore(&story, &tuning, story.begin().state.progress, Limits::default()).unwrap().sets.node_count()
}

#[test]
fn sixty_more_things_are_proved_and_left_out_of_the_solution() {
    let project = with_sixty_more_things();
    let run = project.run(&["check", "--solution"]);
    assert_eq!(run.err, "");
    let solution = run.succeeds();
    assert!(!solution.contains("whelk") && !solution.contains("tool"), "{solution}");
    project.replay(&solution).succeeds();
    assert!(nodes_to_explore(&project) < 10 * nodes_to_explore(&Project::real()));
}

#[test]
fn a_dead_end_among_them_is_found_with_its_script() {
    let project = with_sixty_more_things();
    let trap = r#"(on: "use whelk-7 with fountain", when: "side-3 and has coin", then: [Lose("coin"), Set("sunk")])"#;
    Grower::new(project.root()).rule("plaza", trap);
    let run = project.run(&["check"]);
    project.replay(&format!("{}expect flag sunk", run.out)).succeeds();
    assert_says(run.fails_with(1), &["levels/plaza/room.ron:", "a dead end: \"use whelk-7 with fountain\""]);
}

#[test]
fn ten_chains_that_the_ending_requires_are_proved_and_played() {
    let project = Project::real();
    Grower::new(project.root()).required_chains(10);
    let solution = project.run(&["check", "--solution"]).succeeds();
    assert_eq!(solution.lines().filter(|line| line.contains(" bar-")).count(), 10);
    project.replay(&solution).succeeds();
}

#[test]
fn hints_and_jumps_are_whole_among_sixty_more_things() {
    let names = |project: &Project| {
        let (story, tuning) = project.load();
        let open = open_puzzles(&story, &tuning, &story.begin().state.progress).unwrap();
        Vec::from_iter(open.into_iter().map(|id| story.puzzles.name(id).to_owned()))
    };
    let project = with_sixty_more_things();
    let (usual, grown) = (names(&Project::real()), names(&project));
    assert!(usual.iter().all(|name| grown.contains(name)) && grown.len() == usual.len() + 30, "{grown:?}");

    let (story, tuning) = project.load();
    let last = story.puzzles.ids().last().unwrap();
    let start = puzzle_start(&story, &tuning, last).unwrap();
    assert!(open_puzzles(&story, &tuning, &start.progress).unwrap().contains(&last));
}

#[test]
fn the_hints_page_opens_at_once_and_fills_when_the_search_is_over() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.key(KeyCode::KeyH);
    assert!(game.shows("Let me think…") || game.shows("Wrap a present"));
    game.wait_for("the hints", |game| game.shows("Wrap a present") && !game.shows("Let me think…"));
}

/// Each would double the work of a search that looked at one fact at a time.
#[test]
fn long_lists_of_rules_replies_and_remarks_on_independent_things_are_no_trouble() {
    let project = with_sixty_more_things();
    let each = |entry: &dyn Fn(String) -> String| {
        String::from_iter((0..30).map(|n| entry(format!("has whelk-{n} and not side-{n}")) + "\n"))
    };
    let remarks = each(&|when| format!(r#"If("{when}", [Say("pepe", "Hm.")], []),"#));
    let rules = each(&|when| format!(r#"(on: "pull fountain", when: "{when}", then: [Say("pepe", "No.")]),"#));
    let last = format!(r#"{rules} (on: "pull fountain", then: [{remarks} Set("pulled")])"#);
    Grower::new(project.root()).rule("plaza", &last);
    let replies = each(&|when| format!(r#"(say: "So.", when: "{when}", then: []),"#));
    project.edit("levels/cafe/talk.ron", "\"nico\": [", &format!("\"nico\": [{replies}"));
    let report = project.check();
    assert_eq!(report.errors.to_string(), "");
    assert_eq!(report.warnings.iter().filter(|it| it.cause.contains("\"Hm.\" can never")).count(), 30);
}

#[test]
fn thousands_of_flags_do_not_overflow_the_stack() {
    let project = Project::small();
    let unused = String::from_iter((0..9000).map(|n| format!(r#"If("in shed", [Set("flag-{n}")], []),"#)));
    project.edit("levels/game.ron", "opening: [", &format!("opening: [{unused}"));
    assert_says(project.run(&["check"]).succeeds(), &["proved"]);
}
