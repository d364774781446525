//! Stamina as a condition and an effect, replies that are cut short, and the Puff Card.

use bevy::prelude::*;
use second_wind::game::story::Preferences;

use crate::harness::{Game, Project, assert_near, assert_says};

const ROOM: &str = "levels/yard/room.ron";
const TALK: &str = "levels/yard/talk.ron";
const BOAST: &str = r#"(say: "I have taken the castle road twice today, uphill.", then: [Say("gardener", "And?")], marks: [
    (after: "taken", then: [Say("gardener", "Taken what?")]),
    (after: "the castle", then: [Set("conquered"), Say("gardener", "I surrender.")]),
]),"#;

/// It cannot be won without the middle length of the boast.
fn boasting() -> Project {
    let project = Project::small();
    project.insert(TALK, "\"chat\": [", BOAST);
    project.edit(ROOM, "when: \"race-won\"", "when: \"race-won and conquered\"");
    project
}

#[test]
fn a_reply_is_cut_at_the_last_mark_that_his_breath_reaches() {
    let project = boasting();
    let mut game = Game::playing(&project);
    game.script("talk to gardener");
    for (stamina, said, unsaid, answer) in [
        (0.0, "I have taken…", " the castle road twice today, uphill.", "Taken what?"),
        (0.5, "I have taken the castle…", " road twice today, uphill.", "I surrender."),
        (1.0, "I have taken the castle road twice today, uphill.", "", "And?"),
    ] {
        game.script(&format!("stamina {stamina}\nwait 5"));
        let greyed = game.all::<(&TextSpan, &TextColor), _>(|(span, colour)| (span.0.clone(), colour.0.alpha() < 1.0));
        assert_eq!(String::from_iter(greyed.into_iter().filter(|it| it.1).map(|it| it.0)), unsaid);
        game.script("say 1");
        assert_eq!(game.said().last_chunk(), Some(&[said, answer]));
    }
}

#[test]
fn his_breath_is_held_only_in_a_conversation_that_has_marks_and_a_save_keeps_it() {
    let script = "walk 600 420\nstamina 0.4\ntalk to gardener\nwait 9\nsave held\nload held\nwait 9\nprint\nsay \"Bye\"\nwait 9\nprint";
    let held = boasting().printed(script, "stamina");
    assert_near(held[0], 0.4, 0.01);
    assert_eq!((held[1], Project::small().printed(script, "stamina")), (1.0, vec![1.0, 1.0]));
}

#[test]
fn the_solution_does_the_running_that_a_band_takes() {
    let solution = boasting().played_solution();
    assert!(solution.contains("\nrun ") && !solution.contains("\nstamina"), "{solution}");
}

#[test]
fn a_band_that_he_cannot_reach_is_no_way_to_the_ending() {
    for change in [("Words per breath", "14 14"), ("Stamina lost per second running", "0")] {
        let project = boasting();
        project.tune(&[change]);
        assert_says(project.check().errors, &["the ending cannot be reached"]);
    }
}

#[test]
fn a_rule_reads_the_stamina_that_he_arrives_with_and_an_effect_sets_it() {
    let project = Project::small();
    let rules = r#"(on: "push bell", when: "stamina < 0.3", then: [Stamina("Sip"), Say("pepe", "Better.")]),"#;
    project.insert(ROOM, "rules: [", rules);
    project.tune(&[("Sip", "0.6")]);
    let run =
        project.replay("push bell\nprint said\nstamina 0.1\npush bell for 0.05\nsave sip\nload sip\nprint said\nprint");
    assert_says(run.succeeds(), &["said=pepe No push.\nsaid=pepe Better.\n", "stamina=0.600"]);
}

#[test]
fn with_relaxed_timing_he_recovers_slowly_only_where_breath_matters() {
    let project = boasting();
    let mut game = Game::playing(&project);
    game.app.world_mut().resource_mut::<Preferences>().relaxed_timing = true;
    let [yard, shed] = ["", "go shed"].map(|way| {
        game.script(&format!("{way}\nstamina 0\nwait 1"));
        game.hero().stamina
    });
    assert!(yard > 0.0 && yard < shed / 2.0, "{yard} {shed}");
}

#[test]
fn the_puff_card_follows_the_curve_in_force() {
    let project = Project::small();
    project.insert(
        "levels/game.ron",
        "name: \"Pepe\"",
        r#", puff_card: "bridge-down", gaits: [(when: "has apple", curves: "Bees")]"#,
    );
    project.tune(&[("Bees: Max speed per stamina", "26 11")]);
    let mut game = Game::playing(&project);
    for (script, card) in
        [("wait 1", None), ("pull lever\nwait 4", Some("30 km/h")), ("pick up tree\nwait 4", Some("11 km/h"))]
    {
        game.script(script);
        game.frames(2);
        assert_eq!(game.texts().into_iter().map(|it| it.0).find(|text| text.ends_with("km/h")).as_deref(), card);
    }
    game.point((1200.0, 60.0));
    game.frames(1);
    assert!(!game.shows("km/h"), "it makes way for the pointer");
}

#[test]
fn a_bad_mark_or_stamina_is_refused_at_its_line() {
    for (file, after, text, cause) in [
        (TALK, "\"Three.\",", r#"marks: [(after: "Four")],"#, "the reply has no \"Four\""),
        (ROOM, "\"pull lever\",", r#"when: "stamina < 3","#, "a number from 0 to 1"),
        (ROOM, "look: \"A bell.\"", r#", when: "stamina < 0.3""#, "cannot be read here"),
        (ROOM, "\"pull lever\", then: [", r#"Stamina("Nothing"),"#, "no curve file has a Parameter named \"Nothing\""),
        (ROOM, "\"pull lever\", then: [", r#"Gait("Tea", "Seconds for the dash"),"#, "such as \"Tea: Max speed"),
    ] {
        let project = Project::small();
        let line = project.insert(file, after, text);
        assert_says(project.check().errors, &[&format!("{file}:{line}: "), cause]);
    }
}
