//! Fades between rooms, and the cards that name the acts.

use bevy::prelude::*;

use super::style::*;
use crate::{
    game::{
        play::{Beat, Status},
        schedule::{Screen, Show},
        view::{CANVAS, Fonts},
    },
    story::ROOM_HEIGHT,
};

/// The share of a card's time that it takes to fade away.
const CARD_FADE: f32 = 0.15;

#[derive(Component)]
struct Curtain;

#[derive(Component)]
struct Card;

#[derive(Component)]
enum CardText {
    Title,
    Subtitle,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn).add_systems(Update, (fade, show_card).in_set(Show::Interface));
}

fn spawn(fonts: Res<Fonts>, mut commands: Commands) {
    let curtain = at(0.0, 0.0, CANVAS.x, ROOM_HEIGHT as f32);
    commands.spawn((Curtain, curtain, BackgroundColor(NIGHT), Tier::Curtain.z(), DespawnOnExit(Screen::Playing)));
    commands.spawn((
        (
            Card,
            centred(whole_canvas()),
            BackgroundColor(NIGHT),
            Visibility::Hidden,
            Tier::Card.z(),
            DespawnOnExit(Screen::Playing),
        ),
        children![
            (CardText::Title, label("", fonts.italic(40.0), GOLD)),
            (CardText::Subtitle, label("", fonts.bold(92.0), CREAM))
        ],
    ));
}

fn fade(status: Status, curtain: Single<(&mut BackgroundColor, &mut Visibility), With<Curtain>>) {
    let opacity = match status.script.beat() {
        _ if status.stage.awaits_picture => 1.0,
        Some(Beat::FadeOut) => status.script.share_done() as f32,
        Some(Beat::FadeIn) => 1.0 - status.script.share_done() as f32,
        _ => 0.0,
    };
    let (mut colour, mut visibility) = curtain.into_inner();
    colour.set_if_neq(BackgroundColor(NIGHT.with_alpha(opacity)));
    visibility.set_if_neq(visible_if(opacity > 0.0));
}

fn show_card(
    status: Status,
    card: Single<(&mut BackgroundColor, &mut Visibility), With<Card>>,
    mut texts: Query<(&CardText, &mut Text, &mut TextColor)>,
) {
    let (mut colour, mut visibility) = card.into_inner();
    visibility.set_if_neq(visible_if(matches!(status.script.beat(), Some(Beat::Card { .. }))));
    let Some(Beat::Card { title, subtitle }) = status.script.beat() else { return };
    let share = status.script.share_done() as f32;
    let leaving = ((1.0 - share) / CARD_FADE).min(1.0);
    colour.0 = NIGHT.with_alpha(leaving);
    for (role, mut text, mut colour) in &mut texts {
        set_text(&mut text, if matches!(role, CardText::Title) { title } else { subtitle });
        colour.0.set_alpha((share / CARD_FADE).min(leaving));
    }
}
