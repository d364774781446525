//! Speech over the speaker's head, wrapped and kept wholly on the screen.

use crate::game::animation::ActorSprite;
use crate::game::render::tint;
use crate::game::story::Preferences;
use crate::game::theme::prelude::*;
use crate::storage::TextSize;

const MARGIN: f32 = 14.0;
/// A little over the mean width of a letter, as a share of the font size.
const LETTER_WIDTH: f32 = 0.5;
/// A line that is longer than this is set in two rows.
const LETTERS_IN_ONE_ROW: usize = 34;

/// Reaches from the top of the screen down to the speaker's head, and grows downwards if that is too little room.
#[derive(Component)]
struct SpeechColumn;

#[derive(Component)]
struct SpeechBacking;

#[derive(Component)]
struct SpeechText;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn_speech)
        .add_systems(Update, show_speech.in_set(PresentationSystems::Interface));
}

fn spawn_speech(mut commands: Commands) {
    let words = (SpeechText, OutlinedText::default(), Node { width: percent(100), ..default() });
    let backing = (SpeechBacking, rounded(10.0, padded(10.0, 4.0)), children![words]);
    let column = (SpeechColumn, Node::default(), UiLayer::Speech.z(), DespawnOnExit(Screen::Playing));
    commands.spawn((column, children![backing]));
}

fn show_speech(
    (story, preferences, scroll): (Res<LoadedStory>, Res<Preferences>, Res<RoomScroll>),
    speaker: Option<Single<(&Speaking, &ActorSprite, Has<OnStage>)>>,
    rasterising: Query<(), With<Rasterising>>,
    mut column: Single<&mut Node, With<SpeechColumn>>,
    mut backing: Single<&mut BackgroundColor, With<SpeechBacking>>,
    mut speech: Single<&mut OutlinedText, With<SpeechText>>,
) {
    let is_backed = preferences.speech_backing && speaker.is_some();
    backing.set_if_neq(BackgroundColor(if is_backed { NIGHT.with_alpha(0.92) } else { Color::NONE }));
    let Some((&Speaking(line), sprite, is_on_stage)) = speaker.filter(|_| rasterising.is_empty()).map(|it| *it) else {
        speech.set_if_neq(OutlinedText::default());
        return;
    };
    let size = match preferences.text_size {
        TextSize::Small => 25.0,
        TextSize::Normal => 30.0,
        TextSize::Large => 36.0,
        TextSize::Huge => 42.0,
    };
    let line = &story.lines[line];
    let colour = tint(&[story.characters[line.who].colour]);
    speech.set_if_neq(OutlinedText { text: line.text.clone(), size, colour });

    let letters = line.text.chars().count();
    let per_row = if letters > LETTERS_IN_ONE_ROW { letters / 2 + 5 } else { letters + 4 };
    let width = (per_row as f32 * size * LETTER_WIDTH + 2.0 * MARGIN).min(CANVAS.x - 2.0 * MARGIN);
    // A voice from off stage is set at the top.
    let head = if is_on_stage { scroll.to_canvas(sprite.head) } else { Vec2::X * CANVAS.x / 2.0 };
    let left = (head.x - width / 2.0).min(CANVAS.x - MARGIN - width).max(MARGIN);
    column.set_if_neq(Node {
        height: Val::Auto,
        min_height: px((head.y - MARGIN).clamp(0.0, SCENE.max.y - 2.0 * MARGIN).round()),
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::End,
        ..node_at(left.round(), MARGIN / 2.0, width.round(), 0.0)
    });
}
