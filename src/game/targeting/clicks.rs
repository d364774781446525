//! Turns presses on the room, its hotspots and the items into intents.

use std::time::Duration;

use super::hover::{PointerTarget, TargetData};
use super::selection::{ClickOutcome, Selection, drop_stale_selection};
use crate::game::input::{HeldActions, InputAction};
use crate::game::prelude::*;
use crate::game::render::{Canvas, RoomScroll};
use crate::game::story::Intent;
use crate::story::Progress;

/// An interface node whose presses count as clicks on nothing: they drop the selection, or skip a line.
#[derive(Component, Default)]
#[require(Pickable)]
pub struct ClickSurface;

#[derive(Message, Clone, Copy, Debug)]
struct Clicked {
    on_canvas: Vec2,
    in_room: DVec2,
    button: PointerButton,
    target: Option<PointerTarget>,
    is_on_floor: bool,
}

/// What a second click would repeat at a run.
///
/// `Press::count` cannot stand in for this, since the first click may change what lies under the second.
#[derive(Resource, Default)]
struct LastClick(Option<(Clicked, Duration, Intent)>);

pub fn plugin(app: &mut App) {
    app.add_message::<Clicked>()
        .init_resource::<LastClick>()
        .add_observer(report_press)
        .add_observer(|_: On<StoryReloaded>, mut last: ResMut<LastClick>| last.0 = None)
        .add_systems(ReadInput, interpret_clicks.in_set(InputSystems::Pointer).after(drop_stale_selection));
}

fn report_press(
    mut press: On<Pointer<Press>>,
    targets: Query<TargetData>,
    surfaces: Query<Has<Room>, Or<(With<Room>, With<ClickSurface>)>>,
    (canvas, scroll): (Res<Canvas>, Res<RoomScroll>),
    mut clicks: MessageWriter<Clicked>,
) {
    let (target, surface) =
        (targets.get(press.entity).ok().and_then(PointerTarget::of), surfaces.get(press.entity).ok());
    if (target.is_some() || surface.is_some()) && press.button != PointerButton::Middle {
        press.propagate(false);
        let on_canvas = canvas.locate(press.pointer_location.position);
        let in_room = scroll.to_room(on_canvas).as_dvec2();
        clicks.write(Clicked { on_canvas, in_room, button: press.button, target, is_on_floor: surface == Some(true) });
    }
}

fn interpret_clicks(
    mut clicks: MessageReader<Clicked>,
    (story, tuning, shown, mode): (Res<LoadedStory>, Res<LoadedTuning>, Res<ShownState>, Res<InputMode>),
    (time, held): (Res<Time<Real>>, Res<HeldActions>),
    (mut selection, mut last): (ResMut<Selection>, ResMut<LastClick>),
    mut intents: MessageWriter<Intent>,
) {
    for &click in clicks.read() {
        let is_second = |(first, when, _): &(Clicked, Duration, Intent)| {
            (time.elapsed() - *when).as_secs_f64() <= tuning.staging.double_click_time
                && f64::from(first.on_canvas.distance(click.on_canvas)) <= tuning.staging.double_click_distance
                && first.button == click.button
        };
        // The second click never means anything new, even if the first has used up the verb or begun a line.
        let intent = match (last.0.take().filter(is_second), *mode) {
            (Some((.., Intent::Walk(to, _))), _) => Some(Intent::Walk(to, Pace::Run)),
            (Some((.., Intent::Act(sentence, _))), _) => Some(Intent::Act(sentence, Pace::Run)),
            (_, InputMode::Cutscene) => Some(Intent::SkipLine),
            // A click too many, at the end of a speech, is not meant for the room.
            (Some((.., Intent::SkipLine)), InputMode::Free) => None,
            (_, InputMode::Free | InputMode::Racing) => {
                let button =
                    if held.contains(&InputAction::Secondary) { PointerButton::Secondary } else { click.button };
                single_click(Clicked { button, ..click }, held.pace(), &mut selection, &story, &shown.progress)
            }
            _ => None,
        };
        last.0 = intent.map(|intent| (click, time.elapsed(), intent));
        intents.write_batch(intent);
    }
}

fn single_click(
    click: Clicked,
    pace: Pace,
    selection: &mut Selection,
    story: &Story,
    now: &Progress,
) -> Option<Intent> {
    let (chosen, point) = (std::mem::take(selection), click.in_room);
    let Some(target) = click.target else {
        return (click.is_on_floor && click.button == PointerButton::Primary).then_some(Intent::Walk(point, pace));
    };
    match chosen.outcome(story, now, target) {
        _ if click.button != PointerButton::Primary => {
            Some(Intent::Act(Sentence::new(target.default_verb, target.noun), pace))
        }
        ClickOutcome::Act(sentence) => Some(Intent::Act(sentence, pace)),
        ClickOutcome::SelectItem(item) => {
            *selection = Selection { item: Some(item), ..chosen };
            None
        }
        ClickOutcome::WalkTo(_) => {
            let is_racing = now.trial.is_some_and(|trial| story.trials[trial].finish().is_some());
            let stand = target.stand.filter(|_| is_racing || !story.walkable_area(now).floor.contains(point));
            Some(Intent::Walk(stand.map_or(point, |stand| stand.at), pace))
        }
    }
}
