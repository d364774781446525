//! While Tab is held, a mark and a name on every hotspot.

use super::placing::nearest_clear;
use crate::game::theme::prelude::*;

const ICON_SIZE: f32 = 28.0;
const FONT_SIZE: f32 = 18.0;

/// The mark or the name of this hotspot, or of this detail of a close-up.
#[derive(Component)]
pub struct Marker {
    of: Entity,
    size: Vec2,
}

pub fn plugin(app: &mut App) {
    let systems = (is_unpaused.pipe(toggle_markers), place_markers).chain();
    app.add_systems(Update, systems.in_set(PresentationSystems::Interface));
}

fn toggle_markers(
    In(is_unpaused): In<bool>,
    (story, mode, held, art): (Res<LoadedStory>, Res<InputMode>, Res<HeldActions>, Res<InterfaceArt>),
    shapes: Query<(Entity, &Name, Option<&Hotspot>, Option<&StandPoint>, Has<Exit>), With<HitShape>>,
    (markers, close_ups): (Query<(Entity, &Marker)>, Query<(), With<CloseUp>>),
    translation: Res<LoadedTranslation>,
    mut commands: Commands,
) {
    let is_stale = story.is_changed() || markers.iter().any(|(_, marker)| !shapes.contains(marker.of));
    if !(is_unpaused && mode.moves_hero() && held.contains(&InputAction::ShowHotspots)) || is_stale {
        return markers.iter().for_each(|(marker, _)| commands.entity(marker).despawn());
    } else if !markers.is_empty() {
        return;
    }
    for (of, name, hotspot, stand, is_exit) in shapes.iter().filter(|it| it.2.is_some() == close_ups.is_empty()) {
        let (icon, colour) =
            stand.filter(|_| is_exit).map_or((&art.marker, CREAM), |stand| (art.exit_arrow(stand.facing), GOLD));
        let text = translation.of(None, hotspot.map_or(name.as_str(), |hotspot| &story[hotspot.0].name)).to_owned();
        let size = Vec2::new((text.chars().count() + 3) as f32 * FONT_SIZE / 2.0, FONT_SIZE + 4.0);
        commands.spawn((
            Marker { of, size: Vec2::splat(ICON_SIZE) },
            RasterRequest::of(icon).in_node(),
            UiLayer::Labels.z(),
        ));
        commands.spawn((Marker { of, size }, OutlinedText { text, size: FONT_SIZE, colour }, UiLayer::Labels.z()));
    }
}

/// The marks go first. Each name then goes under its mark, or in the nearest place that is free.
fn place_markers(
    scroll: Res<RoomScroll>,
    shapes: Query<(&HitShape, Has<Hotspot>)>,
    mut markers: Query<(&Marker, Has<OutlinedText>, &mut Node, &mut Visibility)>,
) {
    let (mut all, mut taken) = (Vec::from_iter(&mut markers), Vec::new());
    all.sort_by_key(|(marker, is_name, ..)| (*is_name, marker.of));
    for (marker, is_name, mut node, mut visibility) in all {
        let Ok((shape, is_in_room)) = shapes.get(marker.of) else { continue };
        let centre = if is_in_room { scroll.to_canvas(shape.centre.as_vec2()) } else { shape.centre.as_vec2() };
        visibility.set_if_neq(visible_if((0.0..CANVAS.x).contains(&centre.x)));
        if *visibility != Visibility::Hidden {
            let below = Vec2::Y * if is_name { (ICON_SIZE + marker.size.y) / 2.0 } else { 0.0 };
            let wanted = Rect::from_center_size((centre + below).round(), marker.size);
            let place = nearest_clear(wanted, SCENE, Vec2::splat(FONT_SIZE / 2.0), if is_name { &taken } else { &[] });
            node.set_if_neq(node_at(place.min.x, place.min.y, marker.size.x, marker.size.y));
            taken.push(place);
        }
    }
}
