//! The four kinds of trial, as they are played.

use second_wind::game::story::Preferences;
use second_wind::game::world::InputMode;
use second_wind::story::{Action, NullSink, Verb};

use crate::harness::{Game, Project};

#[test]
fn a_clock_is_shown_beaten_by_running_and_ready_again_after_a_loss() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.act(Verb::Pull, "flag");
    game.until("the start", |game| game.input_mode() == InputMode::Racing);
    game.click(game.thing("lever"));
    game.seconds(0.9);
    assert!(game.shows("1.5 s") || game.shows("1.6 s"));
    game.settle();
    assert_eq!((game.hero().position.x, game.hero().stamina), (60.0, 1.0));

    game.act(Verb::Pull, "flag");
    game.until("the start", |game| game.input_mode() == InputMode::Racing);
    game.double_click(game.thing("lever"));
    game.settle();
    assert_eq!(game.said(), ["Lost.", "Won."]);
}

#[test]
fn a_slow_trial_crosses_rooms_and_holds_other_business_back() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("go shed\nuse kettle\nopen chest\nlook at chest\ngo yard\ngive cup to gardener");
    assert_eq!(game.said(), ["Not with a full cup.", "A chest.", "Tea!"]);
    assert!(!game.has("junk-1"));
}

#[test]
fn a_spent_trial_goes_by_his_stamina_on_arriving() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("go shed\npush anvil\nrun 1190 450\nrun 110 450\nrun 1190 450\nrun push anvil");
    assert_eq!(game.said(), ["Fresh.", "Spent."]);
}

#[test]
fn the_goat_beats_plain_running_and_plain_walking_and_is_shown_doing_so() {
    let project = Project::real();
    let solution = project.run(&["check", "--solution"]).succeeds();
    let lines: Vec<&str> = solution.lines().collect();
    let first_leg = lines.iter().position(|&line| line == "use start-line").unwrap() + 1;
    project.replay(&(lines[..first_leg].join("\n") + "\nsave start")).succeeds();
    let goal: Vec<&str> = lines[first_leg].split(' ').collect();

    let mut game = Game::playing(&project);
    for (pace, is_relaxed, wins) in [("run", false, false), ("walk", false, false), ("walk", true, true)] {
        game.app.world_mut().resource_mut::<Preferences>().relaxed_timing = is_relaxed;
        game.script(&format!("load start\n{pace} {} {} for 1", goal[1], goal[2]));
        game.frames(2);
        assert!(game.shows("Senator") && game.shows("Pepe"));
        let before = game.state().progress.clone();
        game.script("wait 30");
        let passed = game.story().advance(&before, Action::Pass, &mut NullSink).unwrap();
        assert_eq!(game.state().progress == passed, wins, "{pace}");
    }
}

#[test]
fn relaxed_timing_needs_no_quick_hands() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.app.world_mut().resource_mut::<Preferences>().relaxed_timing = true;
    game.script("pull flag\nwait 1\nwalk 850 450\ngo shed\nuse kettle\nrun go yard\nrun give cup to gardener");
    assert_eq!(game.said(), ["Won.", "Tea!"]);
}

#[test]
fn a_click_on_the_rival_in_mid_race_is_a_click_on_the_course() {
    let project = Project::small();
    project.edit("levels/puzzles.ron", "kind: Fast", "kind: Paced");
    project.edit("levels/puzzles.ron", "clock: \"Seconds for the dash\"", "rival: (who: \"gardener\", from: \"flag\")");
    let mut game = Game::playing(&project);
    game.script("pull flag\nwait 1");
    game.frame_time = 0.0;
    let on_the_rival = game.thing("gardener");
    game.click(on_the_rival);
    assert!(on_the_rival.x < 400.0 && (game.hero().route().last().unwrap().x - f64::from(on_the_rival.x)).abs() < 1.0);
}
