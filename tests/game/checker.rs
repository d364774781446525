//! `check`, on the real game and on small stories with one fault each.

use second_wind::check::{Limits, Report, hint, open_puzzles};
use second_wind::media::Drawing;

use crate::harness::pictures::picture;
use crate::harness::{Project, assert_says};

const YARD: &str = "levels/yard/room.ron";
const TALK: &str = "levels/yard/talk.ron";
const GEOMETRY: &str = "levels/yard/geometry.ron";
const PUZZLES: &str = "levels/puzzles.ron";

#[test]
fn the_real_game_is_proved_and_its_solution_plays_to_the_credits() {
    let project = Project::real();
    let run = project.run(&["check", "--solution"]);
    assert_eq!(run.err, "", "no warnings");
    let solution = run.succeeds();
    assert!(solution.ends_with("expect ended\n") && !solution.contains("\nstamina"));
    project.replay(&solution).succeeds();
}

#[test]
fn the_real_game_has_its_full_size() {
    let stats = Project::real().run(&["check", "--stats"]).succeeds();
    let counts: Vec<(&str, usize)> = stats
        .lines()
        .map(|line| line.split_once(": ").map(|(name, count)| (name, count.parse().unwrap())).unwrap())
        .collect();
    let least = [
        ("rooms", 16),
        ("characters", 11),
        ("items", 25),
        ("puzzles", 25),
        ("hotspots", 150),
        ("lines", 1000),
        ("words", 10_000),
        ("states", 1),
    ];
    assert_eq!(counts.len(), least.len());
    assert!(counts.iter().zip(least).all(|(count, least)| count.0 == least.0 && count.1 >= least.1), "{stats}");
}

#[test]
fn a_top_speed_of_2_fails_the_real_game_and_names_a_trial() {
    let project = Project::real();
    project.write("assets/curves/pepe.xml", "<Curve Name='Max speed per stamina' Input='0 1' Output='2 2'/>");
    assert_says(
        project.run(&["check"]).fails_with(1),
        &["levels/puzzles.ron:", "the shop door needs", "s; the best run takes"],
    );
}

#[test]
fn the_small_story_is_sound_and_prints_each_margin() {
    let run = Project::small().run(&["check"]);
    assert_eq!(run.err.lines().count(), 1);
    assert_says(&run.err, &["warning: levels/puzzles.ron:4: a hint names \"anvil\""]);
    assert_says(
        run.succeeds(),
        &["trial dash: margin +1.0 s", "trial puff: margin +0.30 stamina", "trial tea: margin +0.", "proved"],
    );
}

/// The file, the text to replace, what to put there, and what the message says about that line.
const FAULTS: [[&str; 4]; 21] = [
    [YARD, "Get(\"apple\")", "Get(\"aple\")", "unknown item \"aple\"; did you mean \"apple\"?"],
    [YARD, "pull lever", "pull levr", "unknown thing or item \"levr\"; did you mean \"lever\"?"],
    [YARD, "pull lever", "pul lever", "unknown verb \"pul\"; did you mean \"pull\"?"],
    [YARD, "to: \"shed\"", "to: \"shad\"", "unknown room \"shad\""],
    [YARD, "Talk(\"chat\")", "Talk(\"chta\")", "unknown topic \"chta\""],
    [YARD, "\"reach\"", "\"reech\"", "has no clip \"reech\"; did you mean \"reach\"?"],
    [YARD, "Say(\"pepe\", \"Ding.\")", "Sound(\"dong\")", "assets/sound/effects/dong.ogg is missing"],
    [YARD, "when: \"rung\"", "when: \"rang\"", "the flag \"rang\" is read but never set; did you mean \"rung\"?"],
    [YARD, "push lever", "pull lever", "is always shadowed by the one at levels/yard/room.ron:"],
    [YARD, ", look: \"A statue.\"", "", "\"statue\" has nothing to say when looked at"],
    [YARD, "A bell.", "A \\\"bell\\\" 鐘.", "the font lacks the letter \"鐘\""],
    [YARD, "verb: PickUp", "verb: Pickup", "unknown word \"Pickup\"; did you mean \"PickUp\"?"],
    [YARD, "when: \"rung\"", "when: \"noted heard\"", "a note is flavour"],
    [YARD, "[Set(\"bridge-down\")]", "[If(\"noted heard\", [Set(\"bridge-down\")], [])]", "would change progress"],
    [TALK, "[Say(\"gardener\", \"First.\")]", "[Leave]", "Leave and End change progress"],
    [TALK, "[Say(\"gardener\", \"Again?\")]", "[Get(\"cup\")]", "a Vary is flavour"],
    [
        GEOMETRY,
        "stand: (160, 420)",
        "stand: (160, 280)",
        "\"door\" at (160, 280) is off the floor; the floor is nearest at (160, 300)",
    ],
    [GEOMETRY, "(1700, 530), (1100, 530)", "(1200, 330), (1100, 530)", "polygon 2 is concave at corner 3"],
    ["levels/yard/scenery.ron", "\"hedge\"", "\"hege\"", "no group or layer named \"hege\""],
    [PUZZLES, "\"Fruit is nice.\", ", "", "the puzzle \"wrap\" has 2 hints"],
    [PUZZLES, "for the dash\"", "for the dish\"", "did you mean \"Seconds for the dash\"?"],
];

