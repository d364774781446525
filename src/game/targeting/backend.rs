//! A picking backend for hotspot shapes. The smallest shape is in front, and the room itself is behind them all.

use bevy::picking::backend::prelude::*;

use crate::game::prelude::*;
use crate::game::render::{Canvas, RoomScroll, SCENE};

use crate::nav::{outline_contains, signed_area};

/// Bevy's interface backend is at 0.5, and so in front.
const ORDER: f32 = 0.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pick_hotspots.in_set(PickingSystems::Backend).run_if(in_state(Screen::Playing)));
}

fn pick_hotspots(
    pointers: Query<(&PointerId, &PointerLocation)>,
    (canvas, scroll): (Res<Canvas>, Res<RoomScroll>),
    (camera, room, close_up): (
        Single<Entity, With<Camera>>,
        Single<Entity, With<Room>>,
        Option<Single<Entity, With<CloseUp>>>,
    ),
    hotspots: Query<(Entity, &Hotspot, &HitShape, Option<&Person>)>,
    (details, runners): (Query<(Entity, &HitShape), With<Detail>>, Query<(), With<Scripted>>),
    mut hits: MessageWriter<PointerHits>,
) {
    // A click on the course must not send the hero back to where the rival usually stands.
    let is_rival = |person: &Person| runners.contains(person.actor);
    let things =
        hotspots.iter().sort_by_key::<&Hotspot, _>(|hotspot| hotspot.0).filter(|it| !it.3.is_some_and(is_rival));
    let (shapes, backdrop) = match &close_up {
        Some(close_up) => (Vec::from_iter(&details), **close_up),
        None => (things.map(|(entity, _, shape, _)| (entity, shape)).collect(), *room),
    };
    for (&pointer, location) in &pointers {
        let Some(at) = location.location().map(|it| canvas.locate(it.position)).filter(|&at| SCENE.contains(at)) else {
            continue;
        };
        let point = if close_up.is_some() { at } else { scroll.to_room(at) };
        let covering = shapes.iter().filter(|(_, shape)| outline_contains(&shape.outline, point.as_dvec2()));
        let depths = covering.map(|(entity, shape)| (*entity, signed_area(&shape.outline).abs() as f32));
        let hit = |(entity, depth)| (entity, HitData::new(*camera, depth, Some(point.extend(0.0)), None));
        hits.write(PointerHits::new(pointer, depths.chain([(backdrop, f32::MAX)]).map(hit).collect(), ORDER));
    }
}
