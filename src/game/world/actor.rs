//! One entity for each character of the story, in whichever room they are.

use std::ops::Index;
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::toggle::ToggleMarker;
use crate::game::loading::LoadedStory;
use crate::motion::{self, Direction, Pace, Route};
use crate::storage::RunningGait;
use crate::story::{CharacterId, InRoom, LineId, Sentence, Spot};
use crate::tuning::Tuning;

#[derive(Component, Debug)]
#[require(Position, PreviousPosition, DrawnPosition, Facing, Stamina, Effort, Rise, MaxSpeed, Speed, Strides, Pose)]
#[require(TimedGait, FedBy)]
pub struct Character(pub CharacterId);

#[derive(Component, Default)]
pub struct Hero;

/// In the room that is shown. Others neither move nor are drawn.
#[derive(Component, Default)]
pub struct OnStage;

/// Taken from their usual place by a cutscene or a race.
#[derive(Component, Default)]
pub struct Scripted;

/// Of the feet, in the room's pixels.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Position(pub DVec2);

impl Position {
    /// To within a pixel.
    pub fn is_at(self, point: DVec2) -> bool {
        self.0.distance(point) < 1.0
    }
}

/// As of the tick before.
#[derive(Component, Default)]
pub struct PreviousPosition(pub DVec2);

/// Between the last two ticks, for this frame.
#[derive(Component, Default, PartialEq)]
pub struct DrawnPosition(pub Vec2);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Facing(pub Direction);

/// From 0, spent, to 1, fresh.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Stamina(pub f64);

impl Default for Stamina {
    fn default() -> Self {
        Self(1.0)
    }
}

/// The curves that they move by.
#[derive(Component, Deref)]
pub struct Gait(pub motion::Gait);

/// Laid over their gait until it runs out.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct TimedGait(pub Option<RunningGait>);

impl TimedGait {
    pub fn over(&self, gait: motion::Gait, tuning: &Tuning) -> motion::Gait {
        self.0.iter().fold(gait, |gait, running| tuning.changed_gait(gait, &running.gait.curves))
    }
}

/// The actor at whose stamina their top speed is read, if not at their own.
#[derive(Component, Default, Debug)]
pub struct FedBy(pub Option<Entity>);

/// They tire on the spot, on stage or off.
#[derive(Component, Default, Debug)]
pub struct Labour(pub motion::Labour);

/// They are carrying out the errand of this entry of a room's `cast`.
#[derive(Component, Clone, Copy, Debug)]
pub struct OnErrand {
    pub placement: InRoom<usize>,
    pub stops_made: u32,
    pub paused_ticks: u32,
}

impl OnErrand {
    pub fn move_on(&mut self) {
        (self.stops_made, self.paused_ticks) = (self.stops_made.wrapping_add(1), 0);
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub enum Effort {
    /// They move as if fresh, and their stamina stays as it is.
    #[default]
    Free,
    /// Stamina counts. Relaxed timing gives a rival a `slowdown` above 1.
    Tiring { slowdown: f64 },
}

/// Of the slope underfoot, along the way that they are going. None on level ground, or at rest.
#[derive(Component, Default, Debug)]
pub struct Rise(pub Option<f64>);

/// In km/h.
#[derive(Component, Default, Debug)]
pub struct MaxSpeed(pub f64);

/// In metres a second.
#[derive(Component, Default, Debug)]
pub struct Speed(pub f64);

/// Cycles of two steps taken so far.
#[derive(Component, Default, Debug)]
pub struct Strides(pub f64);

/// The clip that they rest in, if it is not `idle`.
#[derive(Component, Default, PartialEq)]
pub struct Pose(pub Option<Arc<str>>);

/// Insert it to send an actor somewhere. It is removed on arrival.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    pub point: DVec2,
    pub pace: Pace,
    pub routing: Routing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routing {
    /// Over the floor that is open now, as near to the point as it allows.
    OpenFloor,
    /// All the way, through closed areas or off the floor if need be.
    Scripted,
}

/// Present while an actor is moving.
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut)]
pub struct Path(pub Route);

/// Remove this to stop an actor.
pub type Moving = (Destination, Path);

/// What the hero will do on arriving. A new command replaces it, so an old one can never fire.
#[derive(Component, Debug)]
pub struct PendingAction(pub Sentence);

#[derive(Component)]
pub struct Speaking(pub LineId);

/// A clip that a cutscene plays.
#[derive(Component)]
pub struct Gesture(pub Arc<str>);

/// The pointer is over their hotspot.
#[derive(Component, Default)]
pub struct Highlighted;

/// An actor has come to the end of their path.
#[derive(EntityEvent)]
pub struct Arrived(pub Entity);

/// Stops an actor, and puts them somewhere at once.
#[derive(EntityEvent)]
pub struct Teleport {
    pub entity: Entity,
    pub to: DVec2,
    pub facing: Direction,
}

impl Teleport {
    pub fn to_spot(entity: Entity, spot: &Spot) -> Self {
        Self { entity, to: spot.at, facing: spot.face }
    }
}

/// Gives each character of the story in force an entity.
#[derive(Event)]
pub struct SpawnActors;

/// The entity of each character.
#[derive(Resource, Default)]
pub struct Actors(Vec<Entity>);

impl Index<CharacterId> for Actors {
    type Output = Entity;

    fn index(&self, who: CharacterId) -> &Entity {
        &self.0[who.index()]
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Actors>().add_observer(spawn_actors);
}

/// A character keeps their entity across a reload, so that the hero keeps his stride.
fn spawn_actors(
    _: On<SpawnActors>,
    (story, mut actors): (Res<LoadedStory>, ResMut<Actors>),
    names: Query<&Name>,
    mut commands: Commands,
) {
    let mut earlier = std::mem::take(&mut actors.0);
    for (who, name) in story.characters.ids().zip(story.characters.names()) {
        let kept = earlier.extract_if(.., |actor| names.get(*actor).is_ok_and(|it| it.as_str() == name)).next();
        let actor = kept.unwrap_or_else(|| commands.spawn(Name::new(name.to_owned())).id());
        commands.entity(actor).insert(Character(who)).toggle::<Hero>(who == story.hero);
        actors.0.push(actor);
    }
    earlier.into_iter().for_each(|actor| commands.entity(actor).despawn());
}
