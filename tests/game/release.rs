//! What was made with the first release goes on working. `tests/fixtures/release-0.1.0` is never edited.

use std::fs;

use second_wind::game::audio::LoopingSound;
use second_wind::game::loading::LoadedTuning;

use crate::harness::{Game, Project, repository};

fn released(name: &str) -> String {
    fs::read_to_string(repository().join("tests/fixtures/release-0.1.0").join(name)).unwrap()
}

#[test]
fn its_data_passes_the_check() {
    let run = Project::first_release().run(&["check"]);
    assert!(run.succeeds().contains("proved"));
}

#[test]
fn its_solution_on_its_data_prints_the_same_after_every_step() {
    let (solution, trace) = (released("solution.txt"), released("trace.txt"));
    let steps: Vec<&str> = solution.lines().filter(|line| !line.starts_with('#')).collect();
    let printed = Project::first_release()
        .replay(&steps.iter().map(|step| format!("{step}\nprint\n")).collect::<String>())
        .succeeds();
    assert_eq!((printed.lines().count(), trace.lines().count()), (steps.len(), steps.len()));
    for ((now, then), step) in printed.lines().zip(trace.lines()).zip(steps) {
        assert_eq!(now, then, "after {step}");
    }
}

#[test]
fn its_solution_wins_the_story_as_it_is_now() {
    let solution = released("solution.txt");
    assert!(solution.ends_with("expect ended\n"));
    Project::real().replay(&solution).succeeds();
}

#[test]
fn what_its_data_lacks_comes_from_the_built_in_copy_but_a_level_never_does() {
    let project = Project::first_release();
    assert!(!project.path("assets/art/ui").exists() && !project.path("assets/sound/breath.ogg").exists());
    let mut game = Game::playing(&project);
    game.script("stamina 0");
    game.wait_for("his breath", |game| !game.resource::<bevy::asset::Assets<LoopingSound>>().is_empty());
    assert_eq!((game.resource::<LoadedTuning>().trials.stamina_after_loss, game.problems()), (1.0, String::new()));

    project.edit(
        "assets/curves/trials.xml",
        "</Tuning>",
        "<Parameter Name='Stamina after a lost race' Value='0.5'/></Tuning>",
    );
    game.wait_for("the folder's own entry", |game| game.resource::<LoadedTuning>().trials.stamina_after_loss == 0.5);
    fs::remove_file(project.path("levels/quay/geometry.ron")).unwrap();
    game.wait_for("the complaint", |game| game.problems().contains("levels/quay/geometry.ron: the file is missing"));
}
