//! People who move and tire while the player is in control, and the trails that they leave.

use bevy::prelude::*;
use second_wind::game::render::TrailMark;

use crate::harness::{Actor, Game, Project, assert_near, assert_says};

const ROOM: &str = "levels/yard/room.ron";

fn with_errand(errand: &str) -> Project {
    let project = Project::small();
    project.insert(ROOM, "at: \"bed\"", &format!(", {errand}"));
    project
}

fn gardener(game: &Game) -> Actor {
    game.actor(game.story().characters.id("gardener").unwrap())
}

#[test]
fn a_stroller_is_clicked_on_the_move_stops_to_talk_and_goes_on() {
    let project = with_errand(r#"stroll: ["door"]"#);
    let mut game = Game::playing(&project);
    game.until("half the way", |game| gardener(game).position.x < 400.0);
    game.click_with(MouseButton::Right, game.thing("gardener"));
    let stopped = gardener(&game).position;
    game.settle();
    game.seconds(3.0);
    assert_eq!((game.said(), gardener(&game).position), (vec!["Yes?"], stopped));
    assert_near(game.hero().position.x, stopped.x - 100.0, 1.0);

    game.script("say \"Bye\"");
    game.until("the far stop", |game| gardener(game).position.x == 160.0);
}

#[test]
fn a_stroller_does_not_stop_where_the_hero_stands() {
    let project = with_errand(r#"stroll: ["door"]"#);
    let script = "run 160 420\nwait 40\n".to_owned() + &"wait 1\nprint gardener\n".repeat(30);
    assert_eq!(project.printed(&script, "x"), [700.0; 30]);
}

#[test]
fn a_runner_tires_by_his_own_curves_and_a_save_keeps_his_place_and_breath() {
    let project = with_errand(r#"makes_for: "flag", pace: Run"#);
    project.tune(&[("Gardener: Stamina lost per second running", "0.25")]);
    let script = "wait 1\nprint gardener\nsave off\nwait 30\nprint gardener\nload off\nprint gardener";
    let (xs, stamina) = (project.printed(script, "x"), project.printed(script, "stamina"));
    assert!(xs[0] < 600.0 && xs[1..] == [60.0, xs[0]], "{xs:?}");
    assert_near(stamina[0], 0.75, 0.01);
    assert_eq!(stamina[1..], [1.0, stamina[0]]);
    assert_says(project.replay("go shed\nprint gardener").succeeds(), &["room=none"]);
}

#[test]
fn a_follower_keeps_near_from_room_to_room() {
    let project = with_errand("follows: true");
    project.insert(
        "levels/shed/room.ron",
        "map: (500, 300),",
        r#"cast: [(who: "gardener", at: "chest", follows: true)],"#,
    );
    let mut game = Game::playing(&project);
    for script in ["walk 60 500\nwait 9", "go shed", "walk 1100 450\nwait 12"] {
        game.script(script);
        let gap = gardener(&game).position.distance(game.hero().position);
        assert!(gardener(&game).is_on_stage && (50.0..250.0).contains(&gap), "{gap} after {script}");
    }
}

#[test]
fn one_who_labours_off_stage_sets_the_speed_of_another() {
    let project = Project::small();
    project.insert(
        "levels/game.ron",
        "name: \"Pepe\"",
        r#", gaits: [(when: "in shed", curves: "Sail", stamina_of: "gardener")]"#,
    );
    project.insert("levels/game.ron", "name: \"Gardener\"", r#", labours: "in shed""#);
    project.tune(&[("Sail: Max speed per stamina", "4 44"), ("Gardener: Stamina lost per second running", "0.25")]);
    let mut game = Game::playing(&project);
    game.script("go shed\nwait 2.5\nrun 1100 450 for 0.5");
    assert_near(game.hero().speed_kmh, 14.0, 0.3);

    let stamina =
        project.printed(&format!("go shed\n{}", "wait 1\nprint gardener\nsave on\nload on\n".repeat(9)), "stamina");
    let turns = stamina.array_windows().filter(|[a, b, c]| (b > a) != (c > b)).count();
    assert!(turns >= 2 && stamina.iter().any(|&it| it < 0.1), "he rests when spent, and then goes on: {stamina:?}");
}

#[test]
fn a_trail_is_a_graph_of_speed_and_follows_a_saved_curve() {
    let project = Project::small();
    let trail = r#"trails: [(who: "gardener", path: ["flag", "lever"], pace: Run, every: "Drip", mark: "blot")],"#;
    project.insert("levels/yard/scenery.ron", "(", trail);
    project.write("assets/art/marks/blot.svg", project.read("assets/art/items/apple.svg"));
    project.tune(&[("Drip", "0.5"), ("Gardener: Max speed per stamina", "9 9")]);
    let gaps = |game: &Game| {
        let mut xs = game.all::<(&TrailMark, &Transform), _>(|(_, place)| place.translation.x);
        xs.sort_by(f32::total_cmp);
        Vec::from_iter(xs.array_windows().map(|[a, b]| (b - a).round()))
    };
    let mut game = Game::playing(&project);
    let even = gaps(&game);
    assert!(even.len() > 4 && even[1..4] == [even[1]; 3], "{even:?}");

    project.edit("assets/curves/pepe.xml", "Output='9 9'", "Output='1 12'");
    game.wait_for("the new trail", |game| gaps(game) != even);
    assert!(gaps(&game)[1..4].is_sorted_by(|a, b| a > b), "{:?}", gaps(&game));
}

#[test]
fn a_bad_errand_is_refused_at_its_line() {
    for (errand, cause) in
        [(r#"stroll: ["dor"]"#, "unknown spot"), (r#"makes_for: "flag", follows: true"#, "give only one")]
    {
        assert_says(with_errand(errand).check().errors, &["levels/yard/room.ron:5: ", cause]);
    }
}
