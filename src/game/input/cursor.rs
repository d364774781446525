//! The pointer's own picture, which shows exits and the way that they lead.

use bevy::{
    prelude::*,
    window::{CursorIcon, CustomCursor, CustomCursorImage, PrimaryWindow},
};

use super::Hover;
use crate::{
    game::{
        files::LoadedStory,
        schedule::{Screen, Show},
        view::{Cut, InterfaceArt, Painted, Painting},
    },
    motion::Facing,
    story::Noun,
};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Cursor {
    Plain,
    Hot,
    Exit(Facing),
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Loading), paint_cursors).add_systems(Update, choose.in_set(Show::Interface));
}

fn paint_cursors(art: Res<InterfaceArt>, mut commands: Commands) {
    let exits =
        [Facing::Up, Facing::Down, Facing::Left, Facing::Right].map(|way| (Cursor::Exit(way), art.exit_arrow(way)));
    for (cursor, drawing) in [(Cursor::Plain, &art.cursor), (Cursor::Hot, &art.cursor_hot)].into_iter().chain(exits) {
        commands.spawn((cursor, Painting { drawing: drawing.clone(), cut: Cut::Pixels }));
    }
}

fn choose(
    (story, hover): (Res<LoadedStory>, Res<Hover>),
    cursors: Query<(&Cursor, &Painted)>,
    window: Single<(Entity, Option<&CursorIcon>), With<PrimaryWindow>>,
    mut commands: Commands,
) {
    let exit = hover.noun().and_then(Noun::thing).map(|thing| &story[thing]).filter(|thing| thing.exit.is_some());
    let way_out = exit.and_then(|exit| exit.stand).map(|stand| Cursor::Exit(story[stand].face));
    let wanted = way_out.or(hover.noun().map(|_| Cursor::Hot)).unwrap_or(Cursor::Plain);
    let Some(picture) = cursors.iter().find(|(cursor, _)| **cursor == wanted).and_then(|(_, painted)| painted.whole())
    else {
        return;
    };
    let hotspot = picture.region.center().as_u16vec2().into();
    let icon = CursorIcon::Custom(CustomCursor::Image(CustomCursorImage {
        handle: picture.image.clone(),
        hotspot,
        ..default()
    }));
    if window.1 != Some(&icon) {
        commands.entity(window.0).insert(icon);
    }
}
