//! From a click to the hero's feet.

use bevy::math::DVec2;
use bevy::prelude::*;
use second_wind::game::loading::LoadedTuning;
use second_wind::game::story::{ApplyEffects, Intent};
use second_wind::game::world::Position;
use second_wind::motion::{GaitEntry, Pace, TICK, Walker};
use second_wind::story::{Change, Effect, Verb};

use crate::harness::{Game, Project, assert_near};

fn is_on_floor(game: &mut Game) -> bool {
    let position = game.hero().position;
    game.story().walkable_area(&game.state().progress).floor.contains(position)
}

#[track_caller]
fn assert_at(game: &mut Game, x: f64, y: f64) {
    assert_near(game.hero().position.distance(DVec2::new(x, y)), 0.0, 0.01);
}

/// Opens or closes the bridge from outside, as a rule of someone else's might.
fn set_bridge(game: &mut Game, is_down: bool) {
    let flag = game.story().flags.id("bridge-down").unwrap();
    game.trigger(ApplyEffects(vec![Effect::change(if is_down { Change::Set(flag) } else { Change::Clear(flag) })]));
}

#[test]
fn a_click_moves_him_along_the_shortest_path() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("pull lever\nwalk 800 520\nwait 2");
    game.click(game.in_room(1200.0, 520.0));
    assert_eq!(game.hero().route().collect::<Vec<_>>()[..2], [DVec2::new(900.0, 470.0), DVec2::new(1100.0, 470.0)]);
    game.until("arriving", |game| {
        assert!(is_on_floor(game));
        !game.hero().is_moving()
    });
    assert_at(&mut game, 1200.0, 520.0);
}

#[test]
fn a_click_off_the_floor_goes_to_the_nearest_point_that_can_be_reached() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.click((1250.0, 500.0));
    game.settle();
    assert_at(&mut game, 900.0, 500.0);
}

#[test]
fn his_speed_follows_the_curve_as_he_tires() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("pull lever\nwalk 30 450\nwait 2");
    game.double_click((1270.0, 450.0));
    game.seconds(0.5);
    for _ in 0..60 {
        let before = game.hero();
        game.frames(1);
        let after = game.hero();
        let kmh = (after.position.x - before.position.x) / 75.0 * 60.0 * 3.6;
        assert_near(kmh, game.max_speed(before.stamina), 1e-6);
        assert!(after.stamina < before.stamina);
    }
}

#[test]
fn a_single_click_walks_at_a_share_of_top_speed_and_restores_stamina() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("stamina 0.1");
    game.click((30.0, 450.0));
    game.seconds(0.5);
    let (hero, gait) = (game.hero(), game.resource::<LoadedTuning>().gait(None));
    assert_near(hero.speed_kmh, game.max_speed(hero.stamina) * gait.at(GaitEntry::WalkingShare, hero.stamina), 0.02);
    assert!(hero.stamina > 0.1);
}

#[test]
fn he_goes_the_same_way_at_any_frame_rate() {
    let project = Project::small();
    let after_a_second = |frames_per_second: u32| {
        let mut game = Game::playing(&project);
        game.frame_time = 0.0;
        game.double_click((30.0, 320.0));
        // A hair over a second in all, so that rounding cannot lose a tick.
        (0..frames_per_second).for_each(|_| game.frame_of(1.001 / f64::from(frames_per_second)));
        game.hero()
    };
    assert!(after_a_second(60).position.x < 300.0);
    assert_eq!([after_a_second(7), after_a_second(240)], [after_a_second(60), after_a_second(60)]);
}

#[test]
fn a_skid_loses_the_stated_share_of_speed_each_second_and_ends_on_the_spot() {
    let project = Project::small();
    project.edit(
        "assets/curves/pepe.xml",
        "</Tuning>",
        r#"<Parameter Name="Speed lost per second when stopping" Value="0.6"/></Tuning>"#,
    );
    let mut game = Game::playing(&project);
    game.script("walk 30 450\nwait 2\nrun 880 450 for 0.8");
    let before = game.hero().speed_kmh;
    game.seconds(1.0);
    assert_near(game.hero().speed_kmh / before, 0.4, 0.01);
    game.settle();
    assert_at(&mut game, 880.0, 450.0);
}

#[test]
fn others_walk_on_curves_of_their_own() {
    let project = Project::small();
    project.edit("assets/curves/pepe.xml", "10 12 18 25 30", "90 90 90 90 90");
    let mut game = Game::playing(&project);
    game.act(Verb::Pull, "bell");
    let mut fastest: f64 = 0.0;
    game.until("the shed", |game| {
        let others = game.story().characters.ids().filter(|&who| who != game.story().hero);
        fastest = others.fold(fastest, |fastest, who| fastest.max(game.actor(who).speed_kmh));
        game.room() == "shed"
    });
    assert_near(fastest, 9.0 * game.resource::<LoadedTuning>().gait(None).at(GaitEntry::WalkingShare, 1.0), 1e-9);
}

#[test]
fn a_hair_outside_the_floor_the_next_click_still_moves_him() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for hair in [1e-9, 0.009, 0.4] {
        let mut bodies = game.app.world_mut().query::<&mut Position>();
        bodies.iter_mut(game.app.world_mut()).for_each(|mut body| body.0 = DVec2::new(900.0 + hair, 500.0));
        game.frames(120);
        game.click(game.in_room(800.0, 460.0));
        game.settle();
        assert_near(game.hero().position.x, 800.0, 1.0);
    }
}

#[test]
fn he_walks_along_a_strip_one_pixel_wide() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("pull lever\nwalk 1600 320\nwait 2");
    game.click(game.in_room(1950.0, 520.0));
    game.until("arriving", |game| {
        assert!(is_on_floor(game));
        !game.hero().is_moving()
    });
    assert_at(&mut game, 1950.0, 520.0);
}

