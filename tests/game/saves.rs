//! Saving and loading.

use std::fs;
use std::io::Write;

use bevy::prelude::*;
use second_wind::game::schedule::Screen;
use second_wind::game::story::{Autosave, CutscenePlayer};
use second_wind::game::world::InputMode;
use second_wind::storage::Slot;
use second_wind::story::Verb;

use crate::harness::{Game, Project, assert_says, repository};

#[test]
fn a_save_from_each_act_of_the_first_release_loads_whole_and_can_be_won() {
    let project = Project::real();
    let (story, tuning) = project.load();
    for (act, room, item) in [("act-1", "quay", "line"), ("act-2", "mill", "crank"), ("act-3", "summit", "chime")] {
        project.write(
            &format!("saves/{act}.save.ron"),
            fs::read(repository().join(format!("tests/fixtures/saves/{act}.save.ron"))).unwrap(),
        );
        project.replay(&format!("load {act}\nexpect room {room}\nexpect has {item}")).succeeds();
        let state = project.storage().load(&Slot::named(act)).unwrap().story.restore(&story).unwrap();
        assert!(state.flavour.unknown_flags.is_empty() && state.flavour.unknown_items.is_empty());
        assert!(crate::harness::can_be_won(&story, &tuning, &state));
    }
}

#[test]
fn quick_save_and_quick_load_bring_everything_back() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("pick up tree\ntalk to gardener\nsay 1\nsay \"Bye\"\npull lever\nrun 1500 333");
    game.frame_time = 0.0;
    game.key(KeyCode::F5);
    let saved = (game.state().clone(), game.hero().position, game.hero().facing, game.hero().stamina);
    game.script("use apple with letter\ngo shed");
    game.key(KeyCode::F9);
    assert_eq!((game.state().clone(), game.hero().position, game.hero().facing, game.hero().stamina), saved);
}

#[test]
fn a_save_in_a_cutscene_a_conversation_or_a_trial_can_be_played_on() {
    let project = Project::small();
    let in_the_middle = [
        ("pull bell for 1", "expect room shed\nprint\ngo yard\nlook at ghost", "x=450.0 y=450.0"),
        ("talk to gardener\nsay 1 for 0.2", "say \"Bye\"\nprint", "x=600.0"),
        (
            "pull flag\nrun 850 450 for 1",
            "print\nrun 850 450\nexpect flag race-won",
            "x=60.0 y=450.0 facing=right stamina=1.000",
        ),
        (
            "go shed\nuse kettle\nwalk 200 450 for 1",
            "go yard\ngive cup to gardener\npick up tree\nexpect has apple\nprint",
            "room=yard",
        ),
    ];
    for (before, after, status) in in_the_middle {
        project.replay(&format!("{before}\nsave middle")).succeeds();
        assert_says(project.replay(&format!("load middle\n{after}")).succeeds(), &[status]);
    }
}

#[test]
fn loading_stops_a_scene_at_once_and_leaves_nothing_behind() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.key(KeyCode::F5);
    let saved = game.state().clone();
    game.act(Verb::Pull, "bell");
    game.until("the first line", |game| game.shows("Ding."));
    game.key(KeyCode::F9);
    assert!(!game.resource::<CutscenePlayer>().is_playing() && !game.shows("Ding."));
    game.seconds(15.0);
    assert_eq!(game.input_mode(), InputMode::Free);
    assert_eq!((game.state(), game.room(), game.said().len()), (&saved, "yard", 0));
}

#[test]
fn a_save_outlives_added_and_reordered_rooms_items_and_flags() {
    let project = Project::small();
    project.replay("pick up tree\npull lever\nwalk 1500 450\nsave old").succeeds();
    project.edit("levels/items.ron", "items: {", "items: {\"anchor\": (name: \"anchor\"),");
    project.edit("levels/shed/room.ron", "rules: [", "rules: [(on: \"push chest\", then: [Set(\"a-new-flag\")]),");
    project.edit("levels/yard/geometry.ron", " spots: {", " spots: {\"first\": (at: (30, 310)),");
    for file in ["room.ron", "geometry.ron"] {
        project.write(
            &format!("levels/attic/{file}"),
            project.read(&format!("levels/shed/{file}")).replace("Begin(\"tea\")", "").replace("Begin(\"puff\")", ""),
        );
    }
    let out =
        project.replay("load old\nexpect has apple\nexpect has letter\nexpect flag bridge-down\nprint").succeeds();
    assert_says(out, &["room=yard x=1500.0 y=450.0"]);
    project.replay("load old\nexpect has anchor").fails_with(1);
}

