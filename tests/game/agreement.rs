//! Stories on which the checker and the game could disagree. `random_stories` looks for more.

use bevy::prelude::KeyCode;
use second_wind::game::world::InputMode;

use crate::harness::{Game, Project, assert_says};

const YARD: &str = "levels/yard/room.ron";
const GEOMETRY: &str = "levels/yard/geometry.ron";
const PUZZLES: &str = "levels/puzzles.ron";
const CURVES: &str = "assets/curves/small.xml";
const PEPE: &str = "assets/curves/pepe.xml";

fn with_rule(rule: &str) -> Project {
    let project = Project::small();
    project.edit(YARD, "rules: [", &format!("rules: [{rule},"));
    project
}

fn paced() -> Project {
    let project = Project::small();
    project.edit(PUZZLES, "kind: Fast", "kind: Paced");
    project.edit(PUZZLES, "clock: \"Seconds for the dash\"", "rival: (who: \"gardener\", from: \"flag\")");
    project
}

#[track_caller]
fn assert_proved_and_won(project: &Project) {
    project.replay(&project.run(&["check", "--solution"]).succeeds()).succeeds();
}

#[test]
fn a_race_whose_goal_is_cut_off_is_lost_when_the_rival_has_stopped() {
    let project = paced();
    project.edit(PUZZLES, "Reach(\"lever\")", "Reach(\"statue\")");
    project.replay("pull flag\nwait 10\npull lever\nexpect flag bridge-down").succeeds();
    assert_proved_and_won(&project);
}

#[test]
fn a_very_slow_rival_can_be_beaten_and_holds_nobody_for_ever() {
    let project = paced();
    project.edit(CURVES, "Output=\"9\"", "Output=\"0.1\"");
    project.edit(CURVES, "</Tuning>", "<Parameter Name='Seconds after which any race is lost' Value='20'/></Tuning>");
    assert_proved_and_won(&project);
    project.replay("pull flag\nwait 21\npull lever\nexpect flag bridge-down").succeeds();
}

