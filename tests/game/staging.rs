//! Close-ups, the camera's shots, and keeping words readable.

use bevy::prelude::*;
use second_wind::game::animation::ActorSprite;
use second_wind::game::render::{AwaitsPicture, Rasterised, RoomScroll};
use second_wind::game::schedule::Menu;
use second_wind::game::world::{CloseUp, InputMode};

use crate::harness::{Game, Project, assert_says};

const ROOM: &str = "levels/yard/room.ron";

fn with_close_up() -> Project {
    let project = Project::small();
    let things = r#""maker": (name: "maker’s mark", shape: [(100, 100), (300, 100), (300, 300), (100, 300)], look: "Cast in 1902.")"#;
    project.write("levels/closeups.ron", format!("{{\"bell\": (things: {{{things}}})}}"));
    project.write("assets/art/closeups/bell.svg", project.read("assets/art/rooms/shed.svg"));
    project.insert(ROOM, "rules: [", r#"(on: "look at bell", then: [CloseUp("bell")]),"#);
    project
}

#[test]
fn a_close_up_takes_the_clicks_until_any_command_closes_it() {
    let project = with_close_up();
    assert_eq!(project.check().errors.to_string(), "");
    let mut game = Game::playing(&project);
    game.script("look at bell");
    game.point((200.0, 200.0));
    game.frames(2);
    assert!(game.shows("Look at maker’s mark"));
    game.click((200.0, 200.0));
    game.settle();
    assert_eq!((game.said(), game.any::<CloseUp>()), (vec!["Cast in 1902."], true));

    let ways: [fn(&mut Game); 4] = [
        |game| game.click((700.0, 450.0)),
        |game| game.key(KeyCode::Escape),
        |game| game.click_text("Back"),
        |game| game.script("look at letter"),
    ];
    for close in ways {
        game.script("look at bell");
        game.frames(2);
        close(&mut game);
        game.frames(2);
        assert!(!game.any::<CloseUp>() && !game.hero().is_moving() && game.menu() == Menu::Closed);
    }
}

#[test]
fn a_bad_close_up_or_shot_is_refused_at_its_line() {
    for (effect, cause) in
        [(r#"CloseUp("bel")"#, "unknown close-up"), (r#"Camera("bed", 9, 1)"#, "zoom must be from 1 to 2")]
    {
        let project = with_close_up();
        let line = project.edit(ROOM, "CloseUp(\"bell\")", effect);
        assert_says(project.check().errors, &[&format!("{ROOM}:{line}: "), cause]);
    }
    let project = with_close_up();
    project.edit(ROOM, "CloseUp(\"bell\")", "Wait(1)");
    assert_says(project.check().errors, &["levels/closeups.ron:1: no effect shows the close-up \"bell\""]);
}

#[test]
fn a_shot_takes_the_whole_screen_until_its_scene_ends() {
    let project = Project::small();
    project.insert(ROOM, "rules: [", r#"(on: "use letter", then: [Camera("statue", 1.5, 1), Wait(4)]),"#);
    let mut game = Game::playing(&project);
    game.script("use letter for 3");
    let verbs = |game: &mut Game| game.texts().into_iter().find(|(text, _)| text == "Give").unwrap().1.min.y;
    assert_eq!(game.resource::<RoomScroll>().scale, 2.0);
    assert!((game.in_room(1200.0, 0.0).x - 640.0).abs() < 2.0 && verbs(&mut game) > 720.0);
    game.settle();
    game.seconds(3.0);
    assert!(game.resource::<RoomScroll>().scale == 1.0 && verbs(&mut game) < 640.0);
}

#[test]
fn speech_keeps_off_every_face() {
    let project = Project::small();
    project.edit("levels/yard/geometry.ron", "(700, 400), face", "(520, 330), face");
    let mut game = Game::playing(&project);
    for y in [400, 460, 520] {
        game.script(&format!("walk 500 {y}\nlook at letter for 0.2"));
        game.frames(3);
        let words = game.texts().into_iter().rfind(|(text, _)| text == "A letter.").unwrap().1;
        for face in game.all::<&ActorSprite, _>(|sprite| sprite.face) {
            assert!(!face.is_empty() && face.intersect(words).is_empty(), "{words:?} covers {face:?}");
        }
    }
}

#[test]
fn no_two_of_tab_s_labels_overlap_in_any_room() {
    let project = Project::real();
    let mut game = Game::playing(&project);
    for room in game.story().rooms.ids() {
        game.app.world_mut().write_message(second_wind::game::story::StartGame::PastOpening(Some(room)));
        game.settle();
        game.key_event(KeyCode::Tab, bevy::input::ButtonState::Pressed);
        game.frames(3);
        let bounds = game.all::<(&GlobalZIndex, &Children, &Node, &Visibility), _>(|(_, copies, node, seen)| {
            let (Val::Px(x), Val::Px(y), Val::Px(width), Val::Px(22.0)) =
                (node.left, node.top, node.width, node.height)
            else {
                return None;
            };
            (copies.len() > 9 && seen != Visibility::Hidden).then_some(Rect::new(x, y, x + width, y + 22.0))
        });
        let labels = Vec::from_iter(bounds.into_iter().flatten());
        let overlaps = labels.iter().flat_map(|a| labels.iter().filter(|b| !a.intersect(**b).is_empty())).count();
        assert!(labels.len() > 3 && overlaps == labels.len(), "in {}", game.room());
        game.key_event(KeyCode::Tab, bevy::input::ButtonState::Released);
    }
}

#[test]
fn a_page_never_shows_before_its_paper() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for key in [KeyCode::KeyT, KeyCode::KeyM] {
        game.queue_key(key);
        game.frames(1);
        game.wait_for("the page", |game| {
            let pages = game.all::<(&AwaitsPicture, &InheritedVisibility, Has<Rasterised>), _>(|it| (it.1.get(), it.2));
            assert!(!pages.contains(&(true, false)));
            pages == [(true, true)]
        });
    }
}

#[test]
fn a_used_reply_dims_and_the_way_out_stays_in_view() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("talk to gardener\nsay \"Two\"");
    game.seconds(0.5);
    let colours = game.all::<(&Text, &TextColor), _>(|(text, colour)| (text.0.clone(), colour.0));
    let colour = |end: &str| colours.iter().find(|(text, _)| text.ends_with(end)).unwrap().1;
    assert!(colour("  Two.") != colour("  Three.") && colour("  One.") == colour("  Three."));
    assert!(!game.shows("Six."));
    game.click_text("6.  Bye.");
    game.settle();
    assert_eq!(game.input_mode(), InputMode::Free);
}

#[test]
fn the_sentence_line_keeps_the_action_that_he_is_walking_to() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.act(second_wind::story::Verb::Pull, "lever");
    game.frames(3);
    assert!(game.hero().is_moving() && game.shows("Pull lever"));
}

#[test]
fn the_log_survives_a_load_a_save_shows_its_date_and_the_help_has_the_keys() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("look at bell\nsave one\nlook at tree\nload one");
    assert_eq!(game.said(), ["A bell."]);
    ["Menu", "Load"].into_iter().for_each(|text| game.click_text(text));
    assert!(game.shows(&jiff::Zoned::now().strftime("%b %Y, ").to_string()));
    ["Back", "Controls"].into_iter().for_each(|text| game.click_text(text));
    assert!(game.shows("Double click") && game.shows("Shift"));
    let listed = game.all::<&Text, _>(|text| text.0.clone());
    assert!(["Q", "C", "Space", "F9"].iter().all(|key| listed.iter().any(|text| text == key)), "{listed:?}");
}
