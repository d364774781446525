//! The keyboard alone, and a gamepad alone.

mod player;

use bevy::prelude::*;
use player::{Player, plug};
use second_wind::game::input::{Device, InputAction, Step};
use second_wind::game::schedule::{Menu, Screen};
use second_wind::game::story::Preferences;
use second_wind::motion::Direction;
use second_wind::replay::Command;

use crate::harness::{Game, Project, Run, assert_near, assert_says};
use crate::second_post::{SOLUTION, STORY};

/// From the title to the credits, with no pointer at all.
fn win(title: &str, has_gamepad: bool) {
    let (project, is_first) = (Project::whole(), title == "Second Wind");
    let first = || {
        project
            .run(&["check", "--solution"])
            .succeeds()
            .lines()
            .filter(|it| !it.starts_with('#'))
            .map(String::from)
            .collect()
    };
    let (solution, story): (Vec<String>, &[&str]) = if is_first { (first(), &[]) } else { (SOLUTION.clone(), &STORY) };
    let mut replay = project.command(&[&["replay", "-", "--headless"], story].concat());
    let trace = Run::of(&mut replay, &(solution.join("\nprint\n") + "\nprint")).succeeds();

    let mut player = Player::new(Game::at_title(&project), has_gamepad);
    // Small rooms are quicker to draw.
    player.game.resize(640, 360, 1.0);
    player.choose("New game");
    player.choose(title);
    player.game.wait_for("the story", |game| game.screen() == Screen::Playing);
    player.skip_scenes();
    for (line, printed) in solution.iter().zip(trace.lines()) {
        println!("{line} with stamina {:.3}, for {printed}", player.game.hero().stamina);
        player.follow(
            &Command::parse(line).unwrap().unwrap(),
            printed.split("stamina=").nth(1).unwrap()[..5].parse().unwrap(),
        );
    }
    player.wait(0.4);
    player.choose("To the title");
    assert!(player.game.screen() == Screen::Title && player.game.resource::<Device>() != &Device::Pointer);
}

#[test]
fn the_first_story_is_won_by_keys() {
    win("Second Wind", false);
}

#[test]
fn the_first_story_is_won_by_a_gamepad() {
    win("Second Wind", true);
}

#[test]
fn the_second_story_is_won_by_keys() {
    win("Second Post", false);
}

#[test]
fn the_second_story_is_won_by_a_gamepad() {
    win("Second Post", true);
}

#[test]
fn steering_walks_runs_stops_and_keeps_to_the_floor() {
    for has_gamepad in [false, true] {
        let project = Project::small();
        let mut player = Player::new(Game::playing(&project), has_gamepad);
        player.push(Vec2::NEG_X);
        player.game.seconds(0.4);
        let walking = player.game.hero().speed_kmh;
        player.hold(InputAction::Run, true);
        player.game.seconds(0.3);
        assert!(walking > 5.0 && player.game.hero().speed_kmh > 1.5 * walking);
        player.push(Vec2::ZERO);
        player.game.frames(2);
        assert!(!player.game.hero().is_moving());

        player.push(Vec2::ONE);
        player.game.seconds(6.0);
        assert_near(player.game.hero().position.distance((900.0, 530.0).into()), 0.0, 1.0);
    }
}

#[test]
fn steering_is_recorded_and_replays_to_the_same_place() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.key(KeyCode::F3);
    game.click_text("Record a new game");
    game.key(KeyCode::F3);
    game.settle();
    let mut player = Player::new(game, true);
    for way in [Vec2::NEG_X, Vec2::new(1.0, -0.3), Vec2::ZERO] {
        player.push(way);
        player.game.seconds(0.8);
    }
    player.game.key(KeyCode::F3);
    player.game.click_text("Stop recording");
    let printed = project.printed(&(project.read("saves/recording-1.txt") + "print"), "x");
    assert_near(printed[0], player.game.hero().position.x, 1.0);
}

#[test]
fn a_gamepad_reaches_the_menus_and_their_sliders() {
    let project = Project::small();
    let mut player = Player::new(Game::playing(&project), true);
    player.game.script("go shed");
    player.press(InputAction::ToggleMenu(Menu::Pause));
    // An empty slot's last line, its date, is blank.
    ["Save", "", "Back", "Settings", "Huge"].into_iter().for_each(|choice| player.choose(choice));
    assert_eq!((project.storage().saves().len(), player.focused_text().as_deref()), (1, Some("Huge")));
    for way in [Direction::Up, Direction::Up, Direction::Left, Direction::Left] {
        player.press(InputAction::Move(way));
    }
    assert_eq!(project.storage().settings().unwrap().voice_volume, 4);
    player.press(InputAction::Back);
    player.press(InputAction::ToggleMenu(Menu::Map));
    player.choose("Yard");
    player.skip_scenes();
    assert_eq!(player.game.room(), "yard");
}

#[test]
fn prompts_follow_the_device_and_unplugging_pauses() {
    let project = Project::small();
    project.insert(
        "levels/yard/room.ron",
        "rules: [",
        r#"(on: "push tree", then: [Caption(["Click twice.", "Hold {run}."])]),"#,
    );
    let mut player = Player::new(Game::playing(&project), true);
    player.game.script("push tree");
    assert!(player.game.shows("Click twice.") && !player.game.shows("do it"));
    player.press(InputAction::Step(Step::Next));
    assert!(player.game.shows("Hold RT.") && player.game.shows("A: do it"));

    player.push(Vec2::X);
    player.game.frames(3);
    plug(&mut player.game, player.gamepad.unwrap(), false);
    player.game.frames(2);
    assert!(player.game.menu() == Menu::Pause && player.game.shows("unplugged") && player.game.shows("Enter: do it"));
    plug(&mut player.game, player.gamepad.unwrap(), true);
    player.choose("Carry on");
    player.game.point((5.0, 5.0));
    assert_eq!((player.game.menu(), *player.game.resource::<Device>()), (Menu::Closed, Device::Pointer));
}

#[test]
fn a_rebound_key_swaps_with_its_holder_is_kept_and_can_be_put_back() {
    let project = Project::small();
    let mut player = Player::new(Game::playing(&project), false);
    player.press(InputAction::Back);
    player.choose("Controls");
    for (key, new) in [("Left", KeyCode::KeyH), ("Right", KeyCode::Digit1), ("Right", KeyCode::Escape)] {
        player.choose(key);
        assert!(player.game.shows("Press a key"));
        player.game.key(new);
    }
    assert!(player.game.menu() == Menu::Keys && player.game.shows("needed for something else"));
    assert_says(project.read("saves/settings.ron"), &["version: 2", "\"left\"", "KeyH"]);
    assert_eq!(project.storage().settings().unwrap(), player.game.resource::<Preferences>().0);

    player.press(InputAction::Back);
    player.game.send_key(KeyCode::KeyH, bevy::input::ButtonState::Pressed);
    player.game.seconds(0.3);
    assert!(player.game.hero().position.x < 490.0 && player.game.menu() == Menu::Closed);
    player.game.key(KeyCode::ArrowLeft);
    assert_eq!(player.game.menu(), Menu::Hints);
    [InputAction::Back; 2].into_iter().for_each(|action| player.press(action));
    ["Controls", "Put all"].into_iter().for_each(|choice| player.choose(choice));
    assert!(project.storage().settings().unwrap().keys.is_empty());
}
