//! Verbs, items, speech, conversations and cutscenes, from the pointer to the outcome.

use bevy::input::ButtonState;
use bevy::math::DVec2;
use bevy::prelude::*;
use second_wind::game::schedule::Menu;
use second_wind::game::story::{ActiveCue, CutscenePlayer, Preferences};
use second_wind::game::targeting::{InventoryItem, Selection};
use second_wind::game::world::{InputMode, ShownState};
use second_wind::motion::Direction;
use second_wind::storage::TextSize;
use second_wind::story::Verb;

use crate::harness::{Game, Project};

fn slot(index: usize) -> Vec2 {
    Vec2::new(750.0 + 130.0 * (index % 4) as f32, 615.0 + 61.0 * (index / 4) as f32)
}

fn items_on_show(game: &mut Game) -> Vec<String> {
    let slots = game.all::<(Entity, &InventoryItem), _>(|(slot, item)| {
        game.bounds_on_show(slot).map(|at| (at.min.as_ivec2(), item.0))
    });
    let mut slots: Vec<_> = slots.into_iter().flatten().collect();
    slots.sort_by_key(|(at, _)| (at.y, at.x));
    slots.into_iter().map(|(_, item)| game.story().items.name(item).to_owned()).collect()
}

#[test]
fn hovering_names_the_thing_in_the_sentence_line() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.point(game.thing("bell"));
    assert!(game.shows("Walk to bell"));
    game.click_text("Give");
    game.click(slot(0));
    game.point(game.thing("gardener"));
    assert!(game.shows("Give letter to Gardener"));
}

#[test]
fn each_verb_has_its_key() {
    use KeyCode::*;
    let project = Project::small();
    let mut game = Game::playing(&project);
    let keys = [(KeyQ, Verb::Give), (KeyW, Verb::PickUp), (KeyE, Verb::Use), (KeyA, Verb::Open), (KeyS, Verb::LookAt)];
    for (key, verb) in
        keys.into_iter().chain([(KeyD, Verb::Push), (KeyZ, Verb::Close), (KeyX, Verb::TalkTo), (KeyC, Verb::Pull)])
    {
        game.key(key);
        assert_eq!(game.resource::<Selection>().verb, Some(verb));
    }
}

#[test]
fn a_right_click_does_the_default_verb() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for position in [game.thing("tree"), game.thing("bell"), slot(1)] {
        game.click_with(MouseButton::Right, position);
        game.settle();
    }
    assert!(game.has("apple"));
    assert_eq!(game.said(), ["A bell.", "An apple."]);
}

#[test]
fn items_combine_in_either_order() {
    let project = Project::small();
    for (first, second) in [(0, 1), (1, 0)] {
        let mut game = Game::playing(&project);
        game.script("pick up tree");
        game.click(slot(first));
        game.click(slot(second));
        game.settle();
        assert_eq!(items_on_show(&mut game), ["parcel"]);
    }
}

#[test]
fn stock_refusals_do_not_repeat_back_to_back() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("push tree\npush bell\npush tree\nuse letter with bell\npush statue");
    assert_eq!(game.said(), ["No push.", "Still no push.", "No push.", "No pair.", "Too far."]);
}

#[test]
fn tab_shows_every_hotspot_that_is_there() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.key_event(KeyCode::Tab, ButtonState::Pressed);
    game.frames(2);
    assert!(
        ["flag", "shed door", "tree", "Gardener", "statue"].iter().all(|name| game.shows(name)) && !game.shows("ghost")
    );
    game.key_event(KeyCode::Tab, ButtonState::Released);
    assert!(!game.shows("statue"));
}

#[test]
fn a_double_click_on_an_exit_leaves_at_once_but_not_in_a_trial() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.double_click(game.thing("door"));
    assert_eq!(game.resource::<CutscenePlayer>().active(), Some(&ActiveCue::FadeOut));
    game.script("use kettle");
    game.double_click(game.thing("door"));
    game.settle();
    assert_eq!((game.room(), game.said()), ("shed", vec!["Spilt."]));
}

#[test]
fn replies_come_and_go_with_their_conditions() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("talk to gardener\nwait 1");
    assert!(game.shows("4.  Five."));
    game.click_text("1.  One.");
    game.settle();
    assert!(!game.shows("One."));
    for _ in 0..2 {
        game.key(KeyCode::Digit1);
        game.settle();
    }
    assert_eq!(game.said(), ["Yes?", "One.", "First.", "Two.", "Second.", "Two.", "Again?"]);
    game.script("say \"bye\"\npick up tree\ntalk to gardener");
    assert!(game.shows("3.  Apple."));
}

