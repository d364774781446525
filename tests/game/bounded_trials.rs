//! Trials that hold a band of speed or a distance, and the stamina that a race begins and ends with.

use second_wind::game::story::Preferences;
use second_wind::game::world::InputMode;

use crate::harness::{Game, Project, assert_near, assert_says};

const PUZZLES: &str = "levels/puzzles.ron";

/// The dash, which the ending needs, with another limit.
fn with_limit(kind: &str, fields: &str) -> Project {
    let project = Project::small();
    project.edit(PUZZLES, "kind: Fast", &format!("kind: {kind}"));
    project.edit(PUZZLES, "clock: \"Seconds for the dash\"", fields);
    project
}

fn wins(project: &Project, is_relaxed: bool, script: &str) -> bool {
    let mut game = Game::playing(project);
    game.app.world_mut().resource_mut::<Preferences>().relaxed_timing = is_relaxed;
    game.script(script);
    game.until("the end of the trial", |game| game.input_mode() == InputMode::Free);
    game.is_set("race-won")
}

fn procession() -> Project {
    let project = with_limit("Steady", r#"fastest: "Statue", pace: Run"#);
    project.tune(&[("Statue", "11"), ("Seconds he may be out of bounds", "0.6")]);
    project
}

#[test]
fn a_slow_run_takes_a_spent_runner() {
    let project = procession();
    let from = |stamina, pace| format!("walk 60 450\nstamina {stamina}\npull flag\n{pace} 850 450");
    assert_eq!(
        [from(1, "run"), from(0, "walk"), from(0, "run")].map(|it| wins(&project, false, &it)),
        [false, false, true]
    );
    assert!(wins(&project, true, &from(1, "walk")));
}

#[test]
fn a_race_is_planned_from_any_stamina_that_he_can_bring() {
    let project = procession();
    assert_says(project.played_solution(), &["from stamina 0."]);
    project.tune(&[("Stamina lost per second running", "0")]);
    assert_says(project.check().errors, &["the trial \"dash\" cannot be passed", "Win the race"]);
}

#[test]
fn an_escort_goes_on_from_room_to_room() {
    let beside = |spot| format!(r#"distance: "Gap", companion: (who: "gardener", from: "{spot}")"#);
    let project = with_limit("Escort", &beside("flag"));
    project.edit(PUZZLES, r#"pass: [Set("race-won"),"#, r#"pass: [Go("shed", "door"), Begin("onward"),"#);
    let onward =
        r#"kind: Escort, room: "shed", start: "door", goal: Reach("chest"), pass: [Set("race-won")], fail: []"#;
    project.edit(
        PUZZLES,
        "\"tea\": (",
        &format!("\"onward\": (name: \"on\", {onward}, {}), \"tea\": (", beside("door")),
    );
    project.tune(&[("Gap", "2")]);
    project.played_solution();
    assert!(!wins(&project, false, "pull flag\nwait 20"));
    assert!(!wins(&project, false, "pull flag\nrun 850 450 for 20"));
}

#[test]
fn a_trial_chooses_what_a_loss_restores() {
    for (restores, stamina) in [("Fresh", 1.0), ("Start", 0.5), ("Nothing", 0.3)] {
        let project = with_limit("Fast", &format!("clock: \"Short\", restores: {restores}"));
        project.tune(&[("Short", "0.5"), ("Stamina lost per second running", "0.4")]);
        let left = project.printed("walk 60 450\nstamina 0.5\npull flag\nrun 850 450\nprint", "stamina");
        assert_near(left[0], stamina, 0.02);
    }
}
