//! Draws the room's trails. One that is laid in view falls mark by mark, as it would have.

use super::fade::Fade;
use super::request::{RasterRequest, Rasterised};
use super::space::{DrawOrder, tint, to_world, visible_if};
use crate::game::prelude::*;

/// By its place among the room's trails, with the time at which it was begun. None if that was before the room was shown.
#[derive(Component)]
#[require(Transform, Visibility, Name::new("trail"))]
struct Trail(usize, Option<f64>);

/// Shows from this time on.
#[derive(Component)]
#[require(Sprite, Visibility::Hidden)]
pub struct TrailMark(f64);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, lay_trails.in_set(PresentationSystems::Scene))
        .add_systems(Update, show_marks.in_set(PresentationSystems::Camera));
}

fn lay_trails(
    (story, tuning, shown): (Res<LoadedStory>, Res<LoadedTuning>, Res<ShownState>),
    (server, time, room): (Res<AssetServer>, Res<Time>, Single<(Entity, Ref<Room>)>),
    laid: Query<(Entity, &Trail)>,
    mut commands: Commands,
) {
    let (parent, id) = (room.0, room.1.0);
    let (is_stale, is_new_room, room) =
        (tuning.is_changed() || room.1.is_changed(), room.1.is_changed(), &story.rooms[id]);
    let is_wanted = |index: usize| room.scenery.trails.get(index).is_some_and(|trail| trail.when.holds(&shown));
    laid.iter().filter(|(_, trail)| is_stale || !is_wanted(trail.0)).for_each(|it| commands.entity(it.0).despawn());

    for (index, trail) in room.scenery.trails.iter().enumerate().filter(|&(index, _)| is_wanted(index)) {
        let begun = match laid.iter().find(|(_, trail)| trail.0 == index) {
            Some(_) if !is_stale => continue,
            Some((_, earlier)) => earlier.1,
            None => (!is_new_room).then(|| time.elapsed_secs_f64()),
        };
        let mut entity = commands.spawn((Trail(index, begun), ChildOf(parent)));
        let picture = RasterRequest::of(&server.load(asset_path(&trail.mark)));
        for (at, seconds) in trail.marks(&story, id, &shown.progress, &tuning) {
            let place = Transform::from_translation(to_world(at.as_vec2()).extend(DrawOrder::Shadow.z(0)));
            let place = place.with_scale(Vec2::splat(room.scale.at(at.y) as f32).extend(1.0));
            entity.with_child((TrailMark(begun.map_or(0.0, |begun| begun + seconds)), place, picture.clone()));
        }
    }
}

fn show_marks(
    (story, shown, room): (Res<LoadedStory>, Res<ShownState>, Single<&Room>),
    (time, fade): (Res<Time>, Res<Fade>),
    mut marks: Query<(&TrailMark, &Rasterised, &mut Sprite, &mut Visibility)>,
) {
    let color = fade.dim(tint(&[story.rooms[room.0].scenery.light_in(&shown)])).into();
    for (mark, rasterised, mut sprite, mut visibility) in &mut marks {
        let Some(picture) = rasterised.whole() else { continue };
        visibility.set_if_neq(visible_if(time.elapsed_secs_f64() >= mark.0));
        if sprite.image != picture.image || sprite.color != color {
            *sprite = Sprite { color, custom_size: Some(picture.region.size()), ..picture.image.clone().into() };
        }
    }
}