#[test]
fn he_looks_at_what_he_cannot_reach_from_where_he_is() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.act(Verb::LookAt, "statue");
    game.settle();
    assert_eq!((game.hero().position, game.hero().facing), (DVec2::new(500.0, 450.0), Direction::Right));
    assert_eq!(game.said(), ["A statue."]);
}

#[test]
fn an_action_fires_once_from_on_the_spot_or_a_pixel_short() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for x in [450.0, 449.0, 450.001] {
        game.script(&format!("walk {x} 420\nwait 1"));
        game.key(KeyCode::KeyS);
        game.double_click(game.thing("bell"));
        game.seconds(0.3);
        assert!(game.shows("A bell."), "the second click must not skip the line");
        game.settle();
    }
    assert_eq!(game.said(), ["A bell."; 3]);
}

#[test]
fn he_faces_what_he_talks_to_first() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("walk 850 500");
    game.act(Verb::TalkTo, "gardener");
    game.frames(5);
    assert_eq!(game.hero().facing, Direction::Left);
    game.until("the first line", |game| !game.said().is_empty());
    assert_eq!(game.hero().facing, Direction::Right);
}

#[test]
fn the_click_that_leaves_a_menu_does_not_reach_the_scene() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for leave in [|game: &mut Game| game.click_text("Carry on"), |game: &mut Game| game.click(game.thing("door"))] {
        game.key(KeyCode::Escape);
        game.frames(2);
        assert_eq!(game.menu(), Menu::Pause);
        assert!(game.texts().iter().any(|(text, _)| text == "Carry on"));
        leave(&mut game);
        game.seconds(1.0);
        assert_eq!((game.menu(), game.hero().position), (Menu::Closed, DVec2::new(500.0, 450.0)));
    }
}

#[test]
fn a_click_goes_through_a_hidden_thing_or_panel() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("talk to gardener\nsay \"Bye\"\nwalk 500 450\nwait 2");
    game.act(Verb::LookAt, "ghost");
    game.settle();
    assert_eq!((game.hero().position, game.said().last()), (DVec2::new(250.0, 502.5), Some(&"Bye.")));
}

#[test]
fn a_new_command_cancels_the_old() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.act(Verb::PickUp, "tree");
    game.click((380.0, 420.0));
    game.settle();
    assert!(!game.has("apple"));
}

#[test]
fn the_verb_of_the_click_is_the_one_used() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.act(Verb::LookAt, "lever");
    game.key(KeyCode::KeyC);
    game.settle();
    assert_eq!((game.said(), game.is_set("bridge-down")), (vec!["A lever."], false));
}

#[test]
fn a_cutscene_skipped_at_any_moment_ends_as_one_that_is_watched() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("walk 450 420\nsave before");
    game.frame_time = 0.2;
    let mut outcome = |skip_after: usize| {
        game.script("load before\nwait 0.5\npull bell for 0.05");
        let mut frames = 0;
        game.until("the moment to skip", |game| {
            frames += 1;
            frames > skip_after || game.input_mode() == InputMode::Free
        });
        let beat = game.resource::<CutscenePlayer>().active().map(std::mem::discriminant);
        if beat.is_some() {
            game.key(KeyCode::Escape);
            assert_eq!(game.input_mode(), InputMode::Free);
        }
        game.settle();
        let on_stage =
            game.story().characters.ids().map(|who| (who, game.actor(who))).filter(|(_, actor)| actor.is_on_stage);
        let cast: Vec<_> = on_stage.map(|(who, actor)| (who, actor.position, actor.facing)).collect();
        (
            beat,
            (
                game.state().clone(),
                game.resource::<ShownState>().0.clone(),
                game.room().to_owned(),
                cast,
                game.said().join(" "),
            ),
        )
    };
    let (_, watched) = outcome(usize::MAX);
    let mut beats = std::collections::HashSet::new();
    for (beat, skipped) in (0..).map(outcome).take_while(|(beat, _)| beat.is_some()) {
        assert_eq!(skipped, watched);
        beats.insert(beat);
    }
    assert_eq!(beats.len(), 6, "a line, a walk, a card, a pause and both fades");
}

