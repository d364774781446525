//! A race's clock, or how far each runner has to go, and a pointer to the finish.

use bevy::prelude::*;

use super::{sentence::capitalised, style::*};
use crate::{
    game::{
        play::{Actor, Body, Race, Status},
        schedule::{Screen, Show},
        view::{CANVAS, Fonts, InterfaceArt, Painting, Scroll},
    },
    motion::TICK,
    story::{Character, Id, Limit, Trial},
};

const TRACK_WIDTH: f32 = 300.0;
const POINTER: f32 = 40.0;

#[derive(Component)]
struct Board;

#[derive(Component)]
struct Heading;

/// One row of the board.
#[derive(Component)]
struct Lane(usize);

#[derive(Component)]
struct FinishPointer;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, (show, point_at_finish).in_set(Show::Interface));
}

fn spawn(fonts: Res<Fonts>, art: Res<InterfaceArt>, mut commands: Commands) {
    let lane = |row, colour| {
        let track = Node { width: px(TRACK_WIDTH), height: px(14), border_radius: BorderRadius::MAX, ..default() };
        let name = (Lane(row), label("", fonts.bold(24.0), CREAM), Node { width: px(110), ..default() });
        let bar = (Lane(row), Node { border_radius: BorderRadius::MAX, ..default() }, BackgroundColor(colour));
        (
            Lane(row),
            Node { align_items: AlignItems::Center, ..default() },
            children![name, (track, BackgroundColor(FADED), children![bar])],
        )
    };
    let plate = Node {
        height: Val::Auto,
        padding: UiRect::all(px(6)),
        border_radius: BorderRadius::all(px(10)),
        ..centred(at(16.0, 12.0, 440.0, 0.0))
    };
    let common = (Visibility::Hidden, Tier::Markers.z(), DespawnOnExit(Screen::Playing));
    commands.spawn((
        Board,
        plate,
        BackgroundColor(NIGHT.with_alpha(0.9)),
        common.clone(),
        children![(Heading, label("", fonts.italic(22.0), GOLD)), lane(0, GOLD), lane(1, CREAM)],
    ));
    commands.spawn((FinishPointer, Node::default(), Painting::of(&art.cursor_down).in_node(), common));
}

/// Each row's label, and how full its bar is.
fn standings(status: &Status, race: &Race, trial: &Trial, actors: &Query<(&Actor, &Body)>) -> Vec<(String, f64)> {
    let story = &status.story;
    match trial.limit {
        Limit::Rival { goal, who, from } => {
            let to_go = |from| {
                story
                    .layout(&status.shown().progress)
                    .floor
                    .path_towards(from, story[goal].at)
                    .map_or(0.0, |path| path.length())
            };
            let runner = |who: Id<Character>| {
                let (_, body) = actors.iter().find(|(actor, _)| actor.who == who)?;
                Some((
                    story.characters[who].name.clone(),
                    1.0 - to_go(body.walker.position) / to_go(story[from].at).max(1.0),
                ))
            };
            [story.hero, who].into_iter().filter_map(runner).collect()
        }
        _ => {
            let clock = race.limit.map(|limit| (f64::from(limit.saturating_sub(race.ticks)), f64::from(limit.max(1))));
            clock.map(|(left, all)| (format!("{:.1} s", left * TICK), left / all)).into_iter().collect()
        }
    }
}

fn show(
    status: Status,
    race: Res<Race>,
    actors: Query<(&Actor, &Body)>,
    mut board: Single<&mut Visibility, With<Board>>,
    mut heading: Single<&mut Text, (With<Heading>, Without<Lane>)>,
    mut parts: Query<(&Lane, &mut Node, Option<&mut Text>, Has<Children>)>,
) {
    let trial = race.trial.filter(|_| !status.script.is_running());
    let rows = trial.map(|trial| standings(&status, &race, &status.story.trials[trial], &actors)).unwrap_or_default();
    set_text(&mut heading, &trial.map(|trial| capitalised(&status.story.trials[trial].name)).unwrap_or_default());
    board.set_if_neq(visible_if(!rows.is_empty()));
    for (Lane(row), mut node, text, is_whole_lane) in parts.iter_mut().filter(|_| !rows.is_empty()) {
        match (rows.get(*row), text) {
            (standing, _) if is_whole_lane => {
                node.display = if standing.is_some() { Display::Flex } else { Display::None }
            }
            (Some((name, _)), Some(mut text)) => set_text(&mut text, name),
            (Some((_, share)), None) => node.width = px(TRACK_WIDTH * share.clamp(0.0, 1.0) as f32),
            (None, _) => {}
        }
    }
}

fn point_at_finish(
    status: Status,
    (scroll, time): (Res<Scroll>, Res<Time>),
    pointer: Single<(&mut Node, &mut Visibility), With<FinishPointer>>,
) {
    let (mut node, mut visibility) = pointer.into_inner();
    let finish = status.playthrough.state.progress.trial.and_then(|trial| status.story.trials[trial].finish());
    visibility.set_if_neq(visible_if(finish.is_some()));
    if let Some(finish) = finish {
        let Vec2 { x, y } = scroll.to_canvas(status.story[finish].at.as_vec2());
        let bounce = 8.0 * (6.0 * time.elapsed_secs()).sin().abs();
        *node = at((x - POINTER / 2.0).clamp(0.0, CANVAS.x - POINTER), y - POINTER - bounce, POINTER, POINTER);
    }
}
