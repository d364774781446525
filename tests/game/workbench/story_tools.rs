//! F3.

use bevy::prelude::*;

use second_wind::game::story::EnableAutosave;
use second_wind::game::ui::MenuAction;
use second_wind::story::Verb;

use super::{assert_shows, opened};
use crate::harness::{Game, Project, assert_says};

#[test]
fn rooms_items_and_flags_are_a_click_away_and_the_autosave_is_spared() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F3);
    game.trigger(EnableAutosave(true));
    game.click_text("apple");
    game.click_text("bridge-down");
    game.click_text("shed");
    game.settle();
    assert_eq!((game.room(), game.has("apple"), game.is_set("bridge-down")), ("shed", true, true));
    game.click_text("apple");
    game.click_text("bridge-down");
    assert_eq!((game.has("apple"), game.is_set("bridge-down")), (false, false));
    game.trigger(MenuAction::ToTitle);
    game.frames(3);
    assert!(project.storage().saves().is_empty());
    assert!(!game.shows("F3 Story"));
}

#[test]
fn a_puzzle_can_be_solved_from_where_its_jump_leads() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F3);
    game.click_text("Hand it over");
    game.wait_for("the way there", |game| game.shows("At the start of"));
    game.settle();
    assert!(game.has("parcel") && game.is_set("race-won") && !game.is_set("delivered"));
    game.script("give parcel to gardener\nexpect flag delivered");
}

/// Stops the recording, and requires its replay to end just where play did.
fn assert_replays(project: &Project, game: &mut Game) -> String {
    game.key(KeyCode::F3);
    game.click_text("Stop recording");
    assert_shows(game, "recording-1.txt");
    let (script, hero) = (project.read("saves/recording-1.txt"), game.hero());
    let place = format!("room={} x={:.1} y={:.1}", game.room(), hero.position.x, hero.position.y);
    let printed = project.replay(&format!("{script}print\n")).succeeds();
    let stamina: f64 = printed.split("stamina=").nth(1).unwrap()[..5].parse().unwrap();
    assert!(printed.starts_with(&place) && (stamina - hero.stamina).abs() < 0.04, "{script}{printed}{hero:?}");
    script
}

#[test]
fn a_recorded_game_replays_to_the_same_place_and_stamina() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F3);
    game.click_text("Record a new game");
    game.key(KeyCode::F3);
    game.settle();
    game.act(Verb::TalkTo, "gardener");
    game.settle();
    game.click_text("1.  One.");
    game.settle();
    game.wheel(-9.0);
    let (_, bye) = game.texts().into_iter().find(|(text, _)| text.ends_with("Bye.")).unwrap();
    game.click(bye.center());
    game.settle();
    game.act(Verb::PickUp, "tree");
    game.settle();
    game.double_click((880.0, 500.0));
    game.seconds(0.7);
    game.double_click((40.0, 510.0));
    game.until("his arrival", |game| !game.hero().is_moving());
    let script = assert_replays(&project, &mut game);
    assert_says(
        script,
        &["talk to gardener\n", "say \"One.\"\n", "pick up tree\n", "run 880 500 for ", "expect room yard\n"],
    );
}

#[test]
fn a_recording_from_the_middle_loads_its_own_save() {
    let project = Project::small();
    let mut game = opened(&project, KeyCode::F3);
    game.click_text("shed");
    game.settle();
    game.click_text("Record from here");
    game.key(KeyCode::F3);
    game.settle();
    game.click((900.0, 500.0));
    game.settle();
    assert!(assert_replays(&project, &mut game).starts_with("load recording-1\n"));
}
