//! From what someone does to the cell that is drawn.

use bevy::math::DVec2;
use bevy::prelude::*;
use second_wind::game::animation::Appearance;
use second_wind::game::render::Strip;
use second_wind::game::targeting::Highlight;
use second_wind::motion::Direction;
use second_wind::story::Verb;

use crate::harness::{Game, Project, assert_near};

fn clip(game: &mut Game) -> (String, bool) {
    let (appearance, sprite) = (game.of_hero::<Appearance>().clone(), game.of_hero::<Sprite>());
    assert_eq!(
        (sprite.texture_atlas.as_ref().unwrap().index, sprite.flip_x),
        (appearance.cell, appearance.is_mirrored)
    );
    (appearance.clip, appearance.is_mirrored)
}

/// The strips of the room that can be seen, by their width.
fn scenery(game: &mut Game) -> Vec<(f32, Vec3)> {
    let mut strips = game.app.world_mut().query::<(&Strip, &GlobalTransform, &InheritedVisibility)>();
    let seen = strips.iter(game.app.world()).filter(|(.., visible)| visible.get());
    seen.map(|(strip, transform, _)| (strip.region().width(), transform.translation())).collect()
}

#[test]
fn the_nearest_direction_wins_with_ties_to_up_down_left_right() {
    use Direction::*;
    let directions =
        [((0, -1), Up), ((0, 1), Down), ((-1, 0), Left), ((1, 0), Right), ((3, 2), Right), ((-2, 3), Down)];
    let ties = [((1, -1), Up), ((-1, -1), Up), ((1, 1), Down), ((-1, 1), Down), ((0, 0), Up)];
    for ((x, y), facing) in directions.into_iter().chain(ties) {
        assert_eq!(Direction::towards(DVec2::new(x.into(), y.into())), facing, "({x}, {y})");
    }
}

#[test]
fn each_direction_picks_its_animation_and_idle_keeps_the_facing() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for (to, direction, is_mirrored) in [
        ((500.0, 310.0), "up", false),
        ((500.0, 520.0), "down", false),
        ((100.0, 470.0), "right", true),
        ((600.0, 470.0), "right", false),
    ] {
        game.click(to);
        game.frames(5);
        assert_eq!(clip(&mut game), (format!("walk-{direction}"), is_mirrored));
        game.click(to);
        assert_eq!(clip(&mut game), (format!("run-{direction}"), is_mirrored));
        game.settle();
        assert_eq!(clip(&mut game), (format!("idle-{direction}"), is_mirrored));
    }
}

#[test]
fn he_talks_reaches_and_bends_double() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.act(Verb::PickUp, "tree");
    game.until("reaching", |game| clip(game).0 == "reach");
    game.settle();
    game.act(Verb::LookAt, "tree");
    game.until("talking", |game| clip(game).0 == "talk");
    game.script("wait 3\nstamina 0");
    assert_eq!(clip(&mut game).0, "winded");
}

#[test]
fn a_diagonal_or_a_very_short_leg_does_not_flicker() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let facings_on = |game: &mut Game, script: &str, repeats: usize| {
        let mut facings = Vec::new();
        for _ in 0..repeats {
            game.script(script);
            facings.push(game.hero().facing);
        }
        facings.dedup();
        facings
    };
    game.script("walk 500.1 510.1");
    assert_eq!(facings_on(&mut game, "walk 300.1 310.1 for 0.02", 60), [Direction::Up]);
    // He must first step 4 px down, to get round the corner of the bridge.
    game.script("pull lever\nwalk 800 426\nwalk 899 426");
    assert_eq!(facings_on(&mut game, "walk 1300 450 for 0.02", 30), [Direction::Right]);
}

#[test]
fn he_shrinks_with_depth_and_walks_behind_things() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let (_, hedge) = scenery(&mut game).into_iter().find(|(width, _)| (40.0..45.0).contains(width)).unwrap();
    for (y, size, is_in_front) in [(500, 1.0, true), (350, 0.8, false)] {
        game.script(&format!("walk 540 {y}\nwait 0.1"));
        let drawn = *game.of_hero::<Transform>();
        assert_near(drawn.scale.x.into(), size, 1e-6);
        assert_eq!(drawn.translation.z > hedge.z, is_in_front);
    }
}

#[test]
fn a_part_moves_and_vanishes_when_it_is_taken() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let fruit =
        |game: &mut Game| scenery(game).into_iter().find(|(width, _)| (20.0..25.0).contains(width)).map(|(_, at)| at);
    let before = fruit(&mut game).unwrap();
    game.seconds(0.2);
    assert!(fruit(&mut game).unwrap().distance(before) > 1.0);
    game.script("pick up tree");
    assert_eq!(fruit(&mut game), None);
}

#[test]
fn the_highlight_follows_the_drawing_and_not_the_hotspot() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let glow = |game: &mut Game| {
        let mut query = game.app.world_mut().query_filtered::<(&Sprite, &Visibility), With<Highlight>>();
        let (sprite, visibility) = query.single(game.app.world()).unwrap();
        sprite.custom_size.filter(|_| visibility != Visibility::Hidden)
    };
    game.point(game.thing("tree"));
    game.wait_for("a highlight", |game| glow(game).is_some());
    // The hotspot is 100 by 190, and the tree a disc of 100.
    assert!(glow(&mut game).unwrap().abs_diff_eq(Vec2::splat(112.0), 2.0));
    game.point((600.0, 50.0));
    assert_eq!(glow(&mut game), None);
}
