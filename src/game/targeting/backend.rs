//! A picking backend for hotspot shapes. The smallest shape is in front, and the room itself is behind them all.

use bevy::picking::backend::prelude::*;

use crate::game::prelude::*;
use crate::game::render::{Canvas, RoomScroll, SCENE};
use crate::game::story::Rival;
use crate::nav::{outline_contains, signed_area};

/// Bevy's interface backend is at 0.5, and so in front.
const ORDER: f32 = 0.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pick_hotspots.in_set(PickingSystems::Backend).run_if(in_state(Screen::Playing)));
}

fn pick_hotspots(
    pointers: Query<(&PointerId, &PointerLocation)>,
    (canvas, scroll): (Res<Canvas>, Res<RoomScroll>),
    (camera, room): (Single<Entity, With<Camera>>, Single<Entity, With<Room>>),
    hotspots: Query<(Entity, &Hotspot, &HitShape, Option<&Person>)>,
    rivals: Query<&Rival>,
    mut hits: MessageWriter<PointerHits>,
) {
    // A click on the course must not send the hero back to where the rival usually stands.
    let is_rival = |person: &Person| rivals.iter().any(|rival| rival.0 == person.actor);
    for (&pointer, location) in &pointers {
        let on_canvas = location.location().map(|location| canvas.locate(location.position));
        let Some(point) = on_canvas.filter(|&at| SCENE.contains(at)).map(|at| scroll.to_room(at)) else { continue };
        let covering =
            hotspots.iter().sort_by_key::<&Hotspot, _>(|hotspot| hotspot.0).filter(|(_, _, shape, person)| {
                outline_contains(&shape.outline, point.as_dvec2()) && !person.is_some_and(is_rival)
            });
        let depths = covering.map(|(entity, _, shape, _)| (entity, signed_area(&shape.outline).abs() as f32));
        let hit = |(entity, depth)| (entity, HitData::new(*camera, depth, Some(point.extend(0.0)), None));
        hits.write(PointerHits::new(pointer, depths.chain([(*room, f32::MAX)]).map(hit).collect(), ORDER));
    }
}
