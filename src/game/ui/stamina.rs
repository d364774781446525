//! The stamina bar, and the windsock that droops with it.

use crate::game::render::Rasterised;
use crate::game::theme::prelude::*;
use crate::game::verbs::VerbPanel;

const SOCK: Vec2 = Vec2::new(160.0, 100.0);
const BAR_WIDTH: f32 = 100.0;

/// Droops with this stamina.
#[derive(Component, Default, PartialEq)]
pub struct Windsock(pub f64);

#[derive(Component)]
struct PanelSock;

#[derive(Component)]
struct StaminaBar;

pub fn plugin(app: &mut App) {
    app.add_observer(spawn_gauges)
        .add_systems(Update, (fill_bar, fill_windsocks).chain().in_set(PresentationSystems::Interface));
}

fn spawn_gauges(panel: On<Add, VerbPanel>, art: Res<InterfaceArt>, mut commands: Commands) {
    let sock = (
        PanelSock,
        Windsock::default(),
        node_at(516.0, 40.0, SOCK.x, SOCK.y),
        RasterRequest::of(&art.windsock).in_node(),
    );
    commands
        .entity(panel.entity)
        .with_child(sock)
        .with_child((StaminaBar, rounded(5.0, node_at(550.0, 132.0, BAR_WIDTH, 10.0))));
}

fn fill_bar(
    stamina: Single<&Stamina, With<Hero>>,
    tuning: Res<LoadedTuning>,
    bar: Single<(&mut Node, &mut BackgroundColor), With<StaminaBar>>,
    mut sock: Single<&mut Windsock, With<PanelSock>>,
) {
    sock.0 = stamina.0;
    let (node, mut colour) = bar.into_inner();
    node.map_unchanged(|node| &mut node.width).set_if_neq(px((BAR_WIDTH * stamina.0 as f32).round()));
    colour.set_if_neq(BackgroundColor(if stamina.0 < tuning.staging.tired_below { RED } else { GOLD }));
}

fn fill_windsocks(mut socks: Query<(&Windsock, &Rasterised, &mut ImageNode)>) {
    for (&Windsock(stamina), rasterised, image) in &mut socks {
        let Some(strip) = rasterised.whole() else { continue };
        let last = (strip.region.width() / SOCK.x).round() - 1.0;
        let corner = Vec2::X * SOCK.x * (last * stamina as f32).round();
        let cell = Rect::from_corners(corner * strip.scale, (corner + SOCK) * strip.scale);
        image.map_unchanged(|image| &mut image.rect).set_if_neq(Some(cell));
    }
}
