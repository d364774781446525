//! Curves that follow the game. The first six tests carry out the manual's recipes, in the manual's own text.

use std::fs;

use crate::harness::{Game, Project, assert_near, assert_says, repository};

const PEPE: &str = "assets/curves/pepe.xml";
const GEOMETRY: &str = "levels/yard/geometry.ron";

/// Each block of a recipe goes into the file that is named before it, after the text that is named last.
fn follow_recipe(project: &Project, title: &str) {
    let manual = fs::read_to_string(repository().join("docs/designer.md")).unwrap();
    let recipe = manual.split("\n### ").find(|section| section.starts_with(title)).unwrap();
    for [prose, block] in recipe.split("\n## ").next().unwrap().split("```").collect::<Vec<_>>().as_chunks().0 {
        let [.., file, after] = prose.split('`').skip(1).step_by(2).collect::<Vec<_>>()[..] else { panic!("{prose}") };
        project.edit(file, after, &format!("{after}\n{}", block.split_once('\n').unwrap().1));
    }
}

#[test]
fn a_heavy_item_slows_him_while_he_holds_it() {
    let project = Project::real();
    follow_recipe(&project, "A heavy item");
    let script = "print\npick up tubes\nwait 4\nprint\nsave laden\nload laden\nprint";
    assert_eq!(project.printed(script, "max_speed"), [30.0, 20.0, 20.0]);
    project.played_solution();
}

#[test]
fn an_uphill_stretch_slows_him_and_drains_even_a_walker() {
    let (level, sloping) = (Project::real(), Project::real());
    follow_recipe(&sloping, "An uphill stretch");
    let script = "walk 400 490\nprint\nwalk 1000 490\nprint\nwait 4\nprint\nwalk 400 490\nprint";
    let [flat, steep] = [&level, &sloping].map(|project| project.printed(script, "time"));
    assert!(steep[1] - steep[0] > 1.2 * (flat[1] - flat[0]) && steep[3] - steep[2] < 0.95 * (flat[3] - flat[2]));
    let stamina = sloping.printed(script, "stamina");
    assert!(stamina[1] < 0.9 && stamina[3] == 1.0, "{stamina:?}");
}

#[test]
fn drain_may_depend_on_stamina() {
    let project = Project::real();
    follow_recipe(&project, "Drain that depends");
    let lost_from = |stamina: f64| {
        (stamina - project.printed(&format!("stamina {stamina}\nrun 1100 490 for 0.1\nprint"), "stamina")[0]) * 10.0
    };
    assert_near(lost_from(1.0), 0.3, 0.02);
    assert_near(lost_from(0.2), 0.1, 0.02);
}

#[test]
fn a_coffee_speeds_him_up_for_a_while_and_a_save_keeps_what_is_left() {
    let project = Project::real();
    follow_recipe(&project, "A coffee");
    let script =
        "stamina 0\npull tubes\nprint\nwait 15\nsave hot\nwait 10\nprint\nload hot\nwait 4.9\nprint\nwait 0.2\nprint";
    assert_eq!(project.printed(script, "max_speed"), [45.0, 30.0, 45.0, 30.0]);
    project.played_solution();
}

#[test]
fn someone_strolls_from_spot_to_spot_and_back() {
    let project = Project::real();
    follow_recipe(&project, "Someone who strolls");
    let xs = project.printed(&"wait 0.5\nprint baltasar\n".repeat(140), "x");
    let stops = Vec::from_iter(xs.chunk_by(|a, b| a == b).filter(|still| still.len() > 1).map(|still| still[0]));
    assert_eq!(stops[..4], [450.0, 1200.0, 165.0, 450.0]);
}

#[test]
fn a_reply_depends_on_breath() {
    let project = Project::real();
    follow_recipe(&project, "A reply that depends");
    let answer = |stamina| project.replay(&format!("pull tubes\nstamina {stamina}\nsay 1\nprint said")).succeeds();
    assert_eq!([answer(0), answer(1)], ["said=remedios You RESIGN?\n", "said=remedios So do we all.\n"]);
    project.run(&["check", "--stats"]).succeeds();
}

