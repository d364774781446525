//! The map, for quick travel to places already seen.

use super::actions::MenuAction;
use super::page::{FillPage, MenuOverlay};
use crate::game::theme::prelude::*;

const MAP: Vec2 = Vec2::new(1100.0, 620.0);
const TAG: Vec2 = Vec2::new(156.0, 30.0);
/// The place's picture, over its tag, takes clicks too.
const PICTURE_HEIGHT: f32 = 50.0;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), prefetch_map)
        .add_systems(Update, draw_map.run_if(in_state(Menu::Map)).in_set(FillPage));
}

/// Loaded apart from the rest of the interface, so that the title need not wait for it.
fn map_request(story: &Story, server: &AssetServer) -> RasterRequest {
    RasterRequest::fitted(&server.load(asset_path(&story.map)), MAP)
}

fn prefetch_map(story: Res<LoadedStory>, server: Res<AssetServer>, mut commands: Commands) {
    commands.spawn((map_request(&story, &server), RasterPriority::Prefetch, DespawnOnExit(Screen::Playing)));
}

fn draw_map(
    overlay: Single<Entity, Added<MenuOverlay>>,
    (story, state, mode, server): (Res<LoadedStory>, Res<StoryState>, Res<InputMode>, Res<AssetServer>),
    mut commands: Commands,
) {
    let (corner, is_free) = ((CANVAS - MAP) / 2.0 - Vec2::Y * 18.0, *mode == InputMode::Free);
    let paper = (
        node_at(corner.x, corner.y, MAP.x, MAP.y),
        map_request(&story, &server).in_node(),
        Pickable::default(),
        (AwaitsPicture, Visibility::Hidden),
    );
    let mut map = commands.spawn((paper, ChildOf(*overlay)));
    for (id, room) in story.rooms.iter().filter(|&(id, _)| state.flavour.visited.contains(story.rooms.name(id))) {
        let Some(corner) = room.map.map(|centre| centre.as_vec2() - TAG / 2.0) else { continue };
        let (backing, [text, hovered], action) = if id == state.progress.place.room {
            (RED, [CREAM; 2], MenuAction::Open(Menu::Closed))
        } else if is_free && story.travel(&state, id).is_some() {
            (NAVY, [CREAM, GOLD], MenuAction::Travel(story.rooms.name(id).to_owned()))
        } else {
            (CREAM, [FADED; 2], MenuAction::Open(Menu::Map))
        };
        let (tag, name) =
            (rounded(7.0, centred(Node { min_width: px(TAG.x), height: px(TAG.y), ..padded(8.0, 0.0) })), &room.name);
        let tag = (
            tag,
            BackgroundColor(backing),
            children![(worded(Wording::story(name), bold(20.0), text), TextLayout::no_wrap())],
        );
        let place = node_at(corner.x, corner.y - PICTURE_HEIGHT, TAG.x, PICTURE_HEIGHT + TAG.y);
        let place = Node { justify_content: JustifyContent::End, ..centred(place) };
        map.with_child((place, triggers(action), ButtonStyle::plain(Color::NONE, text, hovered), children![tag]));
    }
    let can_travel = is_free && state.progress.trial.is_none();
    let advice = if can_travel { UiText::MapAdvice } else { UiText::MapRefusal };
    let strip = (centred(node_at(0.0, CANVAS.y - 60.0, CANVAS.x, 44.0)), BackgroundColor(NIGHT), ChildOf(*overlay));
    commands.spawn((strip, children![worded(advice, italic(24.0), CREAM)]));
}
