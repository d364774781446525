//! The credits, which rise over the title picture when the story has ended.

use super::actions::MenuAction;
use super::new_game::begin_or_ask;
use super::page::menu_button;
use crate::game::story::Saves;
use crate::game::theme::prelude::*;

const DUSK: Color = Color::srgb(0.3, 0.26, 0.42);
const LINE_HEIGHT: f32 = 52.0;
/// Where "The End" stops: above the hero's head in the title picture.
const RESTING_PLACE: f32 = 170.0;

#[derive(Component)]
struct CreditsRoll {
    risen: f32,
    max_rise: f32,
}

pub fn plugin(app: &mut App) {
    let has_ended = resource_equals(InputMode::Ended).and_then(in_state(Screen::Playing));
    let begin = |mut screen: ResMut<NextState<Screen>>| screen.set(Screen::Credits);
    app.add_systems(OnEnter(Screen::Credits), spawn_credits)
        .add_systems(Update, (begin.run_if(has_ended), roll_credits).in_set(PresentationSystems::Interface));
}

fn spawn_credits(
    (story, stories, saves): (Res<LoadedStory>, Res<LoadedStories>, Res<Saves>),
    art: Res<InterfaceArt>,
    mut commands: Commands,
) {
    let end = LINE_HEIGHT * (story.credits.len() + 3) as f32;
    let (request, picture) = art.title_picture(false).in_node();
    let (node, picture) = (Node { overflow: Overflow::clip(), ..whole_canvas() }, picture.with_color(DUSK));
    let mut screen = commands.spawn((
        node,
        request,
        picture,
        FocusScope::Always,
        UiLayer::Screen.z(),
        DespawnOnExit(Screen::Credits),
    ));
    screen.with_children(|screen| {
        let roll = CreditsRoll { risen: 0.0, max_rise: end + CANVAS.y - RESTING_PLACE };
        let mut roll = screen.spawn((roll, node_at(0.0, CANVAS.y, CANVAS.x, 0.0)));
        let lines = (0..)
            .zip(&story.credits)
            .map(|(at, it)| (LINE_HEIGHT * at as f32, worded(Wording::story(it), bold(32.0), CREAM)));
        for (y, text) in lines.chain([(end, worded(UiText::TheEnd, italic(72.0), GOLD))]) {
            roll.with_child((centred(node_at(0.0, y, CANVAS.x, LINE_HEIGHT)), children![text]));
        }
    });
    let corner = centred(node_at(CANVAS.x - 220.0, CANVAS.y - 64.0, 200.0, 48.0));
    screen.with_child((corner, menu_button(UiText::ToTitle, 26.0, ButtonStyle::ON_PICTURE, MenuAction::ToTitle)));
    if let Some(next) = stories.iter().skip_while(|it| it.id != story.id).nth(1) {
        let button = menu_button(
            UiText::NextStory.with([("title", Wording::story(&next.title))]),
            26.0,
            ButtonStyle::ON_PICTURE,
            begin_or_ask(&saves, next),
        );
        screen.with_child((row(node_at(36.0, CANVAS.y - 64.0, 400.0, 48.0)), button));
    }
}

fn roll_credits(time: Res<Time>, tuning: Res<LoadedTuning>, roll: Single<(&mut CreditsRoll, &mut UiTransform)>) {
    let (mut roll, mut transform) = roll.into_inner();
    roll.risen = (roll.risen + tuning.staging.credits_speed as f32 * time.delta_secs()).min(roll.max_rise);
    transform.translation = Val2::px(0.0, -roll.risen);
}
