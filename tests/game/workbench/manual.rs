//! Follows the manual's new room, step by step and in the manual's own text, while the real game runs.

use std::fs;

use bevy::prelude::*;

use super::enter;
use crate::harness::{Game, Project, repository};

fn draw_floor(game: &mut Game, corners: &str) {
    game.wait_for("the new room", |game| game.story().rooms.id("cellar").is_some());
    game.key(KeyCode::F3);
    game.click_text("cellar");
    game.settle();
    game.wait_for("the complaint", |game| game.problems().contains("old-crate"));
    game.key(KeyCode::F2);
    game.click_text("Draw");
    let numbers: Vec<f32> = corners.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
    numbers.chunks(2).for_each(|corner| game.click((corner[0], corner[1])));
    enter(game);
    game.key(KeyCode::F2);
    game.wait_for("the floor", |game| game.story().walkable_area(&game.state().progress).floor.polygons().len() == 3);
    game.script("go post-office");
}

#[test]
fn the_manual_s_new_room_is_picked_up_played_and_proved() {
    let manual = fs::read_to_string(repository().join("docs/designer.md")).unwrap();
    let chapter = manual.split("\n## ").find(|chapter| chapter.starts_with("A new room")).unwrap();
    let project = Project::real();
    let mut game = Game::playing(&project);
    for [prose, block] in chapter.split("```").collect::<Vec<_>>().as_chunks().0 {
        let (language, code) = block.split_once('\n').unwrap();
        let quoted: Vec<&str> = prose.split('`').skip(1).step_by(2).collect();
        match (language, &quoted[..]) {
            ("sh", _) => {}
            ("corners", _) => draw_floor(&mut game, code),
            (_, [.., file, line]) if prose.contains("add this under") => {
                project.edit(file, &format!("{line}\n"), &format!("{line}\n{code}"));
            }
            (_, [.., file]) => project.write(file, code),
            _ => panic!("no file is named for {code}"),
        }
        game.frames(2);
    }
    game.script(&project.read("cellar.txt"));
    assert!(game.is_set("crate-opened"));
    project.replay(&project.read("cellar.txt")).succeeds();
    project.run(&["check"]).succeeds();
}
