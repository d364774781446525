//! Scrolls a wide room.

use bevy::prelude::*;

use super::{CANVAS, Canvas, to_world};
use crate::game::{
    play::{Body, Hero, Status},
    schedule::Show,
};

/// How near the edge of the screen the hero may be left, while the camera shows him the finish of a race.
const RACE_MARGIN: f32 = 140.0;

#[derive(Resource, Default, Debug)]
pub struct Scroll {
    /// The room's x at the left edge of the canvas, on a whole pixel of the window so that the picture stays sharp.
    pub x: f32,
    exact: f32,
    cuts: Option<u32>,
    /// Holds the view here instead of on the hero, as the walk-area editor does.
    pub held_at: Option<f32>,
}

impl Scroll {
    pub fn to_room(&self, on_canvas: Vec2) -> Vec2 {
        on_canvas + Vec2::X * self.x
    }

    pub fn to_canvas(&self, in_room: Vec2) -> Vec2 {
        in_room - Vec2::X * self.x
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Scroll>().add_systems(Update, follow.in_set(Show::Camera));
}

pub(super) fn follow(
    status: Status,
    (time, tick, canvas): (Res<Time>, Res<Time<Fixed>>, Res<Canvas>),
    hero: Single<&Body, With<Hero>>,
    mut scroll: ResMut<Scroll>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    let (story, half) = (&status.story, CANVAS.x / 2.0);
    let hero = hero.drawn_at(tick.overstep_fraction_f64()).x as f32;
    let finish = status.playthrough.state.progress.trial.and_then(|trial| story.trials[trial].finish());
    let centre = match (status.stage.cutaway, finish.filter(|finish| finish.room == status.stage.room)) {
        (Some(spot), _) => story[spot].at.x as f32,
        (None, Some(finish)) => {
            hero.midpoint(story[finish].at.x as f32).clamp(hero - half + RACE_MARGIN, hero + half - RACE_MARGIN)
        }
        (None, None) => hero,
    };
    let wanted =
        scroll.held_at.unwrap_or(centre - half).clamp(0.0, story.rooms[status.stage.room].width as f32 - CANVAS.x);
    if scroll.cuts.replace(status.stage.cuts) == Some(status.stage.cuts) && scroll.held_at.is_none() {
        scroll.exact.smooth_nudge(&wanted, 1.0 / status.tuning.staging.camera_lag as f32, time.delta_secs());
    } else {
        scroll.exact = wanted;
    }
    scroll.x = (scroll.exact * canvas.scale()).round() / canvas.scale();
    camera.set_if_neq(Transform::from_translation(to_world(scroll.to_room(CANVAS / 2.0)).extend(0.0)));
}
