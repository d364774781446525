//! The sheets, the settings, the credits, and what is heard.

use bevy::prelude::*;
use second_wind::game::audio::{Loop, OneShot};
use second_wind::game::schedule::{Menu, Screen};
use second_wind::game::story::Preferences;
use second_wind::game::world::InputMode;
use second_wind::storage::{Settings, TextSpeed};

use crate::harness::{Game, Project};

#[test]
fn a_slot_shows_the_place_and_the_time_played_and_loads() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("go shed\nwait 125");
    game.click_text("Menu");
    game.click_text("Save");
    game.click_text("slot 2");
    assert!(game.shows("Shed") && game.shows("slot 2, 2 min played"));
    game.key(KeyCode::Escape);
    game.script("go yard");
    game.key(KeyCode::Escape);
    game.click_text("Load");
    game.click_text("Shed");
    assert_eq!((game.room(), game.menu()), ("shed", Menu::Closed));
}

#[test]
fn play_stands_still_under_a_menu() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("pull flag\nrun 850 450 for 0.3");
    game.key(KeyCode::Escape);
    let paused = game.hero();
    game.seconds(5.0);
    assert_eq!((game.hero(), game.input_mode()), (paused, InputMode::Racing));
}

#[test]
fn settings_are_kept_and_a_line_can_wait_for_a_click() {
    let project = Project::small();
    let mut game = Game::at_title(&project);
    for text in ["Settings", "Wait for a click", "On"] {
        game.click_text(text);
    }
    let voices = game.texts().into_iter().find(|(text, _)| text == "Voices").unwrap().1;
    game.click((voices.min.x + 400.0, voices.center().y));
    ["Back", "New game"].into_iter().for_each(|text| game.click_text(text));
    let expected = Settings { text_speed: TextSpeed::WaitForClick, relaxed_timing: true, voice_volume: 3, ..default() };
    assert_eq!((&project.storage().settings().unwrap(), &game.resource::<Preferences>().0), (&expected, &expected));
    game.until("the opening", |game| game.shows("Here I am."));
    game.seconds(20.0);
    assert!(game.shows("Here I am."));
    game.click((600.0, 650.0));
    game.frames(2);
    assert_eq!(game.input_mode(), InputMode::Free);
}

#[test]
fn unreadable_settings_are_moved_aside_and_not_written_over() {
    let project = Project::small();
    project.write("saves/settings.ron", "(version: 9)");
    assert!(project.storage().settings().is_err());
    project.storage().save_settings(&Settings::default()).unwrap();
    assert_eq!(project.read("saves/settings.ron.unread-1"), "(version: 9)");
}

#[test]
fn hints_come_one_at_a_time() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.key(KeyCode::KeyH);
    game.wait_for("the hints", |game| game.shows("Wrap a present"));
    game.click_text("Wrap a present");
    assert!(game.shows("Fruit is nice.") && !game.shows("Paper wraps.") && !game.shows("Hand it over"));
    game.click_text("Tell me more…");
    game.click_text("Tell me the answer…");
    assert!(game.shows("Paper wraps.") && game.shows("with the letter."));
}

#[test]
fn the_log_and_the_to_do_list_have_their_keys() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("look at bell");
    for (key, text) in [(KeyCode::KeyL, "A bell."), (KeyCode::KeyT, "Wrap something.")] {
        game.key(key);
        game.frames(1);
        assert!(game.shows(text));
    }
}

#[test]
fn the_map_leads_to_places_seen_but_not_during_a_trial() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.key(KeyCode::KeyM);
    game.frames(1);
    assert!(game.shows("Yard") && !game.shows("Shed"));
    game.key(KeyCode::KeyM);
    for (script, room) in [("go shed", "yard"), ("go shed\nuse kettle", "shed")] {
        game.script(script);
        game.key(KeyCode::KeyM);
        game.click_text("Yard");
        game.settle();
        assert_eq!(game.room(), room);
    }
}

#[test]
fn the_ending_rolls_the_credits_and_leads_to_the_title() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script(&project.run(&["check", "--solution"]).succeeds());
    game.seconds(2.0);
    assert!(game.screen() == Screen::Credits && game.shows("Small"));
    game.click_text("To the title");
    assert_eq!(game.screen(), Screen::Title);
}

fn loudness(game: &mut Game, name: &str) -> f32 {
    game.app
        .world_mut()
        .query::<&Loop>()
        .iter(game.app.world())
        .filter(|sound| sound.path.contains(name))
        .map(|sound| sound.level)
        .sum()
}

#[test]
fn music_crossfades_breath_follows_stamina_and_feet_land_with_the_stride() {
    let project = Project::real();
    let mut game = Game::at_title(&project);
    game.seconds(2.5);
    let full = loudness(&mut game, "music/title");
    game.click_text("New game");
    game.seconds(0.5);
    assert!(["music/title", "music/dead-calm"].iter().all(|tune| (0.05..full).contains(&loudness(&mut game, tune))));
    game.until("a murmur", |game| loudness(game, "voices/pepe") > 0.0);
    game.key(KeyCode::Escape);
    assert_eq!((loudness(&mut game, "music/title"), loudness(&mut game, "breath")), (0.0, 0.0));

    let strides = game.hero().strides;
    game.click((300.0, 500.0));
    game.settle();
    let steps = game
        .app
        .world_mut()
        .query::<&OneShot>()
        .iter(game.app.world())
        .filter(|sound| sound.path.contains("steps/"))
        .count();
    assert!(steps > 4 && steps == (2.0 * (game.hero().strides - strides)) as usize);
    game.script("stamina 0");
    game.seconds(0.2);
    assert!(loudness(&mut game, "breath") > 0.5);
}

#[test]
fn a_long_list_of_hints_scrolls_to_its_end() {
    let project = Project::small();
    let puzzle = |number| {
        format!("\"p{number}\": (name: \"Riddle {number}.\", done: \"bridge-down\", hints: [\"A\", \"B\", \"C\"]),")
    };
    project.edit(
        "levels/puzzles.ron",
        "puzzles: {",
        &format!("puzzles: {{{}", (1..=20).map(puzzle).collect::<String>()),
    );
    let mut game = Game::playing(&project);
    game.key(KeyCode::KeyH);
    game.wait_for("the hints", |game| game.shows("Riddle 1."));
    assert!(!game.shows("Riddle 20."));
    game.wheel(-20.0);
    assert!(!game.shows("Riddle 1."));
    game.click_text("Riddle 20.");
    game.wait_for("its hint", |game| game.shows("Riddle 20."));
    game.wheel(-2.0);
    assert!(game.shows("Tell me more…"));
}

#[test]
fn a_button_of_the_panel_works_each_time_and_only_by_the_left_button() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for _ in 0..2 {
        game.click_with(MouseButton::Right, (60.0, 560.0));
        assert_eq!(game.menu(), Menu::Closed);
        game.point((60.0, 560.0));
        game.button(MouseButton::Left, bevy::input::ButtonState::Pressed);
        game.frames(4);
        game.button(MouseButton::Left, bevy::input::ButtonState::Released);
        assert_eq!(game.menu(), Menu::Pause);
        game.key(KeyCode::Escape);
        game.frames(2);
    }
}
