//! Speech over the speaker's head, wrapped, wholly on the screen, and off everyone's face.

use super::placing::nearest_clear;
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

/// The height of a row, as a share of the font size.
const ROW_HEIGHT: f32 = 1.25;
/// The places that are tried lie this far apart.
const STEP: Vec2 = Vec2::new(40.0, 12.0);

/// Speech does not cover this part of the canvas.
#[derive(Component)]
pub struct KeepsSpeechOff(pub Rect);

/// The room that is set aside for the line, which sits at its foot.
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
    let words = (SpeechText, OutlinedText::default(), Node::default());
    let backing =
        (SpeechBacking, rounded(12.0, Node { max_width: percent(100), ..padded(12.0, 4.0) }), children![words]);
    let column = (SpeechColumn, Node::default(), UiLayer::Speech.z(), DespawnOnExit(Screen::Playing));
    commands.spawn((column, children![backing]));
}

fn show_speech(
    (story, preferences, scroll, translator): (Res<LoadedStory>, Res<Preferences>, Res<RoomScroll>, Translator),
    speaker: Option<Single<(&Speaking, &ActorSprite, Has<OnStage>)>>,
    (rasterising, close_up): (Query<(), With<Rasterising>>, Option<Single<&CloseUp>>),
    (people, obstacles): (Query<&ActorSprite, With<OnStage>>, Query<(&KeepsSpeechOff, &InheritedVisibility)>),
    mut column: Single<&mut Node, With<SpeechColumn>>,
    mut backing: Single<&mut BackgroundColor, With<SpeechBacking>>,
    mut speech: Single<&mut OutlinedText, With<SpeechText>>,
) {
    let is_backed = (preferences.speech_backing || close_up.is_some()) && speaker.is_some() && rasterising.is_empty();
    backing.set_if_neq(BackgroundColor(if is_backed { NIGHT.with_alpha(0.88) } else { Color::NONE }));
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
    let (text, colour) = (translator.say(story.speech(line)), tint(&[story.characters[story.lines[line].who].colour]));
    let letters = text.chars().count();
    speech.set_if_neq(OutlinedText { text, size, colour });

    let per_row = if letters > LETTERS_IN_ONE_ROW { letters / 2 + 5 } else { letters + 4 };
    let per_row = per_row.min(((CANVAS.x - 4.0 * MARGIN) / (size * LETTER_WIDTH)) as usize);
    let width = per_row as f32 * size * LETTER_WIDTH + 2.0 * MARGIN;
    let bounds = Vec2::new(width, letters.div_ceil(per_row) as f32 * size * ROW_HEIGHT + MARGIN / 2.0);
    let screen = Rect::new(0.0, 0.0, CANVAS.x, SCENE.max.y + scroll.panel_shift()).inflate(-MARGIN / 2.0);
    let faces =
        people.iter().map(|it| Rect::from_corners(scroll.to_canvas(it.face.min), scroll.to_canvas(it.face.max)));
    let others = obstacles.iter().filter(|(_, is_seen)| is_seen.get()).map(|(obstacle, _)| obstacle.0);
    let (foot, to_avoid) = match close_up {
        Some(_) => (screen.center().with_y(screen.max.y), Vec::new()),
        // A voice from off stage is set at the top.
        None => (
            if is_on_stage { scroll.to_canvas(sprite.head) } else { screen.center().with_y(0.0) },
            faces.chain(others).collect(),
        ),
    };
    let corner = nearest_clear(
        Rect::from_center_size(foot - Vec2::Y * (bounds.y + MARGIN) / 2.0, bounds),
        screen,
        STEP,
        &to_avoid,
    )
    .min
    .round();
    let node = centred(node_at(corner.x, corner.y, bounds.x.round(), bounds.y.round()));
    column.set_if_neq(Node { justify_content: JustifyContent::End, ..node });
}
