//! Moves everyone one tick along their paths, and keeps the hero on the floor as it changes.

use bevy::{math::DVec2, prelude::*};

use super::{Actor, Control, Director, Playthrough, Preferences, Race, Status};
use crate::{
    game::schedule::Tick,
    motion::{Effort, Facing, Pace, TICK, Walker},
    story::Layout,
};

#[derive(Component, Debug)]
pub struct Body {
    pub walker: Walker,
    /// Where it was a tick ago, to draw it in between.
    previous: DVec2,
}

impl Body {
    pub fn new(walker: Walker) -> Self {
        Self { previous: walker.position, walker }
    }

    /// Moves it there at once, with no glide.
    pub fn put(&mut self, position: DVec2, facing: Facing) {
        self.walker.stop();
        (self.walker.position, self.walker.facing, self.previous) = (position, facing, position);
    }

    /// Where to draw it, this far into the next tick.
    pub fn drawn_at(&self, share_of_tick: f64) -> DVec2 {
        self.previous.lerp(self.walker.position, share_of_tick)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (follow_floor, walk, count_time).chain().in_set(Tick::Walk));
}

fn walk(status: Status, race: Res<Race>, preferences: Res<Preferences>, mut actors: Query<(&Actor, &mut Body)>) {
    let (story, tuning, room) = (&status.story, &status.tuning, status.stage.room);
    let ground = tuning.ground(&story.rooms[room].scale);
    for (actor, mut body) in actors.iter_mut().filter(|(actor, _)| actor.is_on_stage) {
        let (effort, seconds) = match race.rival() {
            Some(rival) if rival == actor.who => (Effort::Real, TICK / preferences.generosity(tuning)),
            _ if actor.who == story.hero && status.control() != Control::Scene => (Effort::Real, TICK),
            _ => (Effort::Staged, TICK),
        };
        body.previous = body.walker.position;
        body.walker.step(story.gait(actor.who, room, tuning), ground, effort, seconds);
    }
}

fn count_time(mut playthrough: ResMut<Playthrough>) {
    playthrough.seconds += TICK;
}

/// When an area opens or closes, or the geometry is edited, he steps back onto his part of the floor and plans again.
fn follow_floor(mut director: Director, mut known: Local<Option<(usize, u32)>>) {
    if director.control() == Control::Scene {
        *known = None;
        return;
    }
    let layout: &Layout = director.story.layout(&director.state().progress);
    let now = Some((std::ptr::from_ref(layout).addr(), director.stage.cuts));
    if std::mem::replace(&mut *known, now) != now || director.story.is_changed() {
        director.return_to_floor();
        if let Some(wish) = director.errand.destination.filter(|_| director.hero().is_moving()) {
            director.send_hero(wish, director.hero().pace());
        }
    }
}

impl Director<'_, '_> {
    pub(super) fn return_to_floor(&mut self) {
        let (progress, position) = (&self.state().progress, self.hero().position);
        let layout = self.story.layout(progress);
        let nearest = layout.floor.nearest_point(position, layout.island(progress.place.id));
        if let Some(nearest) = nearest.filter(|nearest| nearest.distance(position) > crate::nav::TOLERANCE) {
            self.direct(self.story.hero, |_, body| (body.walker.position, body.previous) = (nearest, nearest));
        }
    }

    /// Sets him off towards the reachable point nearest to this one.
    pub(super) fn send_hero(&mut self, to: DVec2, pace: Pace) {
        let path = self.story.layout(&self.playthrough.shown.progress).floor.path_towards(self.hero().position, to);
        self.errand.destination = Some(to);
        self.with_hero(|hero| match path {
            Some(path) => hero.follow(path, pace),
            None => hero.stop(),
        });
    }
}
