//! Follows the manual's tutorial, step by step and in the manual's own text, while the real game runs.

use std::fs;

use bevy::prelude::*;

use super::{catch_up, drag, type_in};
use crate::harness::{Game, Project, repository};

/// Where a reader sees each thing in its picture.
fn box_around(thing: &str) -> [(f32, f32); 2] {
    match thing {
        "ladder" => [(110.0, 30.0), (210.0, 415.0)],
        "jar" => [(795.0, 85.0), (875.0, 175.0)],
        "trapdoor" => [(980.0, 470.0), (1120.0, 510.0)],
        _ => panic!("the pictures have no {thing}"),
    }
}

/// Each bold word is a key, a thing to drag a box around and name, or else something to click.
fn follow_bold_words(game: &mut Game, project: &Project, prose: &str) {
    for &[before, word] in Vec::from_iter(prose.split("**")).as_chunks().0 {
        match word {
            "F2" => game.key(KeyCode::F2),
            "F3" => game.key(KeyCode::F3),
            _ if before.ends_with("around the ") => {
                drag(game, box_around(word)[0], box_around(word)[1]);
                type_in(game, word);
            }
            _ => game.click_text(word),
        }
        catch_up(game, project);
        game.settle();
    }
}

fn quoted(prose: &str) -> Vec<&str> {
    prose.split('`').skip(1).step_by(2).collect()
}

#[test]
fn the_tutorial_goes_from_a_painting_to_a_proved_puzzle_with_no_coordinate_typed() {
    let manual = fs::read_to_string(repository().join("docs/designer.md")).unwrap();
    let chapter = manual.split("\n## ").find(|chapter| chapter.starts_with("A game of your own")).unwrap();
    let project = Project::starter();
    let mut game = Game::playing(&project);
    for row in chapter.lines().filter(|line| line.contains("](tutorial/")) {
        let sample = row.split(['(', ')']).nth(1).unwrap();
        project.write(quoted(row)[0], fs::read(repository().join("docs").join(sample)).unwrap());
    }
    for [prose, block] in Vec::from_iter(chapter.split("```")).as_chunks().0 {
        follow_bold_words(&mut game, &project, prose);
        let (language, code) = block.split_once('\n').unwrap();
        assert!(!code.contains(|letter: char| letter.is_ascii_digit()), "{code}");
        match (language, &quoted(prose)[..]) {
            ("sh", _) => {}
            (_, [.., file, after]) if prose.contains(", after `") => {
                _ = project.insert(file, after, &format!("\n{code}"))
            }
            (_, [.., file]) => project.write(file, code),
            _ => panic!("no file is named for {code}"),
        }
    }
    catch_up(&mut game, &project);
    game.script(&project.read("cellar.txt"));
    assert!(game.has("jam"));
    let check = project.run(&["check"]);
    assert_eq!((check.status, check.err.as_str()), (Some(0), ""));
}
