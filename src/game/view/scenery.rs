//! Shows, hides, tints and moves the layers of the room.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Scroll, SolidBackdrop, backdrop::Backdrops, tint, to_world};
use crate::{
    game::{
        play::{Body, Hero, Status},
        schedule::Show,
    },
    source::ron::{Point, Seconds},
    story::{InRoom, Motion, Spot},
};

/// In pixels: about an arm's length.
const NEAR: f64 = 45.0;

/// One patch of a layer.
#[derive(Component)]
pub struct Layer {
    /// Its place among the room's parts. The backdrop has none.
    pub part: Option<usize>,
    /// The point of the room that its transform is about.
    pub pivot: Vec2,
}

/// How a part differs from how it is drawn.
struct Pose {
    shift: Vec2,
    clockwise: f32,
    opacity: f32,
}

impl Pose {
    const STILL: Self = Self { shift: Vec2::ZERO, clockwise: 0.0, opacity: 1.0 };

    fn of(motion: Motion, time: f64) -> Self {
        let phase = |seconds: Seconds| (time / seconds.0).fract() as f32;
        let wave = |seconds| (phase(seconds) * TAU).sin();
        let vector = |Point(x, y)| Vec2::new(x as f32, y as f32);
        match motion {
            Motion::Sway { degrees, seconds, .. } => {
                Self { clockwise: (degrees as f32).to_radians() * wave(seconds), ..Self::STILL }
            }
            Motion::Spin { seconds, .. } => Self { clockwise: phase(seconds) * TAU, ..Self::STILL },
            Motion::Bob { by, seconds } => Self { shift: vector(by) * wave(seconds), ..Self::STILL },
            Motion::Drift { by, seconds } => Self {
                shift: vector(by) * phase(seconds),
                opacity: (2.0 * (phase(seconds) * PI).sin()).min(1.0),
                ..Self::STILL
            },
            Motion::Glow { low, seconds } => {
                Self { opacity: (low as f32).lerp(1.0, 0.5 + wave(seconds) / 2.0), ..Self::STILL }
            }
            Motion::Blink { from, to, seconds } => {
                Self { opacity: f32::from((from..to).contains(&f64::from(phase(seconds)))), ..Self::STILL }
            }
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, animate.in_set(Show::Camera).after(super::camera::follow));
}

fn animate(
    status: Status,
    (scroll, time, hero): (Res<Scroll>, Res<Time>, Single<&Body, With<Hero>>),
    mut layers: Query<(&Layer, &mut Transform, &mut Sprite, &mut Visibility)>,
    (solid, mut backdrops): (Query<&MeshMaterial2d<ColorMaterial>, With<SolidBackdrop>>, Backdrops),
) {
    let scenery = &status.story.rooms[status.stage.room].scenery;
    let light = tint(&[scenery.light_in(status.shown())]);
    let is_near = |spot: InRoom<Spot>| {
        status.stage.cutaway.is_none() && status.story[spot].at.distance(hero.walker.position) < NEAR
    };
    solid.iter().for_each(|material| backdrops.light(material, light));
    for (layer, mut transform, mut sprite, mut visibility) in &mut layers {
        let part = layer.part.and_then(|part| scenery.parts.get(part));
        let motion = part.and_then(|part| part.motion.filter(|_| part.moves_when.holds(status.shown())));
        let pose = motion.map_or(Pose::STILL, |motion| Pose::of(motion, time.elapsed_secs_f64()));
        let is_there = pose.opacity > 0.0
            && part.is_none_or(|part| part.when.holds(status.shown()) && part.near.is_none_or(is_near));
        visibility.set_if_neq(if is_there { Visibility::Inherited } else { Visibility::Hidden });

        let lag = Vec2::X * scroll.x * (1.0 - part.map_or(1.0, |part| part.parallax as f32));
        let translation = to_world(layer.pivot + pose.shift + lag).extend(transform.translation.z);
        transform
            .set_if_neq(Transform::from_translation(translation).with_rotation(Quat::from_rotation_z(-pose.clockwise)));
        sprite.reborrow().map_unchanged(|sprite| &mut sprite.color).set_if_neq(light.with_alpha(pose.opacity.min(1.0)));
    }
}
