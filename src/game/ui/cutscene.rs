//! The cards that name the acts, the sliding of the panel, and skipping.

use crate::game::story::{ActiveCue, CutscenePlayer, Intent};
use crate::game::targeting::ClickSurface;
use crate::game::theme::prelude::*;

#[derive(Component)]
struct TitleCard;

/// Lies over everything during a cutscene, so that a click anywhere skips a line.
#[derive(Component)]
#[require(ClickSurface)]
struct SkipSurface;

pub fn plugin(app: &mut App) {
    app.add_observer(skip_by_key.run_if(is_unpaused))
        .add_systems(OnEnter(Screen::Playing), spawn_overlays)
        .add_systems(Update, (slide_panels, show_card, cover_for_skipping).in_set(PresentationSystems::Interface));
}

fn spawn_overlays(mut commands: Commands) {
    let overlay = |layer: UiLayer| (layer.z(), Visibility::Hidden, DespawnOnExit(Screen::Playing));
    let texts = children![label("", italic(40.0), GOLD), label("", bold(92.0), CREAM)];
    commands.spawn((TitleCard, centred(whole_canvas()), overlay(UiLayer::Card), texts));
    commands.spawn((SkipSurface, whole_canvas(), overlay(UiLayer::SkipSurface)));
}

fn skip_by_key(action: On<InputAction>, mut intents: MessageWriter<Intent>) {
    intents.write_batch(match *action {
        InputAction::SkipLine => Some(Intent::SkipLine),
        InputAction::Back => Some(Intent::SkipCutscene),
        _ => None,
    });
}

fn cover_for_skipping(mode: Res<InputMode>, mut surface: Single<&mut Visibility, With<SkipSurface>>) {
    surface.set_if_neq(visible_if(*mode == InputMode::Cutscene));
}

fn slide_panels(scroll: Res<RoomScroll>, mut panels: Query<&mut UiTransform, With<SlidesAway>>) {
    let shift = UiTransform::from_translation(Val2::px(0.0, scroll.panel_shift()));
    panels.iter_mut().for_each(|mut panel| _ = panel.set_if_neq(shift));
}

fn show_card(
    (cutscene, tuning, translation): (Res<CutscenePlayer>, Res<LoadedTuning>, Res<LoadedTranslation>),
    card: Single<(&mut BackgroundColor, &mut Visibility, &Children), With<TitleCard>>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) {
    let (mut background, mut visibility, children) = card.into_inner();
    visibility.set_if_neq(visible_if(matches!(cutscene.active(), Some(ActiveCue::Card { .. }))));
    let Some(ActiveCue::Card { title, subtitle }) = cutscene.active() else { return };
    let (share, fade) = (cutscene.share_done() as f32, tuning.staging.card_fade_share as f32);
    let leaving = ((1.0 - share) / fade).min(1.0);
    background.0 = NIGHT.with_alpha(leaving);
    for (child, words) in children.iter().zip([title, subtitle]) {
        let Ok((mut text, mut colour)) = texts.get_mut(child) else { continue };
        set_text(&mut text, translation.of(None, words));
        colour.0.set_alpha((share / fade).min(leaving));
    }
}