#[test]
fn each_kind_of_fault_is_reported_at_its_line() {
    let project = Project::small();
    for [file, from, to, message] in FAULTS {
        let sound = project.read(file);
        let place = format!("{file}:{}: ", project.edit(file, from, to));
        let errors = project.check().errors.to_string();
        assert!(
            errors.lines().any(|line| line.starts_with(&place) && line.contains(message)),
            "no {place}{message} in:\n{errors}"
        );
        project.write(file, sound);
    }
}

#[test]
fn all_problems_are_reported_in_one_run() {
    let project = Project::small();
    project.edit(YARD, "Get(\"apple\")", "Get(\"aple\")");
    project.edit(YARD, ", look: \"A statue.\"", "");
    project.edit(TALK, "then: [Leave]", "then: []");
    project.edit("assets/curves/pepe.xml", "10 12", "1O 12");
    std::fs::remove_file(project.path("assets/art/items/cup.svg")).unwrap();
    project.write("assets/art/rooms/shed.svg", "<svg>\n<g></svg>");
    let messages = [
        "aple",
        "nothing to say",
        "talk.ron:2: the conversation \"chat\" has no way out",
        "1O",
        "cup.svg is missing",
        "shed.svg:2: ",
    ];
    assert_says(project.run(&["check"]).fails_with(1), &messages);
}

#[test]
fn an_exit_that_cannot_be_walked_to_is_reported() {
    let project = Project::small();
    project.edit(YARD, "look: \"A statue.\"", "look: \"A statue.\", exit: (to: \"shed\", at: \"door\")");
    project.edit(YARD, "\"bridge\": \"bridge-down\"", "\"bridge\": \"bridge-down and not bridge-down\"");
    assert_says(project.check().errors, &["the exit \"statue\" can never be walked to"]);
}

#[test]
fn a_dead_end_is_printed_as_the_shortest_script_that_strands_the_player() {
    let traps = [
        // A needed item is lost.
        ("(on: \"give letter to gardener\", then: [Lose(\"letter\")]),", "give letter to gardener\n"),
        // He cuts the bridge from its far side.
        ("(on: \"push statue\", then: [Clear(\"bridge-down\")]),", "pull lever\npush statue\n"),
    ];
    for (rule, script) in traps {
        let project = Project::small();
        let line = project.edit(YARD, "rules: [", &format!("rules: [{rule}"));
        let run = project.run(&["check"]);
        assert_eq!(
            run.out.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>(),
            script.lines().collect::<Vec<_>>()
        );
        project.replay(&run.out).succeeds();
        assert_says(run.fails_with(1), &[&format!("{YARD}:{line}: a dead end")]);
    }
}

