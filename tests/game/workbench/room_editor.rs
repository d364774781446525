//! F2, where it makes and names things, across a room's files.

use bevy::prelude::*;
use second_wind::story::Depth;

use super::{assert_shows, catch_up, drag, opened, shortcut, type_in};
use crate::harness::pictures::{CLEAR, png};
use crate::harness::{Game, Project, assert_says};

const FILES: [&str; 6] = ["yard/geometry", "yard/room", "yard/scenery", "shed/room", "puzzles", "game"];

fn texts(project: &Project) -> [String; 6] {
    FILES.map(|name| project.read(&format!("levels/{name}.ron")))
}

/// Undoes so many steps back to `before`, and redoes them all.
#[track_caller]
fn assert_reversible(game: &mut Game, project: &Project, steps: usize, before: &[String; 6]) {
    let after = texts(project);
    (0..steps).for_each(|_| shortcut(game, KeyCode::KeyZ));
    assert_eq!(texts(project), *before);
    (0..steps).for_each(|_| shortcut(game, KeyCode::KeyY));
    assert_eq!(texts(project), after);
}

#[test]
fn each_kind_of_shape_is_made_named_and_deleted_leaving_the_files_as_they_were() {
    for (button, geometry, room) in [
        (
            "New hotspot",
            "\"old-pump\": (shape: [(560, 320), (640, 320), (640, 380), (560, 380)], stand: (600, 396)",
            "\"old-pump\": (name: \"Old pump\", look:",
        ),
        ("New area", "\"old-pump\": [[(560, 320), ", "\"old-pump\": \"in yard\""),
        ("New slope", "\"old-pump\": (shape: [(560, 320), (640, 320), (640, 380), (560, 380)], uphill: Right", ""),
        ("New spot", "\"old-pump\": (at: (560, 320)", ""),
    ] {
        let project = Project::small();
        project.insert("levels/yard/room.ron", "things: {", " // Mine.");
        let (mut game, before) = (opened(&project, KeyCode::F2), texts(&project));
        game.click_text(button);
        drag(&mut game, (560.0, 320.0), (640.0, 380.0));
        type_in(&mut game, "Old pump");
        let after = texts(&project);
        assert_says(&after[0], &[geometry]);
        assert_says(&after[1], &[room, "// Mine."]);
        catch_up(&mut game, &project);

        game.click_text("Delete");
        let without_brackets = |texts: &[String; 6]| texts.concat().replace("    slopes: {\n    },\n", "");
        assert_eq!(without_brackets(&texts(&project)), without_brackets(&before), "{button}");
        assert_reversible(&mut game, &project, 3, &before);
    }
}

#[test]
fn a_renamed_hotspot_is_followed_by_every_file_and_one_in_use_is_not_deleted() {
    let project = Project::small();
    let (mut game, before) = (opened(&project, KeyCode::F2), texts(&project));
    game.click_text("Hotspots");
    for (at, old, new) in [((160.0, 200.0), "door", "hatch"), ((290.0, 130.0), "tree", "oak")] {
        game.click(at);
        game.frames(2);
        game.click((700.0, 602.0));
        assert_shows(&mut game, &format!("hotspot {old}"));
        type_in(&mut game, new);
        catch_up(&mut game, &project);
    }
    assert_says(
        project.read("levels/shed/room.ron"),
        &["\"door\": (name: \"way out\"", "(to: \"yard\", at: \"hatch\")"],
    );
    assert_says(project.played_solution(), &["pick up oak"]);

    let renamed = texts(&project);
    game.click_text("Delete");
    assert_shows(&mut game, "this would break");
    assert_eq!(texts(&project), renamed);
    assert_reversible(&mut game, &project, 2, &before);
}

#[test]
fn a_hotspot_becomes_an_exit_and_a_plain_thing_again() {
    let project = Project::small();
    let (mut game, before) = (opened(&project, KeyCode::F2), texts(&project));
    game.click_text("Hotspots");
    game.click((290.0, 130.0));
    for (choice, exit) in [("shed", "(to: \"shed\", at: \"door\")"), ("anvil", "(to: \"shed\", at: \"anvil\")")] {
        game.click_text(choice);
        assert_says(
            project.read("levels/yard/room.ron").lines().find(|it| it.contains("\"tree\": ")).unwrap(),
            &[exit],
        );
        catch_up(&mut game, &project);
    }
    game.click_text("nowhere");
    assert_eq!(texts(&project), before);
}

#[test]
fn the_depth_scale_the_width_and_a_baseline_are_dragged() {
    let project = Project::small();
    let (mut game, before) = (opened(&project, KeyCode::F2), texts(&project));
    game.click_text("Picture");
    for (from, to, old, new) in [
        ((1160.0, 300.0), (1160.0, 280.0), "(300, 0.6)", "(280, 0.6)"),
        ((1070.0, 230.0), (1070.0, 196.0), "(400, 1.0)", "(400, 1.2)"),
        ((300.0, 34.0), (330.0, 34.0), "width: 2000", "width: 2200"),
        ((640.0, 440.0), (640.0, 470.0), "Floor(440)", "Floor(470)"),
    ] {
        let earlier = texts(&project).concat();
        drag(&mut game, from, to);
        assert_eq!(texts(&project).concat(), earlier.replace(old, new));
        assert_ne!(texts(&project).concat(), earlier);
    }
    assert_reversible(&mut game, &project, 4, &before);
}

#[test]
fn a_picture_becomes_a_room_with_a_walk_behind_and_undo_takes_both_away() {
    let project = Project::small();
    project.write("assets/art/rooms/loft.png", png(160, 54, |_, _| [9, 9, 9, 255]));
    project
        .write("assets/art/rooms/loft/beam.png", png(160, 54, |x, y| if x == 80 && y < 46 { [99; 4] } else { CLEAR }));
    project.write("assets/art/rooms/square.png", png(54, 54, |_, _| CLEAR));
    let mut game = opened(&project, KeyCode::F2);
    game.click_text("Picture");
    game.click_text("square.png");
    assert_shows(&mut game, "crop or extend this picture to 54 by 23");
    game.click_text("loft.png");
    catch_up(&mut game, &project);
    game.settle();
    game.click_text("beam");
    let story = project.load().0;
    let loft = &story.rooms[story.rooms.id("loft").unwrap()];
    assert_eq!((game.room(), loft.width), ("loft", 1600.0));
    assert!(matches!(loft.scenery.parts[0].depth, Depth::Floor(460.0..480.0)), "{:?}", loft.scenery.parts);

    [KeyCode::KeyZ; 2].into_iter().for_each(|key| shortcut(&mut game, key));
    assert!(!project.path("levels/loft").exists());
    game.wait_for("the room to go", |game| game.room() == "yard");
}
