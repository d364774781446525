//! F2.

use bevy::input::keyboard::Key;
use bevy::math::dvec2;
use bevy::prelude::*;

use super::{assert_shows, drag, enter, opened, shortcut, strike};
use crate::harness::{Game, Project};

const YARD: &str = "levels/yard/geometry.ron";
const FIRST: &str = "[(20, 300), (900, 300), (900, 530), (20, 530)]";

fn wait_for_floor(game: &mut Game, (x, y): (f64, f64), is_there: bool) {
    game.wait_for("the new floor", |game| {
        game.story().walkable_area(&game.state().progress).floor.contains(dvec2(x, y)) == is_there
    });
}

#[test]
fn a_dragged_corner_snaps_is_saved_as_one_line_and_can_be_undone() {
    let project = Project::small();
    let before = project.read(YARD);
    let mut game = opened(&project, KeyCode::F2);
    drag(&mut game, (902.0, 301.0), (1096.0, 304.0));
    assert_eq!(project.read(YARD), before.replace("(900, 300)", "(1100, 300)"));
    wait_for_floor(&mut game, (1000.0, 310.0), true);
    shortcut(&mut game, KeyCode::KeyZ);
    assert_eq!(project.read(YARD), before);
    wait_for_floor(&mut game, (1000.0, 310.0), false);
}

#[test]
fn a_dent_splits_the_polygon_and_a_crossing_is_refused() {
    let project = Project::small();
    let before = project.read(YARD);
    let mut game = opened(&project, KeyCode::F2);
    drag(&mut game, (20.0, 300.0), (1000.0, 380.0));
    assert_shows(&mut game, "crosses itself");
    assert_eq!(project.read(YARD), before);
    drag(&mut game, (400.0, 300.0), (400.0, 380.0));
    wait_for_floor(&mut game, (400.0, 350.0), false);
    assert!(project.read(YARD).lines().count() > before.lines().count());
    assert!(
        game.story()
            .walkable_area(&game.state().progress)
            .floor
            .path(dvec2(30.0, 310.0), dvec2(890.0, 310.0))
            .is_some()
    );
}

#[test]
fn drawn_floor_that_is_cut_off_is_shown_until_it_is_deleted() {
    let project = Project::small();
    let before = project.read(YARD);
    let mut game = opened(&project, KeyCode::F2);
    assert!(!game.shows("cut off"));
    game.click_text("New floor");
    for corner in
        [(100.0, 50.0), (200.0, 50.0), (200.0, 100.0), (400.0, 100.0), (400.0, 150.0), (100.0, 150.0), (102.0, 51.0)]
    {
        game.click(corner);
    }
    assert_shows(&mut game, "Polygons cut off: 2");
    game.click_text("Floor");
    for inside in [(180.0, 70.0), (350.0, 125.0)] {
        game.click(inside);
        strike(&mut game, KeyCode::Delete, Key::Delete);
    }
    assert_eq!(project.read(YARD), before);
}

#[test]
fn a_polygon_can_be_drawn_into_an_area() {
    let project = Project::small();
    let before = project.read(YARD);
    let mut game = opened(&project, KeyCode::F2);
    game.click_text("New floor");
    game.click_text("Draw into: walk");
    [(903.0, 350.0), (1097.0, 350.0), (1000.0, 380.0)].into_iter().for_each(|corner| game.click(corner));
    enter(&mut game);
    assert_eq!(
        project.read(YARD),
        before.replace("(900, 470)]", "(900, 470)], [(900, 350), (1100, 350), (1000, 380)]")
    );
}

#[test]
fn split_halves_share_their_corners_and_the_hero_steps_off_a_deleted_one() {
    let project = Project::small();
    let before = project.read(YARD);
    let mut game = opened(&project, KeyCode::F2);
    game.click_text("Split");
    drag(&mut game, (10.0, 440.0), (950.0, 440.0));
    let halves =
        "[(900, 440), (900, 530), (20, 530), (20, 440)],\n        [(20, 300), (900, 300), (900, 440), (20, 440)]";
    assert_eq!(project.read(YARD), before.replace(FIRST, halves));
    game.click_text("Floor");
    drag(&mut game, (20.0, 440.0), (5.0, 440.0));
    assert_eq!(project.read(YARD).matches("(5, 440)").count(), 2);
    game.click((700.0, 500.0));
    game.click_text("Delete");
    wait_for_floor(&mut game, (500.0, 450.0), false);
    assert!(game.hero().position.distance(dvec2(500.0, 440.0)) < 1e-6);
}

#[test]
fn hotspots_and_standing_points_move_in_a_scrolled_room() {
    let project = Project::small();
    let before = project.read(YARD);
    let mut game = opened(&project, KeyCode::F2);
    game.click_text("Hotspots");
    game.click((583.0, 680.0));
    game.frames(2);
    assert_eq!(game.in_room(1200.0, 0.0).x, 480.0);
    drag(&mut game, (480.0, 200.0), (490.0, 180.0));
    drag(&mut game, (450.0, 130.0), (440.0, 120.0));
    drag(&mut game, (480.0, 420.0), (500.0, 430.0));
    game.click_with(MouseButton::Right, (500.0, 430.0));
    let old = "[(1160, 150), (1240, 150), (1240, 290), (1160, 290)], stand: (1200, 420), face: Up";
    let new = "[(1160, 120), (1250, 130), (1250, 270), (1170, 270)], stand: (1220, 430), face: Right";
    assert_eq!(project.read(YARD), before.replace(old, new));
}

#[test]
fn a_change_made_outside_is_shown_and_is_never_undone() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F2);
    drag(&mut game, (20.0, 300.0), (10.0, 280.0));
    project.edit(YARD, "(300, 0.6)", "(300, 0.55)");
    let theirs = project.read(YARD);
    shortcut(&mut game, KeyCode::KeyZ);
    game.wait_for("their scale", |game| game.shows("size 0.55"));
    shortcut(&mut game, KeyCode::KeyZ);
    assert_eq!(project.read(YARD), theirs);

    project.write(YARD, "(width:");
    game.wait_for("the editor to notice", |game| game.shows("cannot be read"));
    drag(&mut game, (10.0, 280.0), (40.0, 280.0));
    assert_eq!(project.read(YARD), "(width:");
}

#[test]
fn what_is_undone_can_be_redone() {
    let project = Project::small();
    let text = || project.read("levels/yard/geometry.ron");
    let (mut game, before) = (opened(&project, KeyCode::F2), text());
    drag(&mut game, (20.0, 300.0), (60.0, 340.0));
    let after = text();
    assert_ne!(after, before);
    shortcut(&mut game, KeyCode::KeyZ);
    assert_eq!(text(), before);
    super::shifted_shortcut(&mut game, KeyCode::KeyZ);
    shortcut(&mut game, KeyCode::KeyY);
    assert_eq!(text(), after);
    shortcut(&mut game, KeyCode::KeyZ);
    assert_eq!(text(), before);
}
