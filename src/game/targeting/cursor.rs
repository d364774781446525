//! The pointer's own picture, which shows exits and the way that they lead.

use bevy::picking::hover::Hovered;
use bevy::window::{CursorIcon, CustomCursor, CustomCursorImage, PrimaryWindow};

use super::hover::Hover;
use crate::game::prelude::*;
use crate::game::render::{InterfaceArt, RasterKind, RasterRequest, Rasterised};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Cursor {
    Plain,
    Hot,
    Exit(Direction),
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Loading), request_cursors)
        .add_systems(Update, set_cursor.in_set(PresentationSystems::Interface));
}

fn request_cursors(art: Res<InterfaceArt>, mut commands: Commands) {
    let exits = [Direction::Up, Direction::Down, Direction::Left, Direction::Right]
        .map(|way| (Cursor::Exit(way), art.exit_arrow(way)));
    for (cursor, drawing) in [(Cursor::Plain, &art.cursor), (Cursor::Hot, &art.cursor_hot)].into_iter().chain(exits) {
        commands.spawn((cursor, RasterRequest { drawing: drawing.clone(), kind: RasterKind::Pixels }));
    }
}

fn set_cursor(
    (hover, details): (Res<Hover>, Query<&Hovered, With<Detail>>),
    cursors: Query<(&Cursor, &Rasterised)>,
    window: Single<(Entity, Option<&CursorIcon>), With<PrimaryWindow>>,
    mut commands: Commands,
) {
    let way_out =
        hover.filter(|target| target.is_exit).and_then(|exit| exit.stand).map(|stand| Cursor::Exit(stand.facing));
    let wanted = way_out.unwrap_or(if hover.is_some() || details.iter().any(Hovered::get) {
        Cursor::Hot
    } else {
        Cursor::Plain
    });
    let Some(picture) = cursors.iter().find(|it| *it.0 == wanted).and_then(|it| it.1.whole()) else { return };
    let (handle, hotspot) = (picture.image.clone(), picture.region.center().as_u16vec2().into());
    let icon = CursorIcon::Custom(CustomCursor::Image(CustomCursorImage { handle, hotspot, ..default() }));
    if window.1 != Some(&icon) {
        commands.entity(window.0).insert(icon);
    }
}
