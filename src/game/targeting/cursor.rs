//! The pointer's own picture, which shows exits and the way that they lead.

use bevy::picking::hover::Hovered;
use bevy::window::CursorOptions;
use bevy::window::{CursorIcon, CustomCursor, CustomCursorImage, PrimaryWindow};

use super::hover::Hover;
use crate::game::input::Device;
use crate::game::prelude::*;
use crate::game::render::Canvas;
use crate::game::render::{InterfaceArt, RasterKind, RasterRequest, Rasterised};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Cursor {
    Plain,
    Hot,
    Exit(Direction),
}

pub fn plugin(app: &mut App) {
    let is_outdated = resource_changed::<Canvas>.or_eager(not(any_with_component::<Cursor>));
    let systems = (request_cursors.run_if(is_outdated), set_cursor, hide_cursor).chain();
    app.add_systems(Update, systems.in_set(PresentationSystems::Interface));
}

/// winit hands the pixels on as they are, though X11 and macOS take them as premultiplied, and X11 and Windows as physical.
fn cursor_kind(window_scale: f32) -> RasterKind {
    let is_x11 = cfg!(target_os = "linux") && std::env::var_os("WAYLAND_DISPLAY").is_none_or(|name| name.is_empty());
    let scale = if is_x11 || cfg!(windows) { window_scale.clamp(1.0, 4.0) } else { 1.0 };
    RasterKind::Pixels { percent: (scale * 100.0) as u16, is_premultiplied: is_x11 || cfg!(target_os = "macos") }
}

fn hide_cursor(device: Res<Device>, options: Single<&mut CursorOptions, With<PrimaryWindow>>) {
    options.into_inner().map_unchanged(|options| &mut options.visible).set_if_neq(*device == Device::Pointer);
}

fn request_cursors(
    (art, canvas): (Res<InterfaceArt>, Res<Canvas>),
    earlier: Query<Entity, With<Cursor>>,
    mut commands: Commands,
) {
    earlier.iter().for_each(|cursor| commands.entity(cursor).despawn());
    let exits = [Direction::Up, Direction::Down, Direction::Left, Direction::Right]
        .map(|way| (Cursor::Exit(way), art.exit_arrow(way)));
    for (cursor, drawing) in [(Cursor::Plain, &art.cursor), (Cursor::Hot, &art.cursor_hot)].into_iter().chain(exits) {
        commands.spawn((cursor, RasterRequest { drawing: drawing.clone(), kind: cursor_kind(canvas.window_scale) }));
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
    let (handle, hotspot) = (picture.image.clone(), (picture.size() / 2.0).as_u16vec2().into());
    let icon = CursorIcon::Custom(CustomCursor::Image(CustomCursorImage { handle, hotspot, ..default() }));
    if window.1 != Some(&icon) {
        commands.entity(window.0).insert(icon);
    }
}
