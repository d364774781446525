//! A race's clock, or how far each runner has to go, and a pointer to the finish.

use crate::game::theme::prelude::*;
use crate::motion::{Breach, to_kmh};
use crate::story::Limit;

const POINTER_SIZE: f32 = 40.0;

#[derive(Component)]
struct RaceBoard;

#[derive(Component)]
struct ClockText;

#[derive(Component)]
struct ClockBar;

/// Shows how far this actor has come.
#[derive(Component)]
struct RunnerBar(Entity);

#[derive(Component)]
struct FinishPointer;

/// Says how fast he is going, or what is wrong.
#[derive(Component)]
struct BoundsText;

pub fn plugin(app: &mut App) {
    app.add_observer(spawn_board)
        .add_observer(despawn_board)
        .add_systems(OnEnter(Screen::Playing), spawn_pointer)
        .add_systems(
            Update,
            (show_clock, show_bounds, show_runners, point_at_finish).in_set(PresentationSystems::Interface),
        );
}

fn lane(name: impl Bundle, bar: impl Bundle, colour: Color) -> impl Bundle {
    let bar = (bar, rounded(7.0, default()), BackgroundColor(colour));
    let track = (rounded(7.0, sized(300.0, 14.0)), BackgroundColor(FADED), children![bar]);
    (row(default()), children![(name, Node { width: px(110), ..default() }), track])
}

fn spawn_board(
    race: On<Add, (Countdown, Rival, Bounded)>,
    (story, actors, trials): (Res<LoadedStory>, Res<Actors>, Query<&Trial>),
    translation: Res<LoadedTranslation>,
    mut commands: Commands,
) -> Result {
    let trial = &story.trials[trials.get(race.entity)?.0];
    let node = rounded(10.0, centred(node_at(16.0, 12.0, 440.0, 0.0)));
    let node = Node { height: Val::Auto, padding: UiRect::all(px(6)), ..node };
    let mut board = commands.spawn((RaceBoard, node, BackgroundColor(NIGHT.with_alpha(0.9)), UiLayer::Markers.z()));
    board.with_child(label(capitalised(translation.of(None, &trial.name)), italic(22.0), GOLD));
    if let Limit::Rival { who, .. } = trial.limit {
        for (who, colour) in [(story.hero, GOLD), (who, CREAM)] {
            let name = worded(Wording::story(&story.characters[who].name), bold(24.0), CREAM);
            board.with_child(lane(name, RunnerBar(actors[who]), colour));
        }
    } else if let Limit::Bounded { .. } = trial.limit {
        board.with_child(lane(worded(UiText::Patience, bold(24.0), CREAM), ClockBar, GOLD));
        board.with_child((BoundsText, label("", bold(22.0), CREAM)));
    } else {
        board.with_child(lane((ClockText, label("", bold(24.0), CREAM)), ClockBar, GOLD));
    }
    Ok(())
}

fn despawn_board(_: On<Remove, Trial>, board: Single<Entity, With<RaceBoard>>, mut commands: Commands) {
    commands.entity(*board).despawn();
}

fn show_clock(
    (clock, translator): (Single<&Countdown>, Translator),
    mut text: Single<&mut Text, With<ClockText>>,
    mut bar: Single<&mut Node, With<ClockBar>>,
) {
    if clock.allowed_ticks > 0 {
        let left = f64::from(clock.allowed_ticks.saturating_sub(clock.elapsed_ticks));
        set_text(
            &mut text,
            &translator.say(UiText::SecondsLeft.with([("seconds", format!("{:.1}", left * TICK).into())])),
        );
        bar.width = percent(100.0 * left / f64::from(clock.allowed_ticks));
    }
}

fn show_bounds(
    (bounded, speed): (Single<&Bounded>, Single<&Speed, With<Hero>>),
    translator: Translator,
    mut text: Single<(&mut Text, &mut TextColor), With<BoundsText>>,
    mut bar: Single<&mut Node, With<ClockBar>>,
) {
    let verdict = match bounded.lapses.now {
        Some(Breach::TooFar) => UiText::TooFar,
        Some(Breach::WrongPace) => UiText::WrongPace,
        Some(Breach::TooSlow) => UiText::TooSlow,
        Some(Breach::TooFast) => UiText::TooFast,
        None => UiText::Speed,
    };
    set_text(&mut text.0, &translator.say(verdict.with([("speed", format!("{:.1}", to_kmh(speed.0)).into())])));
    text.1.set_if_neq(TextColor(if verdict == UiText::Speed { CREAM } else { CORAL }));
    bar.width =
        percent(100.0 * (1.0 - f64::from(bounded.lapses.ticks) / f64::from(bounded.allowed_ticks.max(1))).max(0.0));
}

fn show_runners(
    (story, trial, nav_mesh): (Res<LoadedStory>, Single<&Trial, With<Rival>>, Single<&NavMesh>),
    positions: Query<&Position>,
    mut bars: Query<(&RunnerBar, &mut Node)>,
) -> Result {
    let Limit::Rival { goal, from, .. } = story.trials[trial.0].limit else { return Ok(()) };
    let to_go = |from| nav_mesh.open.floor.path_towards(from, story[goal].at).map_or(0.0, |path| path.length());
    for (&RunnerBar(actor), mut bar) in &mut bars {
        bar.width = percent(100.0 * (1.0 - to_go(positions.get(actor)?.0) / to_go(story[from].at).max(1.0)).max(0.0));
    }
    Ok(())
}

fn spawn_pointer(art: Res<InterfaceArt>, mut commands: Commands) {
    let arrow = RasterRequest::of(&art.cursor_down).in_node();
    commands.spawn((FinishPointer, arrow, Visibility::Hidden, UiLayer::Markers.z(), DespawnOnExit(Screen::Playing)));
}

fn point_at_finish(
    (story, scroll, time): (Res<LoadedStory>, Res<RoomScroll>, Res<Time>),
    race: Option<Single<&Trial>>,
    mut pointer: Single<(&mut Node, &mut Visibility), With<FinishPointer>>,
) {
    let finish = race.and_then(|race| story.trials[race.0].finish());
    pointer.1.set_if_neq(visible_if(finish.is_some()));
    if let Some(Vec2 { x, y }) = finish.map(|finish| scroll.to_canvas(story[finish].at.as_vec2())) {
        let left = (x - POINTER_SIZE / 2.0).clamp(0.0, CANVAS.x - POINTER_SIZE);
        let bounce = 8.0 * (6.0 * time.elapsed_secs()).sin().abs();
        *pointer.0 = node_at(left, y - POINTER_SIZE - bounce, POINTER_SIZE, POINTER_SIZE);
    }
}
