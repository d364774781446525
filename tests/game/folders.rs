//! Reloading outlasts whatever a designer, or git, does to the data folder.

use std::fs;

use second_wind::game::loading::LoadedTuning;
use second_wind::motion::GaitEntry;

use crate::harness::{Game, Project};

const PEPE: &str = "assets/curves/pepe.xml";

/// Twice, since the first change may be found in another way than those after it.
#[track_caller]
fn assert_edits_are_felt(project: &Project, game: &mut Game) {
    for kmh in [41.0, 42.0] {
        project.write(PEPE, format!("<Curve Name='Max speed per stamina' Input='0' Output='{kmh}'/>"));
        game.wait_for("the new speed", |game| game.max_speed(1.0) == kmh && game.problems().is_empty());
    }
}

#[test]
fn a_curve_file_may_be_renamed_or_deleted() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let drain = |game: &Game| game.resource::<LoadedTuning>().gait(None).at(GaitEntry::RunningDrain, 1.0);
    fs::rename(project.path("assets/curves/movement.xml"), project.path("assets/curves/walking.xml")).unwrap();
    project.edit("assets/curves/walking.xml", "running\" Value=\"0.15", "running\" Value=\"0.01");
    game.wait_for("the renamed file", |game| drain(game) == 0.01 && game.problems().is_empty());

    let text = project.read("assets/curves/walking.xml");
    fs::remove_file(project.path("assets/curves/walking.xml")).unwrap();
    game.wait_for("the complaint", |game| game.problems() == "assets/curves/walking.xml: the file is missing\n");
    project.write("assets/curves/third.xml", text.replace("0.01", "0.02"));
    game.wait_for("its successor", |game| drain(game) == 0.02 && game.problems().is_empty());

    project.write("assets/curves/broken.xml", "<Tuning>");
    game.wait_for("the broken file", |game| game.problems().contains("broken.xml"));
    fs::remove_file(project.path("assets/curves/broken.xml")).unwrap();
    game.wait_for("the banner to go", |game| game.problems().is_empty());
}

#[test]
fn any_folder_may_be_replaced() {
    for folder in ["", "assets", "assets/curves", "levels", "levels/yard"] {
        let (project, other, bin) = (Project::small(), Project::small(), tempfile::tempdir().unwrap());
        let mut game = Game::playing(&project);
        fs::rename(project.path(folder), bin.path().join("old")).unwrap();
        fs::rename(other.path(folder), project.path(folder)).unwrap();
        assert_edits_are_felt(&project, &mut game);
        for name in ["Lawn", "Meadow"] {
            let room = game.state().progress.place.room;
            project.edit("levels/yard/room.ron", &game.story().rooms[room].name, name);
            game.wait_for(name, |game| game.story().rooms[room].name == name && game.problems().is_empty());
        }
    }
}

#[test]
fn a_folder_may_be_gone_for_a_while() {
    for folder in ["assets", "levels"] {
        let (project, other) = (Project::small(), Project::small());
        let mut game = Game::playing(&project);
        game.script("pick up tree");
        fs::remove_dir_all(project.path(folder)).unwrap();
        game.wait_for("a complaint", |game| game.problems().contains("missing"));
        fs::rename(other.path(folder), project.path(folder)).unwrap();
        assert_edits_are_felt(&project, &mut game);
        assert!(game.has("apple"));
    }
}

#[test]
#[cfg(unix)]
fn a_file_or_folder_may_be_a_link() {
    for name in [PEPE, "assets/curves"] {
        let (project, elsewhere) = (Project::small(), Project::small());
        _ = fs::remove_file(project.path(name)).or_else(|_| fs::remove_dir_all(project.path(name)));
        std::os::unix::fs::symlink(elsewhere.path(name), project.path(name)).unwrap();
        assert_edits_are_felt(&elsewhere, &mut Game::playing(&project));
    }
}
