//! `second-wind new`, and handing the game over.

use std::fs;
use std::process::{Command, Stdio};

use bevy::prelude::*;
use second_wind::storage::{Slot, Storage};

use crate::harness::{Game, Project, Run, assert_says, binary};

#[test]
fn a_new_game_is_proved_without_a_warning_and_its_race_must_be_run() {
    let project = Project::starter();
    let check = project.run(&["check"]);
    assert_eq!((check.status, check.err.as_str()), (Some(0), ""));
    let solution = project.played_solution();
    assert_says(project.replay(&solution.replace("run ", "walk ")).fails_with(1), &["to have ended"]);
}

#[test]
fn new_takes_any_name_as_text_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| Run::of(binary(arguments).current_dir(folder.path()), "");
    let name = if cfg!(windows) { "wren's (year)" } else { "wren's \"year\" \\ GAME-ID" };
    assert_says(run(&["new", name]).succeeds(), &["Wren's", "--data"]);
    run(&["--data", name, "check"]).succeeds();

    fs::create_dir_all(folder.path().join("mine/levels")).unwrap();
    fs::write(folder.path().join("mine/levels/items.ron"), "mine").unwrap();
    assert_says(run(&["new", "mine"]).fails_with(1), &["items.ron", "nothing was written"]);
    assert_eq!(fs::read_to_string(folder.path().join("mine/levels/items.ron")).unwrap(), "mine");
    assert!(!folder.path().join("mine/assets").exists());
}

#[test]
fn its_title_names_the_window_and_the_title_screen() {
    let project = Project::starter();
    project.edit("levels/game.ron", &project.load().0.title, "Moonfall");
    let mut game = Game::at_title(&project);
    assert!(game.shows("Moonfall"));
    assert_eq!(game.all::<&Window, _>(|window| window.title.clone()), ["Moonfall"]);
}

#[test]
#[cfg(target_os = "linux")]
fn each_id_has_its_own_saves_and_a_game_with_none_keeps_the_old_folder() {
    let home = tempfile::tempdir().unwrap();
    for project in [Project::starter(), Project::starter(), Project::small()] {
        let storage = Storage::under(&home.path().join("second-wind")).for_game(project.load().0.setup.id.as_deref());
        assert!(storage.saves().is_empty());
        let mut replay = binary(&["replay", "-", "--headless", "--data", project.root().to_str().unwrap()]);
        Run::of(replay.env("XDG_DATA_HOME", home.path()), "save one").succeeds();
        storage.load(&Slot::named("one")).unwrap();
    }
    assert!(home.path().join("second-wind/one.save.ron").is_file());
}

#[test]
fn the_workbench_can_be_turned_off() {
    for (setting, opens) in [("// workbench: false", true), ("workbench: false", false)] {
        let project = Project::starter();
        project.edit("levels/game.ron", "// workbench: false", setting);
        let mut game = Game::playing(&project);
        for key in [KeyCode::F1, KeyCode::F2, KeyCode::F3] {
            game.key(key);
            game.frames(2);
            assert_eq!(game.shows("F1 Curves"), opens);
        }
    }
}

#[test]
fn the_binary_plays_the_game_that_is_in_its_folder_or_beside_it() {
    // On the binary's own disk, so that a link can stand for a copy.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (game, elsewhere) = (folder.path().join("moonfall"), tempfile::tempdir().unwrap());
    Run::of(&mut binary(&["new", game.to_str().unwrap()]), "").succeeds();
    for home in [folder.path(), &game] {
        let copy = home.join("play.exe");
        fs::hard_link(env!("CARGO_BIN_EXE_second-wind"), &copy).unwrap();
        let mut command = Command::new(copy);
        command.args(["replay", "-", "--headless", "--saves", "."]).current_dir(elsewhere.path());
        assert_says(Run::of(command.stdin(Stdio::piped()).stdout(Stdio::piped()), "print").succeeds(), &["room=yard"]);
    }
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let project = Project::small();
    project.edit("assets/curves/pepe.xml", "<Curve ", "<Curve xmlns='urn:curves' xmlns:x='urn:x' ");
    project.edit("levels/shed/room.ron", "An anvil.", "An anvil.\nA heavy one.");
    project.write("levels/shed/room.ron", project.read("levels/shed/room.ron").replace('\n', "\r\n"));
    project.run(&["check"]).succeeds();
    assert!(project.load().0.lines.values().any(|line| line.text == "An anvil.\nA heavy one."));
    for (from, to) in
        [("name: \"Shed", "name:\u{a0}\"Shed"), ("    map:", "  \u{a0} map:"), ("(500, 300)", "(500,\u{a0}300)")]
    {
        let line = project.edit("levels/shed/room.ron", from, to);
        assert_says(project.check().errors.report(), &[&format!("shed/room.ron:{line}"), "no-break"]);
        project.edit("levels/shed/room.ron", to, from);
    }
}

#[test]
fn a_room_that_cannot_be_read_is_the_only_fault_reported() {
    let project = Project::starter();
    project.write("levels/yard/room.ron", project.read("levels/yard/room.ron").replacen("name:", "name", 1));
    let errors = project.check().errors;
    assert!(errors.iter().all(|error| &*error.location.file == "levels/yard/room.ron") && !errors.is_empty());
}
