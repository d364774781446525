//! While Tab is held, a mark and a name on every hotspot and exit.

use bevy::prelude::*;

use super::{panel::PANEL_TOP, style::*};
use crate::game::{
    play::Status,
    schedule::{Menu, Screen, Show},
    view::{CANVAS, InterfaceArt, Painting, Scroll},
};

const WIDTH: f32 = 220.0;
const ICON: f32 = 28.0;

/// Its place in the room.
#[derive(Component)]
pub struct Marker(Vec2);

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
        for thing in story.visible_things(&status.shown().progress).map(|thing| &story[thing]) {
            let (icon, colour) = match thing.stand.filter(|_| thing.exit.is_some()) {
                Some(stand) => (art.exit_arrow(story[stand].face), GOLD),
                None => (&art.marker, CREAM),
            };
            let name =
                (Outlined { text: thing.name.clone(), size: 18.0, colour }, Node { width: percent(100), ..default() });
            let icon = (Node { width: px(ICON), height: px(ICON), ..default() }, Painting::of(icon).in_node());
            commands.spawn((
                Marker(thing.centre().as_vec2()),
                Node::default(),
                Tier::Markers.z(),
                children![icon, name],
            ));
        }
    }
}

fn place(scroll: Res<Scroll>, mut markers: Query<(&Marker, &mut Node, &mut Visibility)>) {
    for (Marker(in_room), mut node, mut visibility) in &mut markers {
        let on_canvas = scroll.to_canvas(*in_room);
        let Vec2 { x, y } =
            on_canvas.clamp(Vec2::new(50.0, ICON / 2.0), Vec2::new(CANVAS.x - 50.0, PANEL_TOP - 1.5 * ICON));
        node.set_if_neq(centred(at(x - WIDTH / 2.0, y - ICON / 2.0, WIDTH, 1.8 * ICON)));
        visibility.set_if_neq(visible_if((0.0..CANVAS.x).contains(&on_canvas.x)));
    }
}
