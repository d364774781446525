//! The stamina bar, and the windsock that droops with it.

use bevy::prelude::*;

use super::style::*;
use crate::game::{
    files::LoadedTuning,
    play::{Body, Hero},
    schedule::Show,
    view::{InterfaceArt, Painted, Painting},
};

const SOCK: Vec2 = Vec2::new(160.0, 100.0);
const BAR_WIDTH: f32 = 100.0;

#[derive(Component)]
struct Sock;

#[derive(Component)]
struct Bar;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (fill_bar, fill_sock).in_set(Show::Interface));
}

pub fn spawn(panel: &mut ChildSpawnerCommands, art: &InterfaceArt) {
    panel.spawn((Sock, at(516.0, 40.0, SOCK.x, SOCK.y), Painting::of(&art.windsock).in_node()));
    panel.spawn((
        Bar,
        Node { border_radius: BorderRadius::MAX, ..at(550.0, 132.0, BAR_WIDTH, 10.0) },
        BackgroundColor(GOLD),
    ));
}

fn fill_bar(
    hero: Single<&Body, With<Hero>>,
    tuning: Res<LoadedTuning>,
    bar: Single<(&mut Node, &mut BackgroundColor), With<Bar>>,
) {
    let (node, mut colour) = bar.into_inner();
    node.map_unchanged(|node| &mut node.width).set_if_neq(px((BAR_WIDTH * hero.walker.stamina as f32).round()));
    colour.set_if_neq(BackgroundColor(if hero.walker.stamina < tuning.staging.tired_below { RED } else { GOLD }));
}

fn fill_sock(hero: Single<&Body, With<Hero>>, sock: Single<(&Painted, &mut ImageNode), With<Sock>>) {
    let (painted, image) = sock.into_inner();
    let Some(strip) = painted.whole() else { return };
    let last = (strip.region.width() / SOCK.x).round() - 1.0;
    let corner = Vec2::X * SOCK.x * (last * hero.walker.stamina as f32).round();
    image
        .map_unchanged(|image| &mut image.rect)
        .set_if_neq(Some(Rect::from_corners(corner * strip.scale, (corner + SOCK) * strip.scale)));
}
