//! While Tab is held, a mark and a name on every hotspot and exit.

use bevy::prelude::*;

use super::{panel::PANEL_TOP, style::*};
use crate::game::{
    play::Status,
    schedule::{Menu, Screen, Show},
    view::{CANVAS, InterfaceArt, Painting, Scroll},
};

const ICON: f32 = 28.0;
const TYPE_SIZE: f32 = 18.0;

/// The mark or the name of a thing, with its bounds in the room.
#[derive(Component)]
pub struct Marker(Rect);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (toggle, place).chain().in_set(Show::Interface));
}

fn toggle(
    status: Status,
    (keys, screen, menu): (Res<ButtonInput<KeyCode>>, Res<State<Screen>>, Res<State<Menu>>),
    art: Res<InterfaceArt>,
    markers: Query<Entity, With<Marker>>,
    mut commands: Commands,
) {
    let story = &status.story;
    let is_wanted = keys.pressed(KeyCode::Tab)
        && *screen == Screen::Playing
        && *menu == Menu::Closed
        && status.control().moves_hero();
    if !is_wanted || story.is_changed() {
        markers.iter().for_each(|marker| commands.entity(marker).despawn());
    } else if markers.is_empty() {
        let mut names: Vec<Rect> = Vec::new();
        for thing in story.visible_things(&status.shown().progress).map(|thing| &story[thing]) {
            let (icon, colour) = match thing.stand.filter(|_| thing.exit.is_some()) {
                Some(stand) => (art.exit_arrow(story[stand].face), GOLD),
                None => (&art.marker, CREAM),
            };
            let mark = Rect::from_center_size(thing.centre().as_vec2(), Vec2::splat(ICON));
            let size = Vec2::new((thing.name.chars().count() + 3) as f32 * TYPE_SIZE / 2.0, TYPE_SIZE + 4.0);
            // Under the mark, or else in the nearest row where no other name is.
            let rows = [1.0, -1.0, 2.0, -2.0, 3.0]
                .map(|row| Rect::from_center_size(mark.center() + Vec2::Y * row * (size.y + 1.0), size));
            let name = rows
                .into_iter()
                .find(|row| names.iter().all(|other| other.intersect(*row).is_empty()))
                .unwrap_or(rows[0]);
            names.push(name);
            commands.spawn((Marker(mark), Painting::of(icon).in_node(), Tier::Markers.z()));
            commands.spawn((
                Marker(name),
                Outlined { text: thing.name.clone(), size: TYPE_SIZE, colour },
                Tier::Markers.z(),
            ));
        }
    }
}

fn place(scroll: Res<Scroll>, mut markers: Query<(&Marker, &mut Node, &mut Visibility)>) {
    for (Marker(bounds), mut node, mut visibility) in &mut markers {
        let corner = scroll.to_canvas(bounds.min).min(Vec2::new(CANVAS.x, PANEL_TOP) - bounds.size()).max(Vec2::ZERO);
        node.set_if_neq(at(corner.x, corner.y, bounds.width(), bounds.height()));
        visibility.set_if_neq(visible_if((0.0..CANVAS.x).contains(&scroll.to_canvas(bounds.center()).x)));
    }
}
