//! Puts the room's pictures on the stage, and has its neighbours drawn ahead.

use bevy::{prelude::*, sprite::Anchor};

use super::{
    Cut, Figure, Need, Order, Painted, Painting, backdrop::Backdrops, painting::Picture, scenery::Layer,
    sprites::sheet_painting, to_world,
};
use crate::{
    game::{
        files::{LoadedStory, asset_path},
        play::{Actor, HasPicture, Stage, Status},
        schedule::{Screen, Show},
    },
    story::{Depth, Id, Motion, Room},
};

/// Its children are the room's layers.
#[derive(Component)]
#[require(Transform, Visibility)]
struct RoomView(Id<Room>);

#[derive(Component)]
#[require(Need::Ahead)]
struct DrawnAhead;

pub fn plugin(app: &mut App) {
    let systems = (follow_stage, build_layers).chain().in_set(Show::Scene);
    app.init_resource::<HasPicture>().add_systems(Update, (systems, raise_curtain.in_set(Show::Camera)));
}

fn painting(room: &Room, server: &AssetServer) -> Painting {
    let parts = room.scenery.parts.iter().map(|part| part.id.clone()).collect();
    Painting { drawing: server.load(asset_path(&room.drawing)), cut: Cut::Room { parts } }
}

fn follow_stage(
    status: Status,
    server: Res<AssetServer>,
    view: Option<Single<(Entity, &RoomView, &Painting, Option<&Painted>)>>,
    ahead: Query<Entity, With<DrawnAhead>>,
    mut commands: Commands,
) {
    let (story, id) = (&status.story, status.stage.room);
    if !story.is_changed() && view.as_ref().is_some_and(|view| view.1.0 == id) {
        return;
    }
    let wanted = painting(&story.rooms[id], &server);
    // After an edit to the story the same pictures will mostly do, and the room does not blink.
    let kept = view.as_ref().and_then(|view| view.3.filter(|_| *view.2 == wanted).cloned());
    ahead.iter().chain(view.map(|view| view.0)).for_each(|old| commands.entity(old).despawn());
    let mut view = commands.spawn((RoomView(id), wanted));
    if let Some(painted) = kept {
        view.insert(painted);
    }
    for room in story.rooms[id].neighbours().chain([id]).map(|neighbour| &story.rooms[neighbour]) {
        commands.spawn((DrawnAhead, painting(room, &server)));
        for who in room.cast.iter().map(|placement| placement.who).chain([story.hero]) {
            let sheet = &story.sheets[story.characters[who].sheet_in(status.shown())];
            commands.spawn((DrawnAhead, sheet_painting(sheet, room, &server)));
        }
    }
}

fn build_layers(
    story: Res<LoadedStory>,
    view: Single<(Entity, &RoomView, &Painted), Changed<Painted>>,
    mut backdrops: Backdrops,
    mut commands: Commands,
) {
    let (entity, RoomView(room), painted) = *view;
    let parts = &story.rooms[*room].scenery.parts;
    commands.entity(entity).despawn_children();
    if let Some(solid) = painted.whole().and_then(|backdrop| backdrops.solid_part(backdrop)) {
        commands.entity(entity).with_child(solid);
    }
    for (rank, picture) in painted.iter().enumerate().filter_map(|(rank, picture)| Some((rank, picture.as_ref()?))) {
        let index = rank.checked_sub(1);
        let part = index.and_then(|index| parts.get(index));
        let order = part.map_or(Order::Backdrop, |part| match part.depth {
            Depth::Far => Order::Far,
            Depth::Back => Order::Back,
            Depth::Floor(y) => Order::Floor(y as f32),
            Depth::Front => Order::Front,
        });
        let pivot = match part.and_then(|part| part.motion) {
            Some(Motion::Sway { pivot, .. } | Motion::Spin { pivot, .. }) => Vec2::new(pivot.0 as f32, pivot.1 as f32),
            _ => picture.region.center(),
        };
        for patch in picture.patches.iter().filter(|patch| !patch.is_solid) {
            let (pixels, region) = (Picture::pixels_of(patch).as_rect(), picture.region_of(patch));
            commands.entity(entity).with_child((
                Layer { part: index, pivot },
                Sprite { rect: Some(pixels), custom_size: Some(region.size()), ..picture.image.clone().into() },
                Anchor(to_world(pivot - region.center()) / region.size()),
                Transform::from_translation(to_world(pivot).extend(order.z(rank))),
            ));
        }
    }
}

/// Play goes on once the room and its people are painted, or have proved impossible to paint.
fn raise_curtain(
    mut stage: ResMut<Stage>,
    (server, screen): (Res<AssetServer>, Res<State<Screen>>),
    mut view: Single<(&Painting, Has<Painted>, &mut Visibility), With<RoomView>>,
    people: Query<(&Actor, &Painting, &Figure)>,
) {
    view.2.set_if_neq(if *screen == Screen::Playing { Visibility::Inherited } else { Visibility::Hidden });
    let has_failed = |painting: &Painting| server.load_state(&painting.drawing).is_failed();
    let mut on_stage = people.iter().filter(|(actor, ..)| actor.is_on_stage);
    if stage.awaits_picture
        && (view.1 || has_failed(view.0))
        && on_stage.all(|(_, painting, figure)| figure.is_cut || has_failed(painting))
    {
        stage.awaits_picture = false;
    }
}
