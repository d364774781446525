//! Clicks on the scene and on items.

use std::time::Duration;

use bevy::{picking::hover::Hovered, prelude::*};

use super::{HoverTarget, Offer, Selection};
use crate::{
    game::{
        files::StoryReplaced,
        play::{Control, Intent, Status},
        schedule::Heed,
        view::{Canvas, Scroll},
    },
    motion::Pace,
    story::{Noun, Sentence},
};

/// How far the pointer may stray between the two clicks of a double click, on the canvas.
const DOUBLE_CLICK_SLOP: f32 = 14.0;

/// The node under all others that stands for the room.
#[derive(Component)]
#[require(Hovered, Pickable)]
pub struct SceneSurface;

/// A press that no button of the interface has taken.
#[derive(Message, Clone, Copy, Debug)]
pub struct Clicked {
    on_canvas: Vec2,
    button: PointerButton,
    target: Target,
}

#[derive(Clone, Copy, Debug)]
enum Target {
    Scene,
    Panel(Option<Noun>),
}

/// What a second click would repeat at a run.
#[derive(Resource, Default)]
pub(super) struct LastClick(Option<(Clicked, Duration, Intent)>);

pub fn plugin(app: &mut App) {
    app.add_message::<Clicked>()
        .init_resource::<LastClick>()
        .add_observer(report)
        .add_observer(|_: On<StoryReplaced>, mut last: ResMut<LastClick>| last.0 = None)
        .add_systems(RunFixedMainLoop, interpret.in_set(Heed::Input));
}

fn report(
    mut press: On<Pointer<Press>>,
    surfaces: Query<AnyOf<(&SceneSurface, &HoverTarget)>>,
    canvas: Res<Canvas>,
    mut clicks: MessageWriter<Clicked>,
) {
    if let Ok((_, item)) = surfaces.get(press.entity) {
        press.propagate(false);
        let target = item.map_or(Target::Scene, |item| Target::Panel(item.0));
        clicks.write(Clicked {
            on_canvas: canvas.locate(press.pointer_location.position),
            button: press.button,
            target,
        });
    }
}

pub(super) fn interpret(
    mut clicks: MessageReader<Clicked>,
    status: Status,
    (time, keys, scroll): (Res<Time<Real>>, Res<ButtonInput<KeyCode>>, Res<Scroll>),
    (mut selection, mut last): (ResMut<Selection>, ResMut<LastClick>),
    mut intents: MessageWriter<Intent>,
) {
    for &click in clicks.read().filter(|click| click.button != PointerButton::Middle) {
        let is_second = |(first, when, _): &(Clicked, Duration, Intent)| {
            let is_soon = (time.elapsed() - *when).as_secs_f64() <= status.tuning.staging.double_click_time;
            is_soon && first.button == click.button && first.on_canvas.distance(click.on_canvas) <= DOUBLE_CLICK_SLOP
        };
        // The second click never means anything new, even if the first has used up the verb or begun a line.
        let intent = match (last.0.take().filter(is_second), status.control()) {
            (Some((.., Intent::Walk(to, _))), _) => Some(Intent::Walk(to, Pace::Run)),
            (Some((.., Intent::Act(sentence, _))), _) => Some(Intent::Act(sentence, Pace::Run)),
            (_, Control::Scene) => Some(Intent::SkipLine),
            // A click too many, at the end of a speech, is not meant for the room.
            (Some((.., Intent::SkipLine)), Control::Free) => Some(Intent::SkipLine),
            (_, Control::Free | Control::Racing) => {
                let pace =
                    if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) { Pace::Run } else { Pace::Walk };
                meaning(&status, &mut selection, click, scroll.to_room(click.on_canvas), pace)
            }
            _ => None,
        };
        let was_spare = intent == Some(Intent::SkipLine) && status.control() != Control::Scene;
        last.0 = intent.filter(|_| !was_spare).map(|intent| (click, time.elapsed(), intent));
        intents.write_batch(intent);
    }
}

fn meaning(status: &Status, selection: &mut Selection, click: Clicked, in_room: Vec2, pace: Pace) -> Option<Intent> {
    let (story, progress, point) = (&status.story, &status.shown().progress, in_room.as_dvec2());
    let chosen = std::mem::take(selection);
    let noun = match click.target {
        Target::Scene => story.thing_at(progress, point).map(Noun::Thing),
        Target::Panel(noun) => Some(noun?),
    };
    match (click.button, noun) {
        (PointerButton::Primary, None) => Some(Intent::Walk(point, pace)),
        (PointerButton::Primary, Some(noun)) => match chosen.offer(story, progress, noun) {
            Offer::Act(sentence) => Some(Intent::Act(sentence, pace)),
            Offer::TakeInHand(item) => {
                *selection = Selection { item: Some(item), ..chosen };
                None
            }
            Offer::WalkTo(noun) => {
                let stand = noun.thing().and_then(|thing| story[thing].stand);
                let stand = stand
                    .filter(|_| status.control() == Control::Racing || !story.layout(progress).floor.contains(point));
                Some(Intent::Walk(stand.map_or(point, |stand| story[stand].at), pace))
            }
        },
        (_, noun) => noun.map(|noun| Intent::Act(Sentence::new(Selection::default_verb(story, noun), noun), pace)),
    }
}
