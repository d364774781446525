//! Gives the room its layers, and prefetches its neighbours.

use super::canvas::{CANVAS, Canvas, SCENE};
use super::fade::{Fade, follow_cutscene};
use super::layer::Layer;
use super::request::{RasterKind, RasterPriority, RasterRequest, Rasterised, SCALES};
use super::space::{DrawOrder, part_z, to_world, visible_if};
use super::strips::{IncomingPicture, RoomPicture, Strip};
use crate::game::prelude::*;
use crate::story::{self, Motion};

/// Keeps the pictures of a room that the hero may enter next.
#[derive(Component)]
#[require(RasterPriority::Prefetch)]
pub struct Prefetched(pub RoomId);

pub fn plugin(app: &mut App) {
    let pause = |room: On<Add, Room>, mut commands: Commands| _ = commands.entity(room.entity).insert(Rasterising);
    app.register_required_components::<Room, Transform>()
        .register_required_components::<Room, Visibility>()
        .add_observer(pause)
        .add_systems(
            Update,
            (request_pictures, sharpen_for_shot, build_layers).chain().in_set(PresentationSystems::Scene),
        )
        .add_systems(
            Update,
            (resume_when_ready, follow_cutscene, show_while_playing).chain().in_set(PresentationSystems::Fade),
        );
}

fn room_request(room: &story::Room, percent: u16, server: &AssetServer) -> RasterRequest {
    let parts = room.scenery.parts.iter().map(|part| part.id.clone()).collect();
    RasterRequest { drawing: server.load(asset_path(&room.drawing)), kind: RasterKind::Room { parts, percent } }
}

fn request_pictures(
    (story, server): (Res<LoadedStory>, Res<AssetServer>),
    room: Single<(Entity, &Room), Changed<Room>>,
    earlier: Query<Entity, With<Prefetched>>,
    mut commands: Commands,
) {
    let (entity, &Room(id)) = *room;
    commands.entity(entity).insert((room_request(&story.rooms[id], 100, &server), RasterPriority::Normal));
    earlier.iter().for_each(|earlier| commands.entity(earlier).despawn());
    for next in story.rooms[id].neighbours().chain([id]) {
        commands.spawn((Prefetched(next), room_request(&story.rooms[next], 100, &server), ChildOf(entity)));
    }
}

/// The usual picture stays on show until a sharper one is ready.
fn sharpen_for_shot(
    (story, server, shot): (Res<LoadedStory>, Res<AssetServer>, Option<Res<Shot>>),
    canvas: Res<Canvas>,
    room: Single<(Entity, &Room, &RasterRequest), Without<Rasterising>>,
    mut commands: Commands,
) {
    let (entity, &Room(id), request) = *room;
    let wanted = shot.map_or(100, |shot| if shot.zoom > 1.0 { 200 } else { (100.0 * CANVAS.y / SCENE.max.y) as u16 });
    // A large window's picture is as sharp as any already.
    let wanted = wanted.min((100.0 * SCALES.end() / canvas.scale()).ceil() as u16).max(100);
    if matches!(request.kind, RasterKind::Room { percent, .. } if percent < wanted || (wanted == 100 && percent > wanted))
    {
        let priority = if wanted > 100 { RasterPriority::Background } else { RasterPriority::Normal };
        commands.entity(entity).insert((room_request(&story.rooms[id], wanted, &server), priority));
    }
}

fn build_layers(
    story: Res<LoadedStory>,
    room: Single<(Entity, &Room, &Rasterised), Changed<Rasterised>>,
    never_shown: Query<Entity, With<IncomingPicture>>,
    mut commands: Commands,
) {
    let (entity, &Room(id), rasterised) = *room;
    let parts = &story.rooms[id].scenery.parts;
    never_shown.iter().for_each(|picture| commands.entity(picture).despawn());
    let mut picture = commands.spawn((RoomPicture, ChildOf(entity)));
    let pieces = rasterised.packed.iter().enumerate();
    for (place, piece) in pieces.filter(|(_, piece)| !piece.pixels.layout().patches.is_empty()) {
        let (strip, index) = (Strip::new(rasterised.packed.clone(), place), piece.layer.checked_sub(1));
        let part = index.and_then(|index| parts.get(index));
        let z = part.zip(index).map_or(DrawOrder::Backdrop.z(0), |(part, index)| part_z(part, index));
        let motion = part.and_then(|part| part.motion);
        let pivot = match motion {
            Some(Motion::Sway { pivot, .. } | Motion::Spin { pivot, .. }) => Vec2::new(pivot.0 as f32, pivot.1 as f32),
            _ => strip.region().center(),
        };
        picture.with_child((
            strip,
            Layer { part: index, pivot, can_fade: motion.is_some_and(Motion::can_fade) },
            Transform::from_translation(to_world(pivot).extend(z)),
        ));
    }
}

fn show_while_playing(screen: Res<State<Screen>>, fade: Res<Fade>, mut room: Single<&mut Visibility, With<Room>>) {
    room.set_if_neq(visible_if(*screen == Screen::Playing && !fade.is_dark()));
}

/// Play goes on once all that it waits for is rasterised and uploaded, or has failed to load.
fn resume_when_ready(
    awaited: Query<(Entity, Option<&RasterRequest>, Has<Rasterised>), With<Rasterising>>,
    (server, strips): (Res<AssetServer>, Query<&Strip>),
    new_room: Query<(), (With<Room>, With<Rasterising>)>,
    mut commands: Commands,
) {
    let is_failed = |request: &RasterRequest| server.load_state(&request.drawing).is_failed();
    let is_drawn = awaited.iter().all(|(_, request, is_there)| is_there || request.is_none_or(is_failed));
    // Nothing waits for a sharper picture of the room that is on show.
    if is_drawn && (new_room.is_empty() || !strips.iter().any(|strip| strip.is_awaited)) {
        awaited.iter().for_each(|(entity, ..)| _ = commands.entity(entity).remove::<Rasterising>());
    }
}
