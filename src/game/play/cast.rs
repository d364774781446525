//! Who is on the stage, and where. Each character has one entity for as long as the story lasts.

use std::sync::Arc;

use bevy::prelude::*;

use super::Director;
use crate::{
    game::schedule::Tick,
    motion::Pace,
    nav::Path,
    story::{Character, Id, InRoom, Spot},
};

#[derive(Component, Debug)]
pub struct Actor {
    pub who: Id<Character>,
    pub is_on_stage: bool,
    /// The clip that they rest in, if it is not `idle`.
    pub pose: Option<Arc<str>>,
    /// Whether a scene or a race has taken them from their place.
    pub(super) is_directed: bool,
}

impl Actor {
    pub(super) fn new(who: Id<Character>) -> Self {
        Self { who, is_on_stage: false, pose: None, is_directed: false }
    }

    pub(super) fn take_direction(&mut self, is_on_stage: bool) {
        (self.is_on_stage, self.is_directed) = (is_on_stage, true);
    }
}

#[derive(Component)]
pub struct Hero;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, keep_places.in_set(Tick::Settle).after(super::trial::begin));
}

fn keep_places(mut director: Director) {
    director.place_cast(false);
}

impl Director<'_, '_> {
    /// Shows the hero's room, or another around a spot.
    pub(super) fn cut_to(&mut self, cutaway: Option<InRoom<Spot>>) {
        self.stage.room = cutaway.unwrap_or(self.playthrough.shown.progress.place).room;
        self.stage.cutaway = cutaway;
        self.stage.cuts = self.stage.cuts.wrapping_add(1);
        self.stage.awaits_picture = self.picture.is_some();
        self.recast();
    }

    pub(super) fn recast(&mut self) {
        let hero = self.stage.cutaway.is_none().then_some(self.story.hero);
        for (mut actor, _) in &mut self.actors {
            *actor = Actor { is_on_stage: hero == Some(actor.who), ..Actor::new(actor.who) };
        }
        self.place_cast(true);
    }

    /// Brings the others to where the room's `cast` has them, on foot unless `at_once`.
    pub(super) fn place_cast(&mut self, at_once: bool) {
        let (story, shown) = (&self.story, &self.playthrough.shown);
        let room = &story.rooms[self.stage.room];
        for (mut actor, mut body) in self.actors.iter_mut().filter(|(actor, _)| actor.who != story.hero) {
            let placement =
                room.cast.iter().find(|placement| placement.who == actor.who && placement.when.holds(shown));
            let (from, spot) = (body.walker.position, placement.map(|placement| &story[placement.at]));
            let was_on_stage = actor.is_on_stage;
            actor.pose = placement.and_then(|placement| placement.clip.clone());
            if actor.is_directed {
                continue;
            }
            actor.is_on_stage = spot.is_some();
            let Some(spot) = spot else { continue };
            // Someone who cannot walk, such as a sleeper, is simply there.
            let walks = story.sheets[story.characters[actor.who].sheet].clip("walk", spot.face).is_some();
            if at_once || !was_on_stage || !walks {
                body.put(spot.at, spot.face);
            } else if from == spot.at {
                body.walker.facing = spot.face;
            } else if body.walker.destination() != Some(spot.at) {
                let path =
                    room.widest_layout().floor.path(from, spot.at).unwrap_or(Path { points: vec![from, spot.at] });
                body.walker.follow(path, Pace::Walk);
            }
        }
    }
}
