//! Shows, hides, tints and moves the layers of the room.

use std::f32::consts::{PI, TAU};

use super::camera::{RoomScroll, place_camera};
use super::canvas::Canvas;
use super::fade::Fade;
use super::layer::{Layer, LayerStyle, style_materials};
use super::space::{part_z, tint, to_world, visible_if};
use super::strips::{Strip, swap_pictures, upload_strips_in_view};
use crate::game::prelude::*;
use crate::source::ron::{Point, Seconds};
use crate::story::{Motion, Part};

/// How a part differs from how it is drawn.
struct PartPose {
    shift: Vec2,
    clockwise: f32,
    opacity: f32,
}

impl PartPose {
    const STILL: Self = Self { shift: Vec2::ZERO, clockwise: 0.0, opacity: 1.0 };

    fn of(motion: Motion, time: f64) -> Self {
        let phase = |seconds: Seconds| (time / seconds.0).fract() as f32;
        let wave = |seconds| (phase(seconds) * TAU).sin();
        let (vector, mut pose) = (|by: Point| DVec2::from(by).as_vec2(), Self::STILL);
        match motion {
            Motion::Sway { degrees, seconds, .. } => pose.clockwise = (degrees.0 as f32).to_radians() * wave(seconds),
            Motion::Spin { seconds, .. } => pose.clockwise = phase(seconds) * TAU,
            Motion::Bob { by, seconds } => pose.shift = vector(by) * wave(seconds),
            Motion::Drift { by, seconds } => {
                (pose.shift, pose.opacity) = (vector(by) * phase(seconds), (2.0 * (phase(seconds) * PI).sin()).min(1.0))
            }
            Motion::Glow { low, seconds } => pose.opacity = (low.0 as f32).lerp(1.0, 0.5 + wave(seconds) / 2.0),
            Motion::Blink { from, to, seconds } => pose.opacity = (from..to).contains(&phase(seconds).into()).into(),
        }
        pose
    }
}

/// A part's tint on the layers behind it. Unlike a translucent layer over them, it adds nothing to the cost of a frame.
struct Shade {
    z: f32,
    /// Linear.
    colour: Vec3,
}

impl Shade {
    fn of(part: &Part, index: usize, pose_of: impl Fn(&Part) -> PartPose) -> Option<Self> {
        let colour = Vec3::ONE.lerp(tint(&[part.shade?]).to_linear().to_vec3(), pose_of(part).opacity.clamp(0.0, 1.0));
        Some(Self { z: part_z(part, index), colour })
    }
}

pub fn plugin(app: &mut App) {
    let systems = (animate_layers, upload_strips_in_view, style_materials, swap_pictures).chain();
    app.add_systems(Update, systems.in_set(PresentationSystems::Camera).after(place_camera));
}

fn animate_layers(
    (story, tuning, shown): (Res<LoadedStory>, Res<LoadedTuning>, Res<ShownState>),
    (scroll, canvas, fade, time): (Res<RoomScroll>, Res<Canvas>, Res<Fade>, Res<Time>),
    (room, hero): (Single<&Room>, Query<&Position, (With<Hero>, With<OnStage>)>),
    mut layers: Query<(&Layer, &Strip, &mut Transform, &mut LayerStyle, &mut Visibility)>,
) {
    let scenery = &story.rooms[room.0].scenery;
    let (light, pixels) = (fade.dim(tint(&[scenery.light_in(&shown)])), scroll.scale * canvas.scale());
    let is_near =
        |spot: InRoom<SpotId>| hero.iter().any(|hero| story[spot].at.distance(hero.0) < tuning.staging.near_distance);
    let pose_of = |part: &Part| {
        let motion = part.motion.filter(|_| part.moves_when.holds(&shown));
        let pose = motion.map_or(PartPose::STILL, |motion| PartPose::of(motion, time.elapsed_secs_f64()));
        if part.when.holds(&shown) && part.near.is_none_or(is_near) { pose } else { PartPose { opacity: 0.0, ..pose } }
    };
    let shades =
        Vec::from_iter(scenery.parts.iter().enumerate().filter_map(|(index, part)| Shade::of(part, index, pose_of)));
    for (layer, strip, mut transform, mut style, mut visibility) in &mut layers {
        let part = layer.part.and_then(|part| scenery.parts.get(part));
        let pose = part.map_or(PartPose::STILL, pose_of);
        visibility.set_if_neq(visible_if(pose.opacity > 0.0));

        let lag =
            Vec2::X * (scroll.x * (1.0 - part.map_or(1.0, |part| part.parallax as f32)) * pixels).round() / pixels;
        let translation = to_world(layer.pivot + pose.shift + lag).extend(transform.translation.z);
        transform
            .set_if_neq(Transform::from_translation(translation).with_rotation(Quat::from_rotation_z(-pose.clockwise)));

        let is_filtered = strip.raster().scale != pixels || pose.shift != Vec2::ZERO || pose.clockwise != 0.0;
        let shade: Vec3 = shades.iter().filter(|shade| shade.z > translation.z).map(|shade| shade.colour).product();
        let lit = LinearRgba::from_vec3(light.to_vec3() * shade);
        *style = LayerStyle { tint: lit.with_alpha(pose.opacity.min(1.0)), is_filtered };
    }
}
