//! The map, for quick travel to places already seen.

use bevy::prelude::*;

use super::{
    MenuAction,
    sheet::{Contents, paper},
    widgets::MenuButton,
};
use crate::game::{
    files::asset_path,
    hud::style::*,
    play::Control,
    schedule::Menu,
    view::{CANVAS, Painting},
};

const SIZE: Vec2 = Vec2::new(1100.0, 620.0);
const TAG: Vec2 = Vec2::new(156.0, 30.0);
/// The place's picture, over its tag, takes clicks too.
const PICTURE_HEIGHT: f32 = 50.0;

/// Loaded apart from the rest of the interface, so that the title need not wait for it.
pub fn painting(server: &AssetServer) -> Painting {
    Painting::of(&server.load(asset_path("art/ui/map.svg")))
}

pub fn draw(veil: &mut ChildSpawnerCommands, contents: &Contents) {
    let (story, state, fonts) = (&contents.status.story, &contents.status.playthrough.state, &contents.fonts);
    let corner = (CANVAS - SIZE) / 2.0 - Vec2::Y * 18.0;
    let is_free = contents.status.control() == Control::Free;
    let mut map = veil.spawn((at(corner.x, corner.y, SIZE.x, SIZE.y), painting(&contents.server).in_node()));
    paper(&mut map);
    map.with_children(|map| {
        for (id, room) in story.rooms.iter().filter(|&(id, _)| state.flavour.visited.contains(story.rooms.name(id))) {
            let Some(centre) = room.map.map(|centre| centre.as_vec2()) else { continue };
            let (backing, colours, action) = if id == state.progress.place.room {
                (RED, [CREAM; 2], MenuAction::Open(Menu::Closed))
            } else if is_free && story.travel(state, id).is_some() {
                (NAVY, [CREAM, GOLD], MenuAction::Travel(story.rooms.name(id).to_owned()))
            } else {
                (CREAM, [FADED; 2], MenuAction::Open(Menu::Map))
            };
            let place =
                at(centre.x - TAG.x / 2.0, centre.y - TAG.y / 2.0 - PICTURE_HEIGHT, TAG.x, PICTURE_HEIGHT + TAG.y);
            let tag =
                Node { border_radius: BorderRadius::all(px(7)), ..centred(at(0.0, PICTURE_HEIGHT, TAG.x, TAG.y)) };
            let name = label(&room.name, fonts.bold(20.0), colours[0]);
            map.spawn((
                place,
                MenuButton { action, colours },
                children![(tag, BackgroundColor(backing), children![name])],
            ));
        }
    });
    let advice = if is_free && state.progress.trial.is_none() {
        "Choose a place you have been to. Esc puts the map away."
    } else {
        "No short cuts just now."
    };
    veil.spawn((
        centred(at(0.0, CANVAS.y - 60.0, CANVAS.x, 44.0)),
        BackgroundColor(NIGHT),
        children![label(advice, fonts.italic(24.0), CREAM)],
    ));
}
