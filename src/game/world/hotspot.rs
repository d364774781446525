//! One entity for each thing of the room that can be clicked now.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::actor::{Actors, OnStage, Position};
use super::room::Room;
use super::state::{ShownState, ShownStateChanged};
use super::toggle::ToggleMarker;
use crate::game::loading::LoadedStory;
use crate::game::schedule::*;
use crate::motion::Direction;
use crate::story::{InRoom, ThingId, Verb};

#[derive(Component, Debug)]
pub struct Hotspot(pub InRoom<ThingId>);

/// In the room's pixels.
#[derive(Component, Debug)]
pub struct HitShape {
    pub outline: Vec<DVec2>,
    /// A point well within the outline.
    pub centre: DVec2,
}

/// Where the hero stands to act on it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct StandPoint {
    pub at: DVec2,
    pub facing: Direction,
}

/// What a right click does.
#[derive(Component)]
pub struct DefaultVerb(pub Verb);

#[derive(Component, Default)]
pub struct Exit;

/// The hotspot belongs to this actor, and moves with them.
#[derive(Component)]
pub struct Person {
    pub actor: Entity,
    /// Where they stand when the shape is as it was drawn. None if the room's cast does not have them.
    anchor: Option<DVec2>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(despawn_hotspots)
        .add_observer(sync_hotspots)
        .add_systems(Update, follow_people.in_set(PresentationSystems::Scene));
}

/// Their ids are those of an earlier story.
fn despawn_hotspots(_: On<Insert, Room>, hotspots: Query<Entity, With<Hotspot>>, mut commands: Commands) {
    hotspots.iter().for_each(|hotspot| commands.entity(hotspot).despawn());
}

fn sync_hotspots(
    _: On<ShownStateChanged>,
    (story, shown, actors): (Res<LoadedStory>, Res<ShownState>, Res<Actors>),
    room: Single<(Entity, &Room)>,
    hotspots: Query<(Entity, &Hotspot)>,
    mut commands: Commands,
) {
    let (parent, &Room(room)) = *room;
    for (id, thing) in story.rooms[room].things.iter() {
        let spawned = hotspots.iter().find(|(_, hotspot)| hotspot.0.id == id);
        match (spawned, thing.when.allows(&shown.progress)) {
            (Some((entity, _)), false) => commands.entity(entity).despawn(),
            (None, true) => {
                let name = Name::new(story.rooms[room].things.name(id).to_owned());
                let shape = HitShape { outline: thing.shape.clone(), centre: thing.centre() };
                let mut hotspot = commands.spawn((Hotspot(InRoom { room, id }), name, shape, ChildOf(parent)));
                hotspot.insert(DefaultVerb(thing.default_verb)).toggle::<Exit>(thing.exit.is_some());
                if let Some(stand) = thing.stand {
                    hotspot.insert(StandPoint { at: story[stand].at, facing: story[stand].face });
                }
                if let Some(who) = thing.who {
                    hotspot.insert(Person { actor: actors[who], anchor: story.rooms[room].anchor(thing) });
                }
            }
            _ => {}
        }
    }
}

fn follow_people(
    story: Res<LoadedStory>,
    actors: Query<Ref<Position>, With<OnStage>>,
    mut hotspots: Query<(&Hotspot, &Person, &mut HitShape)>,
) {
    for (&Hotspot(id), person, mut shape) in &mut hotspots {
        let feet = actors.get(person.actor).ok().filter(|feet| feet.is_changed() || shape.is_added());
        let Some((feet, anchor)) = feet.zip(person.anchor) else { continue };
        let moved = |&point: &DVec2| story.rooms[id.room].carried(point, anchor, feet.0);
        *shape = HitShape { outline: story[id].shape.iter().map(moved).collect(), centre: moved(&story[id].centre()) };
    }
}
