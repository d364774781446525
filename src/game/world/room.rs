//! The room that is shown. There is one such entity, and its hotspots and scenery are its children.

use std::sync::Arc;

use bevy::prelude::*;

use super::state::{ShownState, ShownStateChanged};
use crate::game::loading::LoadedStory;
use crate::game::schedule::*;
use crate::story::{self, InRoom, OpenAreas, RoomId, SpotId, WalkableArea};

/// Added at each cut, and inserted again when the story is reloaded.
#[derive(Component, Debug)]
pub struct Room(pub RoomId);

/// The hero is elsewhere, and the camera looks at this spot.
#[derive(Component)]
pub struct Cutaway(pub InRoom<SpotId>);

/// Pauses play while a room, an actor or a close-up is rasterised, so that a slow machine plays just as a fast one does.
#[derive(Component)]
pub struct Rasterising;

#[derive(Component)]
pub struct NavMesh {
    open_areas: OpenAreas,
    /// With the areas that are open now.
    pub open: Arc<WalkableArea>,
    /// With every area.
    pub widest: Arc<WalkableArea>,
}

impl NavMesh {
    fn of(room: &story::Room, shown: &ShownState) -> Self {
        let (open, widest) = (room.walkable_area(&shown.progress).clone(), room.widest_walkable_area().clone());
        Self { open_areas: room.open_areas(&shown.progress), open, widest }
    }
}

#[derive(Event, Clone, Copy, PartialEq)]
pub enum ShowRoom {
    /// Cuts to the hero's room.
    Cut,
    Cutaway(InRoom<SpotId>),
    /// Updates the hero's room from a reloaded story, with no cut.
    Refresh,
}

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(FixedUpdate, Simulation.run_if(is_unpaused.and_then(not(any_with_component::<Rasterising>))))
        .add_observer(show_room)
        .add_observer(update_nav_mesh);
}

fn show_room(
    show: On<ShowRoom>,
    (story, shown): (Res<LoadedStory>, Res<ShownState>),
    earlier: Option<Single<Entity, With<Room>>>,
    mut commands: Commands,
) {
    let cutaway = if let ShowRoom::Cutaway(spot) = *show { Some(spot) } else { None };
    let (id, mut earlier) = (cutaway.unwrap_or(shown.progress.place).room, earlier.map(|room| *room));
    earlier.take_if(|_| *show != ShowRoom::Refresh).into_iter().for_each(|room| commands.entity(room).despawn());
    let entity = earlier.unwrap_or_else(|| commands.spawn_empty().id());
    if let Some(spot) = cutaway {
        commands.entity(entity).insert(Cutaway(spot));
    }
    let name = Name::new(story.rooms.name(id).to_owned());
    commands.entity(entity).insert((Room(id), name, NavMesh::of(&story.rooms[id], &shown)));
    commands.trigger(ShownStateChanged);
}

fn update_nav_mesh(
    _: On<ShownStateChanged>,
    (story, shown): (Res<LoadedStory>, Res<ShownState>),
    room: Single<(&Room, &mut NavMesh)>,
) {
    let (&Room(id), mut nav_mesh) = room.into_inner();
    if nav_mesh.open_areas != story.rooms[id].open_areas(&shown.progress) {
        *nav_mesh = NavMesh::of(&story.rooms[id], &shown);
    }
}
