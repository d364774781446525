//! Scrolls a wide room.

use super::canvas::{CANVAS, Canvas};
use super::space::to_world;
use crate::game::prelude::*;

#[derive(Resource, Default, Debug)]
pub struct RoomScroll {
    /// The room's x at the left edge of the canvas, on a whole pixel of the window so that the picture stays sharp.
    pub x: f32,
    exact: f32,
}

impl RoomScroll {
    pub fn to_room(&self, on_canvas: Vec2) -> Vec2 {
        on_canvas + Vec2::X * self.x
    }

    pub fn to_canvas(&self, in_room: Vec2) -> Vec2 {
        in_room - Vec2::X * self.x
    }
}

/// On the camera, it holds the scroll here instead of following the hero, as the walk-area editor does.
#[derive(Component)]
pub struct HeldScroll(pub f32);

pub fn plugin(app: &mut App) {
    app.init_resource::<RoomScroll>().add_systems(Update, follow_hero.in_set(PresentationSystems::Camera));
}

pub(super) fn follow_hero(
    (story, tuning, state): (Res<LoadedStory>, Res<LoadedTuning>, Res<StoryState>),
    (time, canvas, mut scroll): (Res<Time>, Res<Canvas>, ResMut<RoomScroll>),
    room: Single<(Ref<Room>, Option<&Cutaway>)>,
    hero: Single<&DrawnPosition, With<Hero>>,
    camera: Single<(&mut Transform, Option<&HeldScroll>), With<Camera>>,
) {
    let ((room, cutaway), (mut transform, held)) = (room.into_inner(), camera.into_inner());
    let (hero, half) = (hero.0.x, CANVAS.x / 2.0);
    let reach = (half - tuning.staging.race_camera_margin as f32).max(0.0);
    let finish = state.progress.trial.and_then(|trial| story.trials[trial].finish()).filter(|it| it.room == room.0);
    let centre = match (cutaway, finish) {
        (Some(cutaway), _) => story[cutaway.0].at.x as f32,
        (None, Some(finish)) => hero.midpoint(story[finish].at.x as f32).clamp(hero - reach, hero + reach),
        (None, None) => hero,
    };
    let held = held.filter(|_| !room.is_added());
    let wanted = held.map_or(centre - half, |held| held.0).clamp(0.0, story.rooms[room.0].width as f32 - CANVAS.x);
    if room.is_added() || held.is_some() {
        scroll.exact = wanted;
    } else {
        scroll.exact.smooth_nudge(&wanted, 1.0 / tuning.staging.camera_lag as f32, time.delta_secs());
    }
    scroll.x = (scroll.exact * canvas.scale()).round() / canvas.scale();
    transform.set_if_neq(Transform::from_translation(to_world(scroll.to_room(CANVAS / 2.0)).extend(0.0)));
}
