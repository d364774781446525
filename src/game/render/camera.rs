//! Scrolls a wide room, and carries out a scene's shots.

use super::canvas::{CANVAS, Canvas, SCENE};
use super::space::to_world;
use crate::game::prelude::*;

/// A shot is centred this far above its spot, at full size: about the height of a chest.
const ABOVE_THE_FEET: f32 = 110.0;
/// After this many lags, a move is as good as over.
const LAGS_IN_A_MOVE: f32 = 4.0;

#[derive(Resource, Debug)]
pub struct RoomScroll {
    /// The room's x at the left edge of the canvas, were there no zoom. Parallax goes by it.
    pub x: f32,
    /// The point of the room at the canvas's corner, on a whole pixel of the window so that the picture stays sharp.
    corner: Vec2,
    /// Units of the canvas for each of the room.
    pub scale: f32,
    centre: Vec2,
    zoom: f32,
    /// How much of the panel has slid away, from 0 to 1.
    slide: f32,
}

impl Default for RoomScroll {
    fn default() -> Self {
        Self { x: 0.0, corner: Vec2::ZERO, scale: 1.0, centre: SCENE.center(), zoom: 1.0, slide: 0.0 }
    }
}

impl RoomScroll {
    pub fn to_room(&self, on_canvas: Vec2) -> Vec2 {
        self.corner + on_canvas / self.scale
    }

    pub fn to_canvas(&self, in_room: Vec2) -> Vec2 {
        (in_room - self.corner) * self.scale
    }

    /// How far the panel has gone down, and the scene has grown to fill its place.
    pub fn panel_shift(&self) -> f32 {
        EaseFunction::SmoothStep.sample_clamped(self.slide) * (CANVAS.y - SCENE.max.y)
    }

    /// Half of what shows of the room, at a zoom.
    fn half_view(&self, zoom: f32) -> Vec2 {
        Vec2::new(CANVAS.x / (SCENE.max.y + self.panel_shift()), 1.0) * SCENE.max.y / zoom / 2.0
    }
}

/// On the camera, it holds the scroll here instead of following the hero, as the room editor does.
#[derive(Component)]
pub struct HeldScroll(pub f32);

pub fn plugin(app: &mut App) {
    let systems = (slide_panel, aim, place_camera).chain();
    app.init_resource::<RoomScroll>().add_systems(Update, systems.in_set(PresentationSystems::Camera));
}

fn slide_panel(
    (tuning, time, shot): (Res<LoadedTuning>, Res<Time>, Option<Res<Shot>>),
    mut scroll: ResMut<RoomScroll>,
) {
    let step = time.delta_secs() / tuning.staging.panel_slide_time as f32;
    scroll.slide = (scroll.slide + if shot.is_some() { step } else { -step }).clamp(0.0, 1.0);
}

fn aim(
    (story, tuning, state): (Res<LoadedStory>, Res<LoadedTuning>, Res<StoryState>),
    (time, shot, mut scroll): (Res<Time>, Option<Res<Shot>>, ResMut<RoomScroll>),
    room: Single<(Ref<Room>, Option<&Cutaway>)>,
    (hero, held): (Single<&DrawnPosition, With<Hero>>, Option<Single<&HeldScroll>>),
) {
    let ((room, cutaway), hero) = (room.into_inner(), hero.0.x);
    let reach = (SCENE.center().x - tuning.staging.race_camera_margin as f32).max(0.0);
    let finish = state.progress.trial.and_then(|trial| story.trials[trial].finish()).filter(|it| it.room == room.0);
    let held = held.filter(|_| !room.is_added()).map(|held| held.0 + SCENE.center().x);
    let focus = shot.as_ref().and_then(|shot| shot.focus).or(cutaway.map(|cutaway| cutaway.0));
    let wanted = match (held, focus.map(|spot| story[spot].at), finish) {
        (Some(x), ..) => SCENE.center().with_x(x),
        (_, Some(feet), _) => feet.as_vec2() - Vec2::Y * ABOVE_THE_FEET * story.rooms[room.0].scale.at(feet.y) as f32,
        (.., Some(finish)) => {
            SCENE.center().with_x(hero.midpoint(story[finish].at.x as f32).clamp(hero - reach, hero + reach))
        }
        _ => SCENE.center().with_x(hero),
    };

    let aimed = shot.as_deref().filter(|shot| shot.focus.is_some());
    let lag = aimed.map_or(tuning.staging.camera_lag as f32, |shot| shot.seconds as f32 / LAGS_IN_A_MOVE);
    let share =
        if room.is_added() || held.is_some() || lag == 0.0 { 1.0 } else { 1.0 - (-time.delta_secs() / lag).exp() };
    let zoom = aimed.map_or(1.0, |shot| shot.zoom as f32);
    let size = Vec2::new(story.rooms[room.0].width as f32, SCENE.max.y);
    let within = |centre: Vec2, half: Vec2| centre.min(size - half).max(half);
    scroll.zoom = if (scroll.zoom - zoom).abs() < 1e-3 { zoom } else { scroll.zoom.lerp(zoom, share) };
    scroll.centre =
        within(scroll.centre.lerp(within(wanted, scroll.half_view(zoom)), share), scroll.half_view(scroll.zoom));
    scroll.x = within(scroll.centre, SCENE.half_size()).x - SCENE.center().x;
}

pub(super) fn place_camera(
    canvas: Res<Canvas>,
    mut scroll: ResMut<RoomScroll>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    let half = scroll.half_view(scroll.zoom);
    scroll.scale = SCENE.center().x / half.x;
    let pixels = scroll.scale * canvas.scale();
    (scroll.corner, scroll.x) =
        (((scroll.centre - half) * pixels).round() / pixels, (scroll.x * pixels).round() / pixels);
    let place = Transform::from_translation(to_world(scroll.to_room(CANVAS / 2.0)).extend(0.0));
    camera.set_if_neq(place.with_scale(Vec2::splat(1.0 / scroll.scale).extend(1.0)));
}
