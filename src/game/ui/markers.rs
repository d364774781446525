//! While Tab is held, a mark and a name on every hotspot.

use crate::game::theme::prelude::*;

const ICON_SIZE: f32 = 28.0;
const FONT_SIZE: f32 = 18.0;

/// The mark or the name of a hotspot, with its bounds in the room.
#[derive(Component)]
struct Marker(Rect);

pub fn plugin(app: &mut App) {
    let systems = (is_unpaused.pipe(toggle_markers), place_markers).chain();
    app.add_systems(Update, systems.in_set(PresentationSystems::Interface));
}

fn toggle_markers(
    In(is_unpaused): In<bool>,
    (story, mode, held, art): (Res<LoadedStory>, Res<InputMode>, Res<HeldActions>, Res<InterfaceArt>),
    hotspots: Query<(&Hotspot, &HitShape, Option<&StandPoint>, Has<Exit>)>,
    markers: Query<Entity, With<Marker>>,
    mut commands: Commands,
) {
    if !(is_unpaused && mode.moves_hero() && held.contains(&InputAction::ShowHotspots)) || story.is_changed() {
        return markers.iter().for_each(|marker| commands.entity(marker).despawn());
    } else if !markers.is_empty() {
        return;
    }
    let mut names: Vec<Rect> = Vec::new();
    for (&Hotspot(thing), shape, stand, is_exit) in hotspots.iter().sort_by_key::<&Hotspot, _>(|hotspot| hotspot.0) {
        let (icon, colour) =
            stand.filter(|_| is_exit).map_or((&art.marker, CREAM), |stand| (art.exit_arrow(stand.facing), GOLD));
        let (text, mark) =
            (story[thing].name.clone(), Rect::from_center_size(shape.centre.as_vec2(), Vec2::splat(ICON_SIZE)));
        let size = Vec2::new((text.chars().count() + 3) as f32 * FONT_SIZE / 2.0, FONT_SIZE + 4.0);
        // Under the mark, or else in the nearest row where no other name is.
        let rows = [1.0, -1.0, 2.0, -2.0, 3.0]
            .map(|row| Rect::from_center_size(mark.center() + Vec2::Y * row * (size.y + 1.0), size));
        let name =
            rows.into_iter().find(|row| names.iter().all(|other| other.intersect(*row).is_empty())).unwrap_or(rows[0]);
        names.push(name);
        commands.spawn((Marker(mark), RasterRequest::of(icon).in_node(), UiLayer::Markers.z()));
        commands.spawn((Marker(name), OutlinedText { text, size: FONT_SIZE, colour }, UiLayer::Markers.z()));
    }
}

fn place_markers(scroll: Res<RoomScroll>, mut markers: Query<(&Marker, &mut Node, &mut Visibility)>) {
    for (Marker(bounds), mut node, mut visibility) in &mut markers {
        let corner = scroll.to_canvas(bounds.min).min(SCENE.max - bounds.size()).max(Vec2::ZERO);
        node.set_if_neq(node_at(corner.x, corner.y, bounds.width(), bounds.height()));
        visibility.set_if_neq(visible_if((0.0..CANVAS.x).contains(&scroll.to_canvas(bounds.center()).x)));
    }
}