#[test]
fn a_race_is_called_off_if_its_rule_takes_him_out_of_its_room() {
    let project = with_rule(r#"(on: "push flag", then: [Begin("dash"), Go("shed", "door")])"#);
    let mut game = Game::playing(&project);
    game.script("push flag");
    assert_eq!((game.input_mode(), game.state().progress.trial), (InputMode::Free, None));
}

#[test]
fn a_dead_end_behind_a_race_that_only_relaxed_timing_can_win_is_found() {
    let project = with_rule(r#"(on: "push flag", then: [Begin("hard")])"#);
    let hard = r#""hard": (name: "it", kind: Fast, room: "yard", start: "flag", goal: Reach("lever"), clock: "Hard", pass: [Lose("letter")], fail: []),"#;
    project.edit(PUZZLES, "trials: {", &format!("trials: {{{hard}"));
    project.edit(CURVES, "</Tuning>", "<Parameter Name='Hard' Value='1'/></Tuning>");
    assert_says(project.check().errors, &["a dead end: passing it", "relaxed timing"]);
}

#[test]
fn a_slow_trial_may_go_by_a_rule() {
    let project = Project::small();
    let rules =
        r#"rules: [(on: "go door", when: "trying tea", then: []), (on: "pull chest", then: [Go("yard", "middle")]),"#;
    project.edit("levels/shed/room.ron", "rules: [", rules);
    assert_says(project.run(&["check"]).succeeds(), &["trial tea: margin +0."]);
    project.edit("levels/shed/room.ron", "Go(\"yard\", \"middle\")", "");
    assert_says(project.check().errors, &["\"tea\" cannot be passed"]);
}

#[test]
fn closing_an_area_from_afar_leaves_him_on_his_own_side() {
    let project = with_rule(r#"(on: "use letter", then: [Clear("bridge-down")])"#);
    // The far bank, the far end of the bridge, and its near end.
    for (x, after) in [(1500, "x=1500.0"), (1080, "x=1100.0"), (920, "x=900.0")] {
        assert_says(project.replay(&format!("pull lever\nwalk {x} 450\nuse letter\nprint")).succeeds(), &[after]);
    }
    let run = project.run(&["check"]);
    assert_says(project.replay(&format!("{}walk 0 450\nprint", run.out)).succeeds(), &["x=1100.0"]);
    assert_says(run.fails_with(1), &["a dead end: \"use letter\""]);
}

#[test]
fn a_bank_with_no_named_spot_can_strand_him_too() {
    let project = with_rule(r#"(on: "use letter", then: [Clear("jetty")]), (on: "pull tree", then: [Set("jetty")])"#);
    project.edit(GEOMETRY, "walk: [", "walk: [[(400, 100), (500, 100), (500, 150), (400, 150)],");
    project.edit(GEOMETRY, "areas: {", "areas: {\"jetty\": [[(400, 150), (500, 150), (500, 300), (400, 300)]],");
    project.edit(YARD, "areas: {", "areas: {\"jetty\": \"jetty\",");
    let script = "pull tree\nwalk 450 120\nuse letter\nsave islet\nload islet\nprint";
    assert_says(project.replay(script).succeeds(), &["x=450.0 y=120.0"]);
    assert_says(project.check().errors, &["a dead end: \"use letter\""]);
}

#[test]
fn a_reply_that_closes_an_area_is_judged_from_where_he_talks() {
    let project = Project::small();
    project.edit("levels/yard/talk.ron", "\"Three.\", then: []", "\"Three.\", then: [Clear(\"bridge-down\")]");
    assert_proved_and_won(&project);
}

#[test]
fn a_hotspot_that_cannot_be_clicked_is_refused_at_its_line() {
    let tree = "[(240, 100), (340, 100), (340, 290), (240, 290)]";
    for (shape, why) in [
        ("[(2100, 100), (2200, 100), (2200, 290)]", "outside the room"),
        ("[(240, 560), (340, 560), (340, 600)]", "outside the room"),
        ("[(240, 100), (240, 100), (240, 100)]", "no area"),
        ("[(120, 150), (200, 150), (200, 290), (120, 290)]", "covered by \"door\""),
    ] {
        let project = Project::small();
        let place =
            format!("{GEOMETRY}:{}: the hotspot \"tree\" can never be clicked", project.edit(GEOMETRY, tree, shape));
        assert_says(project.check().errors, &[&place, why, "the ending cannot be reached"]);
    }
}

#[test]
fn a_hotspot_that_is_covered_or_out_of_view_only_at_times_cannot_be_counted_on_then() {
    let covered = Project::small();
    covered.edit(
        GEOMETRY,
        "[(240, 100), (340, 100), (340, 290), (240, 290)]",
        "[(200, 480), (300, 480), (300, 525), (200, 525)]",
    );
    covered.edit(YARD, "        \"ghost\": (name: \"ghost\", look: \"A ghost.\", when: \"rung\"),\n", "");
    covered.edit(YARD, "things: {", "things: {\"ghost\": (name: \"ghost\", look: \"A ghost.\", when: \"rung\"),");
    let report = covered.check();
    assert_says(report.errors, &["a dead end: \"pull bell\""]);
    assert_says(report.warnings, &["\"tree\" is covered or out of view"]);

    let far = Project::small();
    far.edit(GEOMETRY, "[(820, 200), (880, 200), (880, 290), (820, 290)]", "[(1820, 200), (1880, 200), (1880, 290)]");
    assert_says(far.check().warnings, &["\"lever\" is covered or out of view"]);
}

#[test]
fn a_legal_curve_that_makes_anything_last_for_days_is_refused() {
    for (entry, what) in [
        ("<Curve Name='Walking share of max speed per stamina' Input='0' Output='1e-9'/>", "Pepe’s walk across"),
        ("<Parameter Name='Acceleration' Value='1e-9'/>", "’s walk across"),
        ("<Curve Name='Gardener: Max speed per stamina' Input='0' Output='1e-9'/>", "Gardener’s walk across Yard"),
        ("<Curve Name='Seconds a line shows per length' Input='0' Output='1e6'/>", "this line"),
        ("<Parameter Name='Seconds to fade out or in' Value='1e6'/>", "a fade between rooms"),
        ("<Parameter Name='Seconds a title card shows' Value='1e6'/>", "a title card"),
        ("<Parameter Name='Stamina regained per second standing' Value='1e-9'/>", "the rest before"),
        ("<Parameter Name='Seconds before replies take a click' Value='1e6'/>", "the wait before replies"),
    ] {
        let project = Project::small();
        project.edit(PEPE, "</Tuning>", &format!("{entry}</Tuning>"));
        assert_says(project.check().errors, &[what, "can last over 50 minutes"]);
    }
}

#[test]
fn the_interface_s_own_pictures_and_sounds_are_checked() {
    let project = Project::small();
    project.write("assets/art/ui/map.svg", "<svg>");
    project.write("assets/sound/breath.ogg", "hush");
    assert_says(project.check().errors, &["assets/art/ui/map.svg:1: ", "assets/sound/breath.ogg: "]);
}

#[test]
fn what_would_change_the_tuning_in_silence_gets_a_warning_at_its_line() {
    for (text, warning) in [
        ("<Parameter Name='Acceleraton' Value='1'/>", "nothing reads \"Acceleraton\"; did you mean \"Acceleration\"?"),
        ("<Parameter Name='Seconds for the dish' Value='1'/>", "did you mean \"Seconds for the dash\"?"),
        ("<Parameter Name='Speed of the credit' Value='1'/>", "did you mean \"Speed of the credits\"?"),
        ("<Curve Name='Gardner: Max speed per stamina' Input='0' Output='1'/>", "did you mean \"Gardener: Max speed"),
        ("<!-- one <Parameter Name='Acceleration' Value='1'/> <!-- two -->", "this <!-- is inside a comment"),
        ("<Parameter Name='Acceleration' Value='28'/> -->", "this --> closes no comment"),
    ] {
        let project = Project::small();
        let place = format!("{PEPE}:{}: ", project.edit(PEPE, "</Tuning>", &format!("{text}</Tuning>")));
        let report = project.check();
        assert_eq!(report.errors.to_string(), "");
        assert!(
            report.warnings.iter().any(|it| it.to_string().starts_with(&place) && it.to_string().contains(warning)),
            "{}",
            report.warnings
        );
    }
}

#[test]
fn after_a_curve_is_saved_the_window_finds_a_dead_end_on_one_of_a_race_s_floors() {
    let project = with_rule(r#"(on: "push tree", then: [Set("burnt")])"#);
    project.edit(PUZZLES, "Reach(\"lever\")", "Reach(\"statue\")");
    project.edit(YARD, "\"bridge\": \"bridge-down\"", "\"bridge\": \"not burnt\"");
    let long_way = "[(860, 20), (900, 20), (900, 300), (860, 300)], [(860, 0), (1140, 0), (1140, 20), (860, 20)], [(1100, 20), (1140, 20), (1140, 300), (1100, 300)],";
    project.edit(GEOMETRY, "walk: [", &format!("walk: [{long_way}"));
    project.edit(CURVES, "2.5", "20");
    let mut game = Game::playing(&project);
    game.key(KeyCode::F1);
    game.wait_for("the warning", |game| game.shows("Warning: ") && game.shows("the dash is won by plain walking"));
    assert!(game.shows("! +") && game.problems().is_empty());
    project.edit(CURVES, "20", "3");
    game.wait_for("the dead end", |game| game.shows("a dead end: \"push tree\"") && !game.shows("plain walking"));
}
