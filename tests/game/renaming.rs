//! No edit to the story loses a game.

use std::fs;
use std::sync::Arc;

use bevy::prelude::KeyCode;
use second_wind::game::loading::LoadedStories;
use second_wind::game::story::Autosave;
use second_wind::storage::Slot;

use crate::harness::{Game, Project, assert_says};

const STORY_FILES: [&str; 7] =
    ["game.ron", "items.ron", "puzzles.ron", "yard/room.ron", "yard/talk.ron", "yard/scenery.ron", "shed/room.ron"];

fn replace_everywhere(project: &Project, from: &str, to: &str) {
    for file in STORY_FILES.map(|file| format!("levels/{file}")) {
        project.write(&file, project.read(&file).replace(from, to));
    }
}

fn rename_shed(project: &Project) {
    replace_everywhere(project, "\"shed\"", "\"barn\"");
    fs::rename(project.path("levels/shed"), project.path("levels/barn")).unwrap();
    fs::rename(project.path("assets/art/rooms/shed.svg"), project.path("assets/art/rooms/barn.svg")).unwrap();
}

fn own_game_in_the_shed(project: &Project) -> Game {
    let mut game = Game::at_title(project);
    game.click_text("New game");
    game.until("the opening", |game| game.shows("Here I am."));
    game.script("pick up tree\npull lever\ngo shed\nwalk 900 500");
    game
}

fn autosaved(project: &Project, game: &mut Game) -> second_wind::story::StateRecord {
    game.frames(2);
    game.wait_for("the autosave", |game| !game.resource::<Autosave>().is_writing());
    project.storage().load(&Slot::auto(&Default::default())).unwrap().story
}

#[test]
fn the_room_that_he_is_in_may_be_renamed() {
    let project = Project::small();
    let mut game = own_game_in_the_shed(&project);
    rename_shed(&project);
    game.wait_for("the barn, and no banner", |game| game.room() == "barn" && game.problems().is_empty());
    assert!(game.has("apple") && game.is_set("bridge-down") && game.hero().position.x == 900.0);
    game.wait_for("the notice", |game| game.shows("\"shed\" is taken to be \"barn\""));
    game.script("go yard");
    let saved = autosaved(&project, &mut game);
    assert!(saved.room == "yard" && saved.flags.contains("bridge-down") && saved.flavour.visited.contains("barn"));
}

#[test]
fn a_file_that_is_saved_unchanged_does_not_stop_him() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let stories = game.resource::<LoadedStories>().clone();
    game.act(second_wind::story::Verb::Pull, "lever");
    game.frames(1);
    project.write("levels/items.ron", project.read("levels/items.ron"));
    game.wait_for("the reload", |game| !Arc::ptr_eq(game.resource::<LoadedStories>(), &stories));
    assert!(Arc::ptr_eq(&game.resource::<LoadedStories>()[0], &stories[0]));
    game.settle();
    assert!(game.is_set("bridge-down"));
}

#[test]
fn if_his_room_goes_he_keeps_his_progress_and_the_autosave_is_left_alone() {
    let project = Project::small();
    let mut game = own_game_in_the_shed(&project);
    let before = autosaved(&project, &mut game);
    project.edit("levels/shed/room.ron", "\"Shed\"", "\"Barn\"");
    ["room", "geometry"]
        .iter()
        .for_each(|file| _ = project.edit(&format!("levels/shed/{file}.ron"), "\"chest\": ", "\"box\": "));
    project.edit("levels/shed/room.ron", "open chest", "open box");
    rename_shed(&project);
    game.wait_for("the first room", |game| game.story().rooms.id("barn").is_some() && game.shows("has gone"));
    assert!(game.room() == "yard" && game.has("apple"));
    game.script("push lever\ngo barn");
    game.key(KeyCode::Escape);
    game.click_text("Quit");
    assert_eq!(autosaved(&project, &mut game), before);
}

#[test]
fn renamed_keeps_a_save_whole() {
    let project = Project::small();
    project.replay("pick up tree\npull lever\ngo shed\nsave old").succeeds();
    replace_everywhere(&project, "apple", "pear");
    replace_everywhere(&project, "bridge-down", "lowered");
    let unknown = project.replay("load old\nsave kept");
    assert_says(&unknown.err, &["warning: This game holds \"apple\", which the story lacks"]);
    unknown.succeeds();
    rename_shed(&project);
    assert_says(project.replay("load old").fails_with(1), &["\"shed\"", "`renamed`"]);

    let renamed = r#"renamed: {"apple": "quince", "quince": "pear", "bridge-down": "lowered", "shed": "barn"}, title:"#;
    project.edit("levels/game.ron", "title:", renamed);
    for slot in ["old", "kept"] {
        let run = project.replay(&format!(
            "load {slot}\nexpect room barn\nexpect has pear\nexpect flag lowered\ngo yard\ntravel barn"
        ));
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
    }
    let line = project.edit("levels/game.ron", "\"lowered\"", "\"lowerd\"");
    assert_says(
        project.check().errors,
        &[&format!("game.ron:{line}: \"lowerd\" is not an item"), "did you mean \"lowered\"?"],
    );
}

#[test]
fn a_solved_puzzle_is_saved_before_its_scene_is_over() {
    let project = Project::small();
    let mut game = own_game_in_the_shed(&project);
    game.script("go yard\npull bell for 2");
    assert!(autosaved(&project, &mut game).flags.contains("rung") && game.room() == "yard");
}

#[test]
fn temporary_files_that_a_kill_has_left_are_cleared_away_but_not_one_in_use() {
    let project = Project::small();
    let names = [".a1B2c3.tmp", ".second-wind-a1B2c3.tmp", ".second-wind-in-use.tmp", "notes.tmp"];
    names.iter().for_each(|name| project.write(&format!("saves/{name}"), "half"));
    let in_use = fs::File::open(project.path("saves/.second-wind-in-use.tmp")).unwrap();
    in_use.lock().unwrap();
    project.replay("print").succeeds();
    assert_eq!(names.map(|name| project.path("saves").join(name).exists()), [false, false, true, true]);
}
