//! Verbs, items, speech, conversations and cutscenes, from the pointer to the outcome.

use bevy::{input::ButtonState, math::DVec2, prelude::*};
use second_wind::{
    game::{
        hud::ItemSlot,
        input::{HoverTarget, Selection},
        play::{Actor, Beat, Body, Control, Playthrough, Preferences, Script},
        schedule::Menu,
    },
    motion::Facing,
    storage::TextSize,
    story::{Noun, Verb},
};

use crate::harness::{Game, Project};

fn slot(index: usize) -> Vec2 {
    Vec2::new(750.0 + 130.0 * (index % 4) as f32, 615.0 + 61.0 * (index / 4) as f32)
}

fn items_on_show(game: &mut Game) -> Vec<String> {
    let mut slots = game.app.world_mut().query::<(&ItemSlot, &HoverTarget)>();
    let slots = slots.iter(game.app.world()).sort_by_key::<&ItemSlot, _>(|slot| slot.0);
    slots
        .filter_map(|(_, target)| {
            if let Noun::Item(item) = target.0? { Some(game.story().items.name(item).to_owned()) } else { None }
        })
        .collect()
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
    assert_eq!(game.resource::<Script>().beat(), Some(&Beat::FadeOut));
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
fn pitfall_4_he_looks_at_what_he_cannot_reach_from_where_he_is() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.act(Verb::LookAt, "statue");
    game.settle();
    assert_eq!((game.hero().position, game.hero().facing), (DVec2::new(500.0, 450.0), Facing::Right));
    assert_eq!(game.said(), ["A statue."]);
}

#[test]
fn pitfall_5_an_action_fires_once_from_on_the_spot_or_a_pixel_short() {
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
fn pitfall_9_he_faces_what_he_talks_to_first() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("walk 850 500");
    game.act(Verb::TalkTo, "gardener");
    game.frames(5);
    assert_eq!(game.hero().facing, Facing::Left);
    game.until("the first line", |game| !game.said().is_empty());
    assert_eq!(game.hero().facing, Facing::Right);
}

#[test]
fn pitfall_10_the_click_that_leaves_a_menu_does_not_reach_the_scene() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for leave in [|game: &mut Game| game.click_text("Carry on"), |game: &mut Game| game.click(game.thing("door"))] {
        game.key(KeyCode::Escape);
        game.frames(2);
        assert_eq!(game.menu(), Menu::Pause);
        leave(&mut game);
        game.seconds(1.0);
        assert_eq!((game.menu(), game.hero().position), (Menu::Closed, DVec2::new(500.0, 450.0)));
    }
}

#[test]
fn pitfall_11_a_click_goes_through_a_hidden_thing_or_panel() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("talk to gardener\nsay \"Bye\"\nwalk 500 450\nwait 2");
    game.act(Verb::LookAt, "ghost");
    game.settle();
    assert_eq!((game.hero().position, game.said().last()), (DVec2::new(250.0, 502.5), Some(&"Bye.")));
}

#[test]
fn pitfall_13_a_new_command_cancels_the_old() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.act(Verb::PickUp, "tree");
    game.click((380.0, 420.0));
    game.settle();
    assert!(!game.has("apple"));
}

#[test]
fn pitfall_14_the_verb_of_the_click_is_the_one_used() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.act(Verb::LookAt, "lever");
    game.key(KeyCode::KeyC);
    game.settle();
    assert_eq!((game.said(), game.is_set("bridge-down")), (vec!["A lever."], false));
}

#[test]
fn pitfall_15_a_cutscene_skipped_at_any_moment_ends_as_one_that_is_watched() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("walk 450 420\nsave before");
    game.frame_time = 0.2;
    let mut outcome = |skip_after: usize| {
        game.script("load before\nwait 0.5\npull bell for 0.05");
        let mut frames = 0;
        game.until("the moment to skip", |game| {
            frames += 1;
            frames > skip_after || game.control() == Control::Free
        });
        let beat = game.resource::<Script>().beat().map(std::mem::discriminant);
        if beat.is_some() {
            game.key(KeyCode::Escape);
            assert_eq!(game.control(), Control::Free);
        }
        game.settle();
        let mut actors = game.app.world_mut().query::<(&Actor, &Body)>();
        let on_stage = actors.iter(game.app.world()).filter(|(actor, _)| actor.is_on_stage);
        let cast: Vec<_> =
            on_stage.map(|(actor, body)| (actor.who, body.walker.position, body.walker.facing)).collect();
        (
            beat,
            (
                game.state().clone(),
                game.resource::<Playthrough>().shown.clone(),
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
fn pitfall_16_speech_at_or_past_the_edge_is_wholly_visible() {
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
fn pitfall_17_the_click_that_skips_a_line_chooses_no_reply() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("talk to gardener for 1");
    assert!(game.shows("Yes?"));
    game.double_click((100.0, 580.0));
    game.settle();
    assert_eq!(game.control(), Control::Replies);
    assert_eq!(game.said(), ["Yes?"]);
    game.click((100.0, 580.0));
    game.settle();
    assert_eq!(game.said()[1], "One.");
}

#[test]
fn pitfall_18_items_and_replies_scroll_and_a_new_item_comes_into_view() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("go shed\nopen chest");
    assert_eq!(items_on_show(&mut game), ["junk-4", "junk-5", "junk-6", "junk-7", "junk-8", "junk-9"]);
    game.wheel(1.0);
    assert_eq!(items_on_show(&mut game)[0], "letter");
    game.click((1245.0, 680.0));
    assert_eq!(items_on_show(&mut game)[0], "junk-4");
    game.wheel(1.0);
    game.script("go yard\npick up tree");
    assert_eq!(items_on_show(&mut game).last().unwrap(), "apple");

    game.script("talk to gardener\nwait 1");
    assert!(!game.shows("Bye."));
    game.wheel(-5.0);
    game.click_text("7.  Bye.");
    game.settle();
    assert_eq!(game.control(), Control::Free);
}