#[test]
fn speech_at_or_past_the_edge_is_wholly_visible() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("pull lever\nwalk 1200 420");
    for size in [TextSize::Small, TextSize::Huge] {
        game.app.world_mut().resource_mut::<Preferences>().text_size = size;
        game.script("talk to statue for 0.5");
        game.frames(2);
        let (_, bounds) = game.texts().into_iter().rfind(|(text, _)| text.starts_with("I am standing")).unwrap();
        assert_eq!(bounds.intersect(Rect::new(0.0, 0.0, 1280.0, 540.0)), bounds);
        assert!(bounds.height() > 50.0, "wrapped");
        game.settle();
    }
}

#[test]
fn the_click_that_skips_a_line_chooses_no_reply() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("talk to gardener for 1");
    assert!(game.shows("Yes?"));
    game.double_click((100.0, 580.0));
    game.settle();
    assert_eq!(game.input_mode(), InputMode::Replies);
    assert_eq!(game.said(), ["Yes?"]);
    game.click((100.0, 580.0));
    game.settle();
    assert_eq!(game.said()[1], "One.");
}

#[test]
fn items_shrink_to_stay_in_sight_and_scroll_only_when_asked() {
    let project = Project::small();
    let more = Vec::from_iter((10..22).map(|number| format!("junk-{number}")));
    for item in &more {
        project.insert("levels/items.ron", "items: {", &format!(r#""{item}": (name: "junk", look: "Junk."),"#));
        project.insert("levels/shed/room.ron", "\"push anvil\", then: [", &format!(r#"Get("{item}"),"#));
        project.add_icon(item);
    }
    let mut game = Game::playing(&project);
    for (script, count) in [("go shed\nopen chest", 10), ("push anvil", 18)] {
        game.script(script);
        let items = items_on_show(&mut game);
        assert_eq!((items.len(), items[0].as_str()), (count, "letter"));
    }
    game.click((1245.0, 680.0));
    assert_eq!(items_on_show(&mut game).last(), more.first());
    game.wheel(1.0);
    assert_eq!(items_on_show(&mut game)[0], "letter");

    game.script("go yard\ntalk to gardener\nwait 1");
    assert!(!game.shows("Six."));
    game.wheel(-5.0);
    game.click_text("5.  Six.");
    game.settle();
    assert_eq!(game.said().last(), Some(&"Six."));
}

#[test]
fn a_person_s_hotspot_goes_where_they_go() {
    let project = Project::small();
    project.edit(
        "levels/yard/room.ron",
        "cast: [",
        "cast: [(who: \"gardener\", at: \"middle\", when: \"bridge-down\"), ",
    );
    let mut game = Game::playing(&project);
    let is_named_at = |game: &mut Game, x, y| {
        game.point(game.in_room(x, y));
        game.shows("Walk to Gardener")
    };
    assert!(is_named_at(&mut game, 700.0, 300.0) && !is_named_at(&mut game, 500.0, 350.0));
    game.script("pull lever\nwait 8");
    assert!(!is_named_at(&mut game, 700.0, 300.0) && is_named_at(&mut game, 500.0, 350.0));
}

#[test]
fn of_two_hotspots_under_the_pointer_the_smaller_is_picked() {
    let project = Project::small();
    project.edit(
        "levels/yard/geometry.ron",
        "[(30, 200), (90, 200), (90, 290), (30, 290)]",
        "[(0, 0), (600, 0), (600, 295), (0, 295)]",
    );
    let mut game = Game::playing(&project);
    for (at, name) in [(game.thing("bell"), "Walk to bell"), (Vec2::new(400.0, 50.0), "Walk to flag")] {
        game.point(at);
        assert!(game.shows(name), "{name}");
    }
}

#[test]
fn a_caption_shows_once_in_a_game_and_holds_nothing_up() {
    let project = Project::small();
    project.edit("levels/yard/room.ron", "rules: [", r#"rules: [(on: "push tree", then: [Caption("Try this.")]),"#);
    let mut game = Game::playing(&project);
    game.script("push tree\nsave seen");
    game.frames(2);
    assert!(game.shows("Try this.") && game.input_mode() == InputMode::Free);
    let mut later = Game::playing(&project);
    later.script("load seen\npush tree");
    later.frames(2);
    assert!(!later.shows("Try this."));
}
