//! F1.

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::math::dvec2;
use bevy::prelude::*;
use second_wind::game::schedule::Menu;
use second_wind::game::workbench::CurveEditor;

use super::{assert_shows, drag, opened, shortcut, strike, type_in};
use crate::harness::{Game, Project, assert_near};

const PEPE: &str = "assets/curves/pepe.xml";

fn place(game: &Game, stamina: f64, kmh: f64) -> Vec2 {
    game.resource::<CurveEditor>().plot.unwrap().place(dvec2(stamina, kmh))
}

fn move_point(game: &mut Game, from: (f64, f64), to: (f64, f64)) {
    drag(game, place(game, from.0, from.1), place(game, to.0, to.1));
}

#[test]
fn a_dragged_point_is_felt_in_mid_stride_and_saved_as_that_number_alone() {
    let project = Project::small();
    project.edit(PEPE, "<Tuning>\n", "<Tuning>\r\n  <!-- Mine. -->\r\n");
    let before = project.read(PEPE);
    let mut game = opened(&project, KeyCode::F1);
    game.double_click((30.0, 450.0));
    game.point(place(&game, 1.0, 30.0));
    game.button(MouseButton::Left, ButtonState::Pressed);
    game.point(place(&game, 1.0, 5.0));
    game.frames(2);
    let hero = game.hero();
    assert_eq!((game.max_speed(1.0), hero.route().last()), (5.0, Some(dvec2(30.0, 450.0))));
    assert!(hero.is_running() && hero.speed_kmh < 10.0);
    game.button(MouseButton::Left, ButtonState::Released);
    assert_eq!(project.read(PEPE), before);
    game.frames(2);
    assert_eq!(game.resource::<CurveEditor>().ghost().unwrap().get_result(1.0), 30.0);

    game.click_text("Save (Ctrl+S)");
    assert_eq!(project.read(PEPE), before.replace("25 30", "25 5"));
    shortcut(&mut game, KeyCode::KeyZ);
    shortcut(&mut game, KeyCode::KeyS);
    assert_eq!(project.read(PEPE), before);
}

#[test]
fn points_are_added_typed_and_removed_and_the_interpolation_is_chosen() {
    let project = Project::small();
    let before = project.read(PEPE);
    let mut game = opened(&project, KeyCode::F1);
    game.click(place(&game, 0.2, 21.5));
    game.click_text("21.5");
    type_in(&mut game, "11,25");
    game.click_with(MouseButton::Right, place(&game, 0.7, 18.0));
    game.click_text("smooth");
    shortcut(&mut game, KeyCode::KeyS);
    let after = before
        .replace("0 0.4 0.7", "0 0.2 0.4")
        .replace("10 12 18 25 30\"", "10 11.25 12 25 30\" Interpolation=\"smooth\"");
    assert_eq!(project.read(PEPE), after);
}

#[test]
fn a_point_stops_at_its_neighbour_and_a_speed_of_zero_is_not_taken() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    move_point(&mut game, (0.4, 12.0), (0.95, 12.0));
    assert_eq!(game.max_speed(0.69), 12.0);
    move_point(&mut game, (0.0, 10.0), (0.0, 0.0));
    assert_shows(&mut game, "must stay above zero");
    assert_eq!((game.max_speed(0.0), game.problems()), (5.0, String::new()));
}

#[test]
fn a_parameter_is_stepped_or_typed_and_its_trial_shows_the_new_margin() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    game.point((500.0, 650.0));
    while !game.shows("Seconds for the dash") {
        game.wheel(-3.0);
    }
    game.click_text("2.5");
    strike(&mut game, KeyCode::Escape, Key::Escape);
    assert_eq!(game.menu(), Menu::Closed);
    game.click_text("2.5");
    type_in(&mut game, "soon");
    assert_shows(&mut game, "\"soon\" is not a number");
    game.click_text("2.5");
    type_in(&mut game, "60");
    game.wait_for("the margin", |game| game.shows("+58."));
    let field = game.texts().into_iter().find(|(text, _)| text == "60").unwrap().1;
    game.click(field.center() + Vec2::X * 37.0);
    shortcut(&mut game, KeyCode::KeyS);
    assert!(project.read("assets/curves/small.xml").contains("dash\" Value=\"61\""));
}