#[test]
fn a_gait_s_entries_win_over_the_room_s_and_those_over_the_character_s() {
    use second_wind::motion::GaitEntry::*;
    let project = Project::small();
    let gaits =
        r#"curves: "Own", gaits: [(when: "has apple", curves: "First"), (when: "has letter", curves: "Second")]"#;
    project.edit("levels/game.ron", "name: \"Pepe\"", &format!("name: \"Pepe\", {gaits}"));
    project.edit("levels/yard/room.ron", "map:", "curves: \"Room\", map:");
    let names = ["Acceleration", "Walking stride length", "Running stride length"];
    let layers = [("Own", 1, 3), ("Room", 2, 2), ("First", 3, 1), ("Second", 4, 1)];
    let entries = layers.iter().flat_map(|&(prefix, value, count)| {
        names[..count].iter().map(move |name| format!("<Parameter Name='{prefix}: {name}' Value='{value}'/>"))
    });
    project.edit(PEPE, "</Tuning>", &format!("{}</Tuning>", String::from_iter(entries)));
    let mut game = Game::playing(&project);
    for (script, values) in [
        ("", [4.0, 2.0, 1.0, 30.0]),
        ("pick up tree", [3.0, 2.0, 1.0, 30.0]),
        ("go shed\nuse apple with letter", [1.0, 1.0, 1.0, 30.0]),
    ] {
        game.script(&format!("{script}\nwait 0.1"));
        let gait = game.of_hero::<second_wind::game::world::Gait>();
        assert_eq!([Acceleration, WalkingStride, RunningStride, MaxSpeed].map(|entry| gait.at(entry, 1.0)), values);
    }
}

#[test]
fn a_race_is_judged_with_the_gait_that_he_has_at_the_time() {
    let with_gait = |when: &str| {
        let project = Project::small();
        project.edit(
            "levels/game.ron",
            "name: \"Pepe\"",
            &format!(r#"name: "Pepe", gaits: [(when: "{when}", curves: "Laden")]"#),
        );
        project.edit(PEPE, "</Tuning>", "<Parameter Name='Laden: Max speed per stamina' Value='5'/></Tuning>");
        project
    };
    let light_later = with_gait("has letter");
    let solution = light_later.run(&["check", "--solution"]).succeeds();
    assert!(solution.find("apple with letter").unwrap() < solution.find("pull flag").unwrap(), "{solution}");
    light_later.replay(&solution).succeeds();
    assert_says(with_gait("has parcel").check().errors, &["a dead end: \"use apple with letter\""]);
}

#[test]
fn a_bad_gait_or_slope_is_refused_at_its_line() {
    let slope = |fields: &str| format!(r#"slopes: {{"hill": ({fields}, uphill: Up)}}, areas:"#);
    let gait = |fields: &str| format!(r#"name: "Pepe", gaits: [({fields})]"#);
    for (file, from, to, cause) in [
        (GEOMETRY, "areas:", slope("shape: [(0, 0), (9, 9)], rise: 1"), "three corners"),
        (GEOMETRY, "areas:", slope("shape: [(0, 0), (9, 9), (0, 9)], rise: -1"), "rise must be from 0 to 10"),
        (GEOMETRY, "areas:", slope("shape: [(0, 0), (9, 9), (0, 9)], rise: NaN"), "rise must be from 0 to 10"),
        ("levels/game.ron", "name: \"Pepe\"", gait(r#"when: "rung", curves: "Bees""#), "such as \"Bees: Max speed"),
        ("levels/game.ron", "name: \"Pepe\"", gait(r#"when: "noted heard", curves: "Gardener""#), "a note is flavour"),
        (PEPE, "</Tuning>", "<Curve Name='Acceleration' Input='0 1' Output='0 1'/></Tuning>".into(), "reaches 0"),
    ] {
        let project = Project::small();
        let line = project.edit(file, from, &to);
        assert_says(project.check().errors, &[&format!("{file}:{line}: "), cause]);
    }
}