#[test]
fn a_failed_trial_is_a_move_too() {
    for (line, step) in [("Lost.", "failing the dash"), ("Spilt.", "failing the tea"), ("Fresh.", "\"push anvil\"")] {
        let project = Project::small();
        project.edit(PUZZLES, &format!("Say(\"pepe\", \"{line}\")"), "Lose(\"letter\"), Set(\"ruined\")");
        let run = project.run(&["check"]);
        project.replay(&(run.out.clone() + "expect flag ruined")).succeeds();
        assert_says(run.fails_with(1), &[&format!("a dead end: {step}")]);
    }
}

#[test]
fn what_can_never_be_reached_is_listed() {
    let project = Project::small();
    project.edit(PUZZLES, "The anvil is no help.", "Be quicker.");
    project.edit(
        YARD,
        "rules: [",
        "rules: [(on: \"push tree\", when: \"delivered\", then: [Say(\"pepe\", \"Too late.\")]),",
    );
    project.edit(TALK, "\"Three.\", then: []", "\"Three.\", then: [If(\"in shed\", [Say(\"pepe\", \"Never.\")], [])]");
    let report = project.check();
    assert_eq!((report.errors.len(), report.warnings.len()), (0, 3));
    assert_says(
        report.warnings,
        &["the rule for \"push tree\" can never", "\"Too late.\" can never", "talk.ron:5: the line \"Never.\""],
    );
}

#[test]
fn an_ending_out_of_reach_or_too_many_states_is_not_proved() {
    let project = Project::small();
    let (story, tuning) = project.load();
    assert_says(
        Report::within(&story, &tuning, Limits { max_nodes: 20, ..Limits::default() }).errors,
        &["not proved", "too many ways"],
    );
    project.edit(YARD, "Get(\"apple\")", "Get(\"cup\")");
    assert_says(project.check().errors, &["the ending cannot be reached", "\"Wrap a present\""]);
}

#[test]
fn a_trial_that_is_too_easy_too_tight_or_too_hard_is_called_so() {
    let with_clock = |seconds: &str| {
        let project = Project::small();
        project.edit("assets/curves/small.xml", "2.5", seconds);
        project
    };
    assert_says(with_clock("9").check().warnings, &["the dash is won by plain walking"]);
    assert_says(with_clock("1.2").check().errors, &["the dash needs 1.2 s; the best run takes 1.5 s"]);
    // The plan is found with the game's own motion, so even a margin of a tick or two holds in play.
    let tight = with_clock("1.5");
    let run = tight.run(&["check", "--solution"]);
    assert_says(&run.err, &["leaves a person only 0.0"]);
    tight.replay(&run.succeeds()).succeeds();

    let paced = Project::small();
    paced.edit(PUZZLES, "kind: Fast", "kind: Paced");
    paced.edit(PUZZLES, "clock: \"Seconds for the dash\"", "rival: (who: \"gardener\", from: \"flag\")");
    assert_says(paced.check().warnings, &["the dash is won by plain running"]);
}

#[test]
fn the_chart_is_a_picture_whatever_the_names() {
    let project = Project::small();
    project.edit(PUZZLES, "Wrap a present", "<Wrap> & 'go'");
    project.run(&["check", "--chart", project.path("chart.svg").to_str().unwrap()]).succeeds();
    Drawing::new(&picture("chart.svg", project.read("chart.svg")).unwrap(), &[]).unwrap();
    let chart = project.read("chart.svg");
    assert_says(&chart, &["&lt;Wrap&gt; &amp;", "Win the race", "Hand it over"]);
    assert_eq!(chart.matches("marker-end").count(), 2, "both of the others lead to the last");
}

#[test]
fn hints_are_for_the_open_puzzles_and_name_nothing_unmet() {
    let (story, tuning) = Project::small().load();
    let state = story.begin().state;
    let mut open: Vec<&str> =
        open_puzzles(&story, &tuning, &state.progress).unwrap().into_iter().map(|id| story.puzzles.name(id)).collect();
    open.sort_unstable();
    assert_eq!(open, ["race", "wrap"]);
    let hints = &story.puzzles[story.puzzles.id("race").unwrap()].hints;
    assert_eq!(
        hints.iter().map(|text| hint(&story, &state, text)).collect::<Vec<_>>(),
        ["Be quick.", "Look around.", "Pull the flag, and run."]
    );
}
