//! Several stories in one data folder.

use bevy::prelude::*;
use second_wind::storage::Slot;
use second_wind::story::StoryId;

use crate::harness::{Game, Project, Run, assert_says};

/// Its yard is the first story's, with one thing in it, and no apple, bridge or gardener.
fn with_sequel() -> Project {
    let project = Project::small();
    let game =
        r#"(title: "Sequel", hero: "pepe", start: (room: "yard", at: "flag"), characters: {"pepe": (name: "Pepe")})"#;
    project.write("levels/sequel/game.ron", game);
    let rules = r#"(on: "push bell", then: [Set("dented")]), (on: "pull bell", when: "dented", then: [End])"#;
    let room = format!(r#"(name: "Old yard", things: {{"bell": (name: "bell", look: "Rusty.")}}, rules: [{rules}])"#);
    project.write("levels/sequel/yard/room.ron", room);
    project
}

fn replay_sequel(project: &Project, script: &str) -> Run {
    Run::of(&mut project.command(&["replay", "-", "--headless", "--story", "sequel"]), script)
}

#[test]
fn check_proves_every_story_and_a_flag_picks_one() {
    let project = with_sequel();
    assert_eq!(project.run(&["check"]).succeeds().matches("proved").count(), 2);
    assert_says(project.run(&["check", "--stats"]).succeeds(), &["rooms: 2"]);
    replay_sequel(&project, &project.run(&["check", "--solution", "--story", "sequel"]).succeeds()).succeeds();
    assert_says(project.run(&["check", "--story", "sequal"]).fails_with(2), &["no story \"sequal\"", "sequel"]);

    project.edit("levels/sequel/yard/room.ron", "[End]", "[]");
    assert_says(project.run(&["check"]).fails_with(1), &["levels/sequel/game.ron", "the ending cannot be reached"]);
}

#[test]
fn a_curve_entry_that_only_one_story_reads_is_no_fault() {
    let project = with_sequel();
    project.insert("levels/sequel/game.ron", "name: \"Pepe\"", ", curves: \"Older\"");
    project.tune(&[("Older: Acceleration", "9"), ("Unread", "1")]);
    let warnings = project.run(&["check"]).err;
    assert_eq!(
        Vec::from_iter(warnings.lines().filter(|it| it.contains("nothing reads")).map(|it| it.contains("Unread"))),
        [true]
    );
}

#[test]
fn a_save_knows_its_story() {
    let project = with_sequel();
    project.replay("go shed\nsave first").succeeds();
    replay_sequel(&project, "push bell\nsave second\nload first\nexpect room shed\nexpect has letter").succeeds();
    project.replay("load second\npull bell\nexpect ended").succeeds();

    std::fs::remove_dir_all(project.path("levels/sequel")).unwrap();
    assert_says(project.replay("load second").fails_with(1), &["second.save.ron", "levels/sequel, which is not there"]);
}

#[test]
fn new_game_offers_both_each_has_its_autosave_and_the_credits_lead_on() {
    let project = with_sequel();
    let mut game = Game::at_title(&project);
    game.click_text("New game");
    assert!(game.shows("The first story") && game.shows("It follows Small"));
    game.click_text("Small");
    game.settle();
    game.script(&project.run(&["check", "--solution"]).succeeds());
    game.seconds(1.0);
    game.click_text("Next: Sequel");
    game.settle();
    game.click_with(MouseButton::Right, game.thing("bell"));
    game.settle();
    assert_eq!(game.said(), ["Rusty."]);

    game.script("push bell");
    let flags = |story: Option<&str>| {
        project.storage().load(&Slot::auto(&StoryId(story.map(String::from)))).map(|it| it.story.flags)
    };
    game.wait_for("the autosave", |_| flags(Some("sequel")).is_ok_and(|flags| flags.contains("dented")));
    assert!(flags(None).unwrap().contains("wrapped"));
}

#[test]
fn a_further_story_reloads_and_takes_its_own_drawing_once_it_has_one() {
    let project = with_sequel();
    let mut game = Game::playing(&project);
    replay_sequel(&project, "push bell\nsave second").succeeds();
    game.script("load second");
    project.edit("levels/sequel/yard/room.ron", "Old yard", "Older yard");
    game.wait_for("the new name", |game| game.story().rooms.values().all(|room| room.name == "Older yard"));
    project.write("assets/art/sequel/rooms/yard.svg", project.read("assets/art/rooms/yard.svg"));
    game.wait_for("its drawing", |game| {
        game.story().rooms.values().all(|room| room.drawing == "art/sequel/rooms/yard.svg")
    });

    std::fs::remove_file(project.path("levels/sequel/game.ron")).unwrap();
    game.wait_for("the complaint", |game| game.problems().contains("levels/sequel/game.ron: the file is missing"));
    assert!(game.is_set("dented"));
}