#[test]
fn he_plans_again_when_a_bridge_closes_or_opens() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("pull lever\nwalk 500 450\nwalk 1250 450 for 0.5");
    set_bridge(&mut game, false);
    game.until("stopping", |game| {
        assert!(game.hero().position.x <= 900.0);
        !game.hero().is_moving()
    });
    assert_at(&mut game, 900.0, 450.0);

    game.script("walk 500 450\nwalk 1250 450 for 0.5");
    set_bridge(&mut game, true);
    game.settle();
    assert_at(&mut game, 1250.0, 450.0);
}

#[test]
fn ten_clicks_a_second_cost_neither_speed_nor_stride() {
    let project = Project::small();
    let walk = |clicks: bool| {
        let mut game = Game::playing(&project);
        game.click((30.0, 450.0));
        for tenth in 0..10 {
            if clicks {
                game.click((if tenth % 2 == 0 { 60.0 } else { 30.0 }, 450.0))
            } else {
                game.frames(3)
            }
            game.frames(3);
        }
        game.hero()
    };
    let (pestered, left_alone) = (walk(true), walk(false));
    assert_near(pestered.position.x, left_alone.position.x, 1e-6);
    assert_near(pestered.strides, left_alone.strides, 1e-6);
}

#[test]
fn the_stride_follows_the_ground_covered_up_to_a_top_cadence() {
    let strides_per_metre = |speeds: &str, y: f64| {
        let project = Project::small();
        project.edit("assets/curves/pepe.xml", "10 12 18 25 30", speeds);
        let mut game = Game::playing(&project);
        game.script(&format!("walk 800 {y}\nwalk 30 {y} for 0.3"));
        let (before, gait) = (game.hero(), game.resource::<LoadedTuning>().gait(None));
        game.seconds(0.25);
        let metres = (before.position.x - game.hero().position.x)
            / 75.0
            / game.story().rooms[game.state().progress.place.room].scale.at(y);
        let strides = game.hero().strides - before.strides;
        assert!(strides <= gait.at(GaitEntry::TopCadence, 1.0) * 0.25 + 1e-9);
        strides / metres * gait.at(GaitEntry::WalkingStride, 1.0)
    };
    assert_near(strides_per_metre("9 9 9 9 9", 450.0), 1.0, 1e-6);
    assert_near(strides_per_metre("25 25 25 25 25", 450.0), 1.0, 1e-6);
    assert_near(strides_per_metre("25 25 25 25 25", 310.0), 1.0, 1e-6);
    assert!(strides_per_metre("90 90 90 90 90", 450.0) < 0.6);
}

#[test]
fn a_click_lands_under_the_cursor_in_any_window() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    // The window, its scale, and the logical position that shows the canvas's (400, 480).
    let windows = [
        ((1920, 1080), 1.0, (600.0, 720.0)),
        ((2000, 720), 1.0, (760.0, 480.0)),
        ((640, 1000), 1.0, (200.0, 560.0)),
        ((1920, 1200), 1.5, (400.0, 520.0)),
        ((3000, 1440), 2.0, (510.0, 480.0)),
    ];
    for ((width, height), scale, cursor) in windows {
        game.script("walk 500 450\nwait 3");
        game.resize(width, height, scale);
        game.click(cursor);
        game.settle();
        assert_at(&mut game, 400.0, 480.0);
    }
    game.script("pull lever\nwalk 1600 450\nwait 6");
    game.click((510.0, 480.0));
    game.settle();
    assert_at(&mut game, 720.0 + 400.0, 480.0);
}

#[test]
fn a_frame_of_two_seconds_neither_overshoots_nor_leaves_the_floor() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.script("pull lever\nwalk 800 520\nrun 1200 520 for 0.1");
    for _ in 0..12 {
        game.frame_of(2.0);
        assert!(is_on_floor(&mut game) && game.hero().position.x <= 1200.0);
    }
    assert_at(&mut game, 1200.0, 520.0);
}

#[test]
fn the_systems_and_the_checker_s_walker_agree_tick_for_tick() {
    let project = Project::small();
    let slope =
        r#"slopes: {"hill": (shape: [(400, 0), (1400, 0), (1400, 540), (400, 540)], uphill: Right, rise: 0.3)},"#;
    project.edit("levels/yard/geometry.ron", "areas:", &format!("{slope} areas:"));
    let drain = "<Curve Name='Stamina lost per second running' Input='0 1' Output='0.05 0.3'/>";
    project.edit("assets/curves/pepe.xml", "</Tuning>", &format!("{drain}</Tuning>"));
    let mut game = Game::playing(&project);
    game.script("pull lever\nwalk 30 320\nwait 2");
    let (story, tuning) = project.load();
    let (room, mut walker) = (game.state().progress.place.room, Walker::at(game.hero().position));
    walker.stamina = game.hero().stamina;
    for (x, y, pace, ticks) in
        [(1650.0, 310.0, Pace::Run, 100), (1650.0, 520.0, Pace::Walk, 40), (1950.0, 520.0, Pace::Run, 600)]
    {
        let goal = DVec2::new(x, y);
        game.app.world_mut().write_message(Intent::Walk(goal, pace));
        walker.follow(story.walkable_area(&game.state().progress).floor.path(walker.position, goal).unwrap(), pace);
        for _ in 0..ticks {
            game.frames(1);
            walker.step(
                &story.gait(story.hero, room, &game.state().progress, &tuning),
                story.rooms[room].ground(&tuning),
                TICK,
            );
            assert_eq!((game.hero().position, game.hero().stamina), (walker.position, walker.stamina));
        }
    }
    assert_at(&mut game, 1950.0, 520.0);
}
