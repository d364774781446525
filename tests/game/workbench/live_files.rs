//! Rooms, conversations, art and sound are saved while the game runs.

use bevy::math::dvec2;
use bevy::prelude::*;
use second_wind::game::audio::LoopingSound;
use second_wind::media::Sound;

use crate::harness::{Game, Project, assert_says, repository};

const YARD: &str = "levels/yard/room.ron";

fn wait_for_line(game: &mut Game, text: &str) {
    game.wait_for(text, |game| game.story().lines.values().any(|line| line.text == text));
}

#[test]
fn a_rule_reloads_and_the_game_keeps_its_state_and_stride() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("pick up tree\npull lever\nrun 100 450 for 0.5");
    let hero = game.hero();
    project.edit(
        YARD,
        "rules: [",
        "rules: [(on: \"push tree\", then: [Set(\"a-new-flag\"), Say(\"pepe\", \"Timber.\")]),",
    );
    wait_for_line(&mut game, "Timber.");
    assert_eq!(game.hero(), hero);
    assert!(game.has("apple") && game.is_set("bridge-down") && !game.is_set("a-new-flag"));
    game.script("push tree");
    assert_eq!(game.said().last(), Some(&"Timber."));
}

#[test]
fn an_open_conversation_reloads() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("talk to gardener\nsay 1");
    project.edit("levels/yard/talk.ron", "Three.", "Thrice.");
    game.wait_for("the new reply", |game| game.shows("Thrice."));
    assert!(!game.shows("One."));
}

#[test]
fn he_steps_to_the_nearest_point_of_a_floor_that_has_moved() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("walk 500 520");
    project.edit("levels/yard/geometry.ron", "(900, 530), (20, 530)", "(900, 505), (20, 505)");
    game.wait_for("the step", |game| game.hero().position.distance(dvec2(500.0, 505.0)) < 1e-6);
}

#[test]
fn a_mistake_in_any_kind_of_file_shows_its_line_until_it_is_mended() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for (name, from, to, cause) in [
        (YARD, "verb: PickUp", "vreb: PickUp", "did you mean \"verb\""),
        ("levels/yard/geometry.ron", "stand: (60", "stnad: (60", "unknown field \"stnad\""),
        ("assets/art/rooms/yard.svg", "</svg>", "</g>", "not a whole SVG picture"),
    ] {
        let good = project.read(name);
        let line = project.edit(name, from, to);
        game.wait_for(cause, |game| game.problems().contains(cause) && game.shows(cause));
        assert_says(game.problems(), &[&format!("{name}:{line}:")]);
        game.script("look at tree");
        project.write(name, good);
        game.wait_for("the cure", |game| !game.problems().contains(name));
    }
}

#[test]
fn a_picture_that_the_story_lacks_is_asked_for_until_it_is_drawn() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    project.edit("levels/items.ron", "items: {", "items: {\"anchor\": (name: \"anchor\", look: \"Heavy.\"),");
    game.wait_for("the complaint", |game| game.shows("anchor.svg is missing"));
    project.add_icon("anchor");
    game.wait_for("the cure", |game| game.problems().is_empty());
}

#[test]
fn a_room_s_drawing_reloads() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("go shed");

    game.wait_for("the old colour", |game| game.shows_colour([0xd9, 0x60, 0x3b, 0xff]));
    project.edit("assets/art/rooms/shed.svg", "#d9603b", "#123456");
    game.wait_for("the new colour", |game| game.shows_colour([0x12, 0x34, 0x56, 0xff]));

    let good = project.read("assets/art/rooms/shed.svg");
    project.edit("assets/art/rooms/shed.svg", "</svg>", "<path d='M0 0Q9 1e12 9 0'/></svg>");
    game.wait_for("the refusal", |game| game.shows("shed.svg:1: a shape reaches past the limit"));
    assert!(game.shows_colour([0x12, 0x34, 0x56, 0xff]));
    project.write("assets/art/rooms/shed.svg", good);
    game.wait_for("the cure", |game| game.problems().is_empty());
}

#[test]
fn a_sound_reloads_while_it_plays_and_a_broken_one_is_refused() {
    const NAME: &str = "assets/sound/breath.ogg";
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("stamina 0");
    game.frames(5);
    let plays = |game: &mut Game, bytes: &[u8]| {
        let world = game.app.world_mut();
        let loops: Vec<_> = world.query::<&AudioPlayer<LoopingSound>>().iter(world).map(|it| it.0.clone()).collect();
        loops
            .iter()
            .filter_map(|it| world.resource::<Assets<LoopingSound>>().get(it))
            .any(|it| *it.0.bytes == *Sound::read(NAME, bytes).unwrap().bytes)
    };
    let [old, new] =
        [NAME, "assets/sound/effects/solved.ogg"].map(|name| std::fs::read(repository().join(name)).unwrap());
    game.wait_for("the old sound", |game| plays(game, &old));
    project.write(NAME, &new);
    game.wait_for("the new sound", |game| plays(game, &new));
    project.write(NAME, "not a sound");
    game.wait_for("the fault", |game| game.problems().contains(NAME));
    assert!(plays(&mut game, &new));
}
