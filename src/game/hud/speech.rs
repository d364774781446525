//! Speech over the speaker's head, wrapped and kept wholly on the screen.

use bevy::prelude::*;

use super::{panel::PANEL_TOP, style::*};
use crate::{
    game::{
        play::{Actor, Beat, Preferences, Status},
        schedule::{Screen, Show},
        view::{CANVAS, Figure, Scroll, tint},
    },
    storage::TextSize,
};

const MARGIN: f32 = 14.0;
/// A little over the mean width of a letter, in heights of the type.
const LETTER_WIDTH: f32 = 0.5;
/// A line that is longer than this is set in two rows.
const LETTERS_IN_ONE_ROW: usize = 34;

#[derive(Component)]
pub struct Speech;

/// Reaches from the top of the screen down to the speaker's head, and grows downwards if that is too little room.
#[derive(Component)]
struct Column;

#[derive(Component)]
struct Backing;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn).add_systems(Update, speak.in_set(Show::Interface));
}

fn spawn(mut commands: Commands) {
    let backing = Node { padding: UiRect::axes(px(10), px(4)), border_radius: BorderRadius::all(px(10)), ..default() };
    let words = (Speech, Outlined::default(), Node { width: percent(100), ..default() });
    commands.spawn((
        Column,
        Node::default(),
        Tier::Speech.z(),
        DespawnOnExit(Screen::Playing),
        children![(Backing, backing, children![words])],
    ));
}

fn speak(
    status: Status,
    (preferences, scroll): (Res<Preferences>, Res<Scroll>),
    figures: Query<(&Actor, &Figure)>,
    (mut column, mut backing): (Single<&mut Node, With<Column>>, Single<&mut BackgroundColor, With<Backing>>),
    mut speech: Single<&mut Outlined, With<Speech>>,
) {
    let line = if let Some(Beat::Line(line)) = status.script.beat() { Some(&status.story.lines[*line]) } else { None };
    backing.set_if_neq(BackgroundColor(if preferences.speech_backing && line.is_some() {
        NIGHT.with_alpha(0.92)
    } else {
        Color::NONE
    }));
    let Some(line) = line.filter(|_| !status.stage.awaits_picture) else {
        speech.set_if_neq(Outlined::default());
        return;
    };
    let size = match preferences.text_size {
        TextSize::Small => 25.0,
        TextSize::Normal => 30.0,
        TextSize::Large => 36.0,
        TextSize::Huge => 42.0,
    };
    speech.set_if_neq(Outlined {
        text: line.text.clone(),
        size,
        colour: tint(&[status.story.characters[line.who].colour]),
    });

    let letters = line.text.chars().count();
    let per_row = if letters > LETTERS_IN_ONE_ROW { letters / 2 + 5 } else { letters + 4 };
    let width = (per_row as f32 * size * LETTER_WIDTH + 2.0 * MARGIN).min(CANVAS.x - 2.0 * MARGIN);
    let speaker = figures.iter().find(|(actor, _)| actor.who == line.who && actor.is_on_stage);
    // A voice from off stage is set at the top.
    let head = speaker.map_or(Vec2::X * CANVAS.x / 2.0, |(_, figure)| scroll.to_canvas(figure.head));
    let left = (head.x - width / 2.0).min(CANVAS.x - MARGIN - width).max(MARGIN);
    column.set_if_neq(Node {
        height: Val::Auto,
        min_height: px((head.y - MARGIN).clamp(0.0, PANEL_TOP - 2.0 * MARGIN).round()),
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::End,
        ..at(left.round(), MARGIN / 2.0, width.round(), 0.0)
    });
}