#[test]
fn saving_never_overwrites_a_change_made_outside() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    move_point(&mut game, (1.0, 30.0), (1.0, 33.0));
    project.edit(PEPE, "<Tuning>", "<Tuning><Parameter Name=\"Acceleration\" Value=\"77\"/>");
    let theirs = project.read(PEPE);
    game.wait_for("both changes", |game| game.shows("77") && game.max_speed(1.0) == 33.0);
    shortcut(&mut game, KeyCode::KeyS);
    assert_eq!(project.read(PEPE), theirs.replace("25 30", "25 33"));

    move_point(&mut game, (0.0, 10.0), (0.0, 15.0));
    project.edit(PEPE, "25 33", "25 26");
    let theirs = project.read(PEPE);
    game.wait_for("their curve", |game| game.max_speed(1.0) == 26.0);
    assert_shows(&mut game, "the file's version stands");
    shortcut(&mut game, KeyCode::KeyZ);
    shortcut(&mut game, KeyCode::KeyS);
    assert_eq!(project.read(PEPE), theirs);

    move_point(&mut game, (0.0, 10.0), (0.0, 15.0));
    project.write(PEPE, "<Tuning> half typed");
    shortcut(&mut game, KeyCode::KeyS);
    assert_shows(&mut game, "changed outside");
    assert_eq!(project.read(PEPE), "<Tuning> half typed");
}

#[test]
fn stamina_stays_pinned_until_the_workbench_is_shut() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    game.click((1001.0, 687.0));
    game.double_click((30.0, 450.0));
    game.seconds(0.5);
    assert_eq!(game.hero().stamina, 0.5);
    assert_near(game.hero().speed_kmh, 14.0, 1e-6);
    assert_shows(&mut game, "now 14.00");
    assert_shows(&mut game, "speed 14.0 km/h");
    game.key(KeyCode::F1);
    game.frames(5);
    assert!(game.hero().stamina < 0.5);
}

#[test]
fn clicks_on_a_tool_do_not_reach_the_game() {
    let project = Project::small();
    for (tool, covered) in [(KeyCode::F1, (330.0, 25.0)), (KeyCode::F2, (700.0, 500.0)), (KeyCode::F3, (700.0, 15.0))] {
        let mut game = opened(&project, tool);
        game.click(covered);
        assert!(!game.hero().is_moving(), "{tool:?}");
        // The game's Log button lies under the bench.
        game.click((1220.0, 560.0));
        game.frames(2);
        assert_eq!(game.menu() == Menu::Closed, tool != KeyCode::F3);
        if tool != KeyCode::F3 {
            game.key(tool);
            game.seconds(0.5);
            game.click(covered);
            assert!(game.hero().is_moving(), "{tool:?}");
        }
    }
}

#[test]
fn figures_that_change_on_every_frame_can_be_seen() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    game.double_click((30.0, 450.0));
    for _ in 0..10 {
        game.frames(1);
        assert!(game.shows("now ") && game.shows("speed "));
    }
}

#[test]
fn what_is_undone_can_be_redone_until_the_next_change() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    move_point(&mut game, (1.0, 30.0), (1.0, 20.0));
    move_point(&mut game, (0.0, 10.0), (0.0, 5.0));
    let ends = |game: &Game| (game.max_speed(0.0), game.max_speed(1.0));
    [KeyCode::KeyZ; 2].into_iter().for_each(|key| shortcut(&mut game, key));
    super::shifted_shortcut(&mut game, KeyCode::KeyZ);
    assert_eq!(ends(&game), (10.0, 20.0));
    shortcut(&mut game, KeyCode::KeyY);
    assert_eq!(ends(&game), (5.0, 20.0));
    shortcut(&mut game, KeyCode::KeyZ);
    move_point(&mut game, (1.0, 20.0), (1.0, 15.0));
    shortcut(&mut game, KeyCode::KeyY);
    assert_eq!(ends(&game), (10.0, 15.0));
}

