//! The map, for quick travel to places already seen.

use bevy::prelude::*;

use super::{
    MenuAction,
    sheet::{Contents, paper},
    text_button,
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

pub fn draw(veil: &mut ChildSpawnerCommands, contents: &Contents) {
    let (story, state, fonts) = (&contents.status.story, &contents.status.playthrough.state, &contents.fonts);
    let corner = (CANVAS - SIZE) / 2.0 - Vec2::Y * 18.0;
    let is_free = contents.status.control() == Control::Free;
    let mut map = veil.spawn((
        at(corner.x, corner.y, SIZE.x, SIZE.y),
        Painting::of(&contents.server.load(asset_path("art/ui/map.svg"))).in_node(),
    ));
    paper(&mut map);
    map.with_children(|map| {
        for (id, room) in story.rooms.iter().filter(|&(id, _)| state.flavour.visited.contains(story.rooms.name(id))) {
            let Some(corner) = room.map.map(|centre| centre.as_vec2() - TAG / 2.0) else { continue };
            let mut tag = map.spawn(Node {
                border_radius: BorderRadius::all(px(7)),
                ..centred(at(corner.x, corner.y, TAG.x, TAG.y))
            });
            let font = fonts.bold(20.0);
            if id == state.progress.place.room {
                tag.insert((
                    BackgroundColor(RED),
                    text_button(&room.name, font, [CREAM; 2], MenuAction::Open(Menu::Closed)),
                ));
            } else if is_free && story.travel(state, id).is_some() {
                let travel = MenuAction::Travel(story.rooms.name(id).to_owned());
                tag.insert((BackgroundColor(NAVY), text_button(&room.name, font, [CREAM, GOLD], travel)));
            } else {
                tag.insert((BackgroundColor(CREAM), children![label(&room.name, font, FADED)]));
            }
        }
    });
    let advice = if is_free && state.progress.trial.is_none() {
        "Choose a place you have been to. Esc puts the map away."
    } else {
        "No short cuts just now."
    };
    veil.spawn((
        centred(at(0.0, CANVAS.y - 60.0, CANVAS.x, 44.0)),
        children![label(advice, fonts.italic(24.0), CREAM)],
    ));
}
