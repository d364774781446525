//! The credits, which rise over the title picture when the story has ended.

use bevy::prelude::*;

use super::{MenuAction, text_button};
use crate::game::{
    hud::style::*,
    play::{Control, Status},
    schedule::{Screen, Show},
    view::{CANVAS, Fonts, InterfaceArt, Painting},
};

const PIXELS_PER_SECOND: f32 = 46.0;
const LINE_HEIGHT: f32 = 52.0;
/// Above the hero's head in the title picture.
const RESTING_PLACE: f32 = 170.0;

#[derive(Component)]
struct Roll {
    risen: f32,
    /// Where "The End" has risen to its resting place.
    stop: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Credits), spawn)
        .add_systems(Update, (begin.run_if(in_state(Screen::Playing)), rise).in_set(Show::Menus));
}

fn begin(status: Status, mut screen: ResMut<NextState<Screen>>) {
    if status.control() == Control::Ended {
        screen.set(Screen::Credits);
    }
}

fn spawn(status: Status, art: Res<InterfaceArt>, fonts: Res<Fonts>, mut commands: Commands) {
    let lines = &status.story.credits;
    let end = LINE_HEIGHT * (lines.len() + 3) as f32;
    let (painting, picture) = Painting::of(&art.title).in_node();
    let screen = (
        Node { overflow: Overflow::clip(), ..whole_canvas() },
        painting,
        picture.with_color(Color::srgb(0.3, 0.26, 0.42)),
        Pickable::default(),
    );
    commands.spawn((screen, Tier::Screen.z(), DespawnOnExit(Screen::Credits))).with_children(|screen| {
        screen
            .spawn((Roll { risen: 0.0, stop: end + CANVAS.y - RESTING_PLACE }, at(0.0, CANVAS.y, CANVAS.x, 0.0)))
            .with_children(|roll| {
                let closing = (end, "The End", fonts.italic(72.0), GOLD);
                let credits = lines
                    .iter()
                    .enumerate()
                    .map(|(row, line)| (LINE_HEIGHT * row as f32, line.as_str(), fonts.bold(32.0), CREAM));
                for (y, text, font, colour) in credits.chain([closing]) {
                    roll.spawn((centred(at(0.0, y, CANVAS.x, LINE_HEIGHT)), children![label(text, font, colour)]));
                }
            });
        let corner = centred(at(CANVAS.x - 220.0, CANVAS.y - 64.0, 200.0, 48.0));
        screen.spawn((corner, text_button("To the title", fonts.bold(26.0), [CREAM, GOLD], MenuAction::ToTitle)));
    });
}

fn rise(time: Res<Time>, roll: Single<(&mut Roll, &mut UiTransform)>) {
    let (mut roll, mut transform) = roll.into_inner();
    roll.risen = (roll.risen + PIXELS_PER_SECOND * time.delta_secs()).min(roll.stop);
    transform.translation = Val2::px(0.0, -roll.risen);
}