#[test]
fn one_key_plays_the_saved_curve_and_revert_can_be_undone() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    move_point(&mut game, (1.0, 30.0), (1.0, 20.0));
    move_point(&mut game, (1.0, 20.0), (1.0, 15.0));
    assert_shows(&mut game, "dashed: saved");
    game.key(KeyCode::KeyB);
    assert_shows(&mut game, "dashed: draft");
    move_point(&mut game, (0.0, 10.0), (0.0, 5.0));
    assert_eq!((game.max_speed(0.0), game.max_speed(1.0)), (10.0, 30.0));
    game.key(KeyCode::KeyB);
    assert_eq!(game.max_speed(1.0), 15.0);
    game.click_text("Revert");
    assert_eq!(game.max_speed(1.0), 30.0);
    shortcut(&mut game, KeyCode::KeyZ);
    assert_eq!(game.max_speed(1.0), 15.0);
}

#[test]
fn quitting_asks_before_it_drops_a_draft() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    move_point(&mut game, (1.0, 30.0), (1.0, 20.0));
    game.app.world_mut().write_message(bevy::window::WindowCloseRequested { window: Entity::PLACEHOLDER });
    assert_shows(&mut game, "Curves not saved");
    game.click_text("Back");
    game.key(KeyCode::Escape);
    game.click_text("Quit");
    assert!(game.menu() == Menu::ConfirmQuit && game.app.should_exit().is_none());
    let answer = game.texts().into_iter().find(|(text, _)| text == "Quit, and drop them").unwrap().1;
    game.point(answer.center());
    game.button(MouseButton::Left, ButtonState::Pressed);
    assert!(game.app.should_exit().is_some());
}

#[test]
fn a_trial_is_plotted_again_while_a_point_is_held() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    game.click_text("dash");
    let best = |game: &mut Game| {
        game.texts().into_iter().find_map(|(text, _)| text.strip_prefix("best plan ").map(String::from))
    };
    game.wait_for("the plots", |game| best(game).is_some());
    let before = best(&mut game);
    assert!(["metres", "lost at 2.5 s", "walking ", "running "].iter().all(|text| game.shows(text)));
    game.point(place(&game, 1.0, 30.0));
    game.button(MouseButton::Left, ButtonState::Pressed);
    game.point(place(&game, 1.0, 5.0));
    game.wait_for("a slower run", |game| best(game) > before);
}

#[test]
fn the_axis_grows_under_a_drag_and_the_wheel_zooms() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    let plot = |game: &Game| game.resource::<CurveEditor>().plot.unwrap();
    let (whole, from) = (plot(&game), place(&game, 1.0, 30.0));
    game.point(from);
    game.button(MouseButton::Left, ButtonState::Pressed);
    game.point((from.x + 60.0, 5.0));
    game.frames(2);
    assert!(
        game.max_speed(1.0) > 2.0 * whole.y.high
            && plot(&game).y.high >= game.max_speed(1.0)
            && plot(&game).x == whole.x
    );
    game.button(MouseButton::Left, ButtonState::Released);

    let about = place(&game, 0.4, 12.0);
    game.point(about);
    game.wheel(5.0);
    assert!(plot(&game).x.high - plot(&game).x.low < 0.3 && place(&game, 0.4, 12.0).distance(about) < 1.0);
    game.wheel(-9.0);
    assert_eq!(plot(&game).x, whole.x);
}

#[test]
fn a_parameter_is_found_by_search_and_becomes_a_curve_with_one_click() {
    let project = Project::small();
    let before = project.read("assets/curves/movement.xml");
    let mut game = opened(&project, KeyCode::F1);
    game.click((270.0, 579.0));
    type_in(&mut game, "RUNNING lost");
    assert!(game.shows("Stamina lost per second running") && !game.shows("Acceleration"));
    game.click_text("curve");
    shortcut(&mut game, KeyCode::KeyS);
    let after = project.read("assets/curves/movement.xml");
    assert!(after.contains("<Curve Name=\"Stamina lost per second running\" Input=\"0 1\""), "{after}");
    assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn a_banner_never_covers_the_plot() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F1);
    project.write("assets/curves/broken.xml", "<Tuning> half typed");
    game.wait_for("the banner", |game| game.shows("broken.xml"));
    let banner = game.texts().into_iter().find(|(text, _)| text.contains("broken.xml")).unwrap().1;
    assert!(banner.min.y > place(&game, 0.0, 0.0).y + 50.0);
}