#[test]
fn a_damaged_or_newer_save_gets_a_message_and_stays_untouched() {
    let project = Project::small();
    project.replay("save quick").succeeds();
    let good = project.read("saves/quick.save.ron");
    for (bad, message) in [
        (good[..good.len() / 2].to_owned(), "the file is damaged"),
        (good.replace("version: 2", "version: 3, more: 0"), "a newer game"),
    ] {
        project.write("saves/quick.save.ron", &bad);
        for command in ["load quick", "save quick"] {
            assert_says(project.replay(command).fails_with(1), &["quick.save.ron", message]);
        }
        let _ = fs::remove_file(project.path("saves/quick-2.save.ron"));
        let mut game = Game::playing(&project);
        game.key(KeyCode::F9);
        assert!(game.shows(message));
        game.key(KeyCode::F5);
        assert_eq!(project.read("saves/quick.save.ron"), bad);
        project.storage().load(&Slot::named("quick-2")).unwrap();
    }
}

#[test]
fn killing_the_game_while_it_saves_never_costs_the_earlier_save() {
    let project = Project::small();
    project.replay("save slot").succeeds();
    for round in 0..8 {
        let mut child = project.command(&["replay", "-", "--headless"]).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(format!("print\n{}", "save slot\n".repeat(3000)).as_bytes()).unwrap();
        std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(3000 + 1700 * round));
        child.kill().unwrap();
        child.wait().unwrap();
        project.storage().load(&Slot::named("slot")).unwrap();
    }
}

/// A limit of no bytes on the size of files makes every write fail, as on a full disk.
#[test]
#[cfg(unix)]
fn a_full_disk_never_costs_the_earlier_save() {
    let project = Project::small();
    project.replay("save slot").succeeds();
    let (earlier, game) = (project.read("saves/slot.save.ron"), project.command(&["replay", "-", "--headless"]));
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"]).arg(game.get_program()).args(game.get_args());
    limited.stdin(std::process::Stdio::piped()).stderr(std::process::Stdio::piped());
    assert_says(
        crate::harness::Run::of(&mut limited, "pick up tree\nsave slot").fails_with(1),
        &["slot.save.ron: the file cannot be written"],
    );
    assert_eq!(project.read("saves/slot.save.ron"), earlier);
    assert_eq!(fs::read_dir(project.path("saves")).unwrap().count(), 1);
}

#[test]
fn a_saves_name_cannot_leave_its_folder() {
    let project = Project::small();
    project.replay("save ../a: b\nload ../A: B").succeeds();
    assert!(project.path("saves/%2e%2e%2fa%3a%20b.save.ron").is_file());
}

#[test]
fn it_saves_by_itself_on_each_room_and_on_quitting_and_continue_goes_on_from_there() {
    let project = Project::small();
    let mut game = Game::at_title(&project);
    assert!(!game.shows("Continue"));
    game.click_text("New game");
    game.until("the opening", |game| game.shows("Here I am."));
    game.settle();
    game.click(game.thing("door"));
    game.settle();
    game.wait_for("the autosave", |game| !game.resource::<Autosave>().is_writing());
    assert_eq!(project.storage().load(&Slot::auto(&Default::default())).unwrap().story.room, "shed");
    game.script("walk 900 500");
    game.key(KeyCode::Escape);
    game.click_text("Quit");

    let mut game = Game::at_title(&project);
    game.click_text("Continue");
    assert_eq!((game.screen(), game.hero().position.x), (Screen::Playing, 900.0));
}
