//! What the player asks for. The pointer, the keys and replay scripts all come in here.

use super::cutscene::{SkipCutscene, SkipLine};
use super::settings::Preferences;
use super::step::{PlayStep, TakeAction};
use crate::game::prelude::*;
use crate::story::{Action, Breath, State, Step, ThingId};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Walk(DVec2, Pace),
    Act(Sentence, Pace),
    /// By the number that `Story::replies` gives.
    Reply(usize),
    Travel(RoomId),
    SkipLine,
    SkipCutscene,
}

pub fn plugin(app: &mut App) {
    let act = act_on_arrival.run_if(resource_equals(InputMode::Free));
    app.add_message::<Intent>()
        .add_observer(|_: On<StoryReloaded>, mut intents: ResMut<Messages<Intent>>| intents.clear())
        .add_systems(ReadInput, read_intents.in_set(InputSystems::Intents).run_if(in_state(Screen::Playing)))
        .add_systems(FixedUpdate, act.in_set(SimulationSystems::Actions));
}

/// One at a time, since each can change the input mode for the next.
fn read_intents(mut intents: MessageReader<Intent>, mut commands: Commands) {
    intents.read().for_each(|&intent| commands.run_system_cached_with(accept_intent, intent));
}

fn accept_intent(
    In(intent): In<Intent>,
    (story, state, mode, preferences): (Res<LoadedStory>, Res<StoryState>, Res<InputMode>, Res<Preferences>),
    (tuning, hero): (Res<LoadedTuning>, Single<(Entity, &Position, &Stamina), With<Hero>>),
    people: Query<(&Character, &Position), With<OnStage>>,
    mut commands: Commands,
) {
    let (hero, &Position(position), &Stamina(stamina)) = *hero;
    // With relaxed timing, a stray double click does not fail a Slow trial.
    let must_walk =
        preferences.relaxed_timing && state.progress.trial.is_some_and(|it| story.trials[it].allows_actions());
    let allowed = |pace| if must_walk { Pace::Walk } else { pace };
    let towards = |point, pace| Destination { point, pace, routing: Routing::OpenFloor };
    if *mode != InputMode::Cutscene && !matches!(intent, Intent::SkipLine | Intent::SkipCutscene) {
        commands.trigger(ShowCloseUp(None));
    }
    match (intent, *mode) {
        (Intent::Walk(to, pace), InputMode::Free | InputMode::Racing) => {
            commands.entity(hero).remove::<PendingAction>().insert(towards(to, allowed(pace)));
        }
        (Intent::Act(sentence, pace), InputMode::Free) if story.permit(&state.progress, sentence).is_ok() => {
            let stand = stand_point(&story, &state.with_hero(&story, position, stamina), sentence, allowed(pace));
            match stand.zip(sentence.thing()).map(|(point, thing)| carried(&story, thing, point, &people)) {
                Some(point) => commands.entity(hero).insert((PendingAction(sentence), towards(point, allowed(pace)))),
                None => commands.entity(hero).insert(PendingAction(sentence)).remove::<Moving>(),
            };
        }
        // In a race, a click on a thing only means that he should get there.
        (Intent::Act(Sentence { target: Noun::Thing(thing), .. }, pace), InputMode::Racing) => {
            let point = story[thing].stand.map_or(story[thing].centre(), |stand| story[stand].at);
            commands.entity(hero).insert(towards(point, pace));
        }
        (Intent::Reply(number), InputMode::Replies) => {
            if let Some(reply) = state.progress.topic.and_then(|topic| story.topics[topic].replies.get(number)) {
                commands.trigger(TakeAction(reply.action(number, Breath(stamina), &tuning)));
            }
        }
        (Intent::Travel(room), InputMode::Free) => commands.run_system_cached_with(travel, room),
        (Intent::SkipLine, InputMode::Cutscene) => commands.trigger(SkipLine),
        (Intent::SkipCutscene, InputMode::Cutscene) => commands.trigger(SkipCutscene),
        _ => {}
    }
}

/// Where the hero must go first. None if he acts from where he is, as on a double click on an exit.
fn stand_point(story: &Story, state: &State, sentence: Sentence, pace: Pace) -> Option<DVec2> {
    let stand = story[sentence.thing().filter(|&thing| story.can_reach(&state.progress, thing))?].stand?;
    let skips_walk = (pace, sentence.verb, state.progress.trial) == (Pace::Run, Verb::Go, None)
        && story.step(state, Action::Do(sentence)).is_ok_and(|step| step.leaves_at_once());
    (!skips_walk).then(|| story[stand].at)
}

/// Where a point of a thing's geometry is now. That of someone who moves about goes with them.
fn carried(
    story: &Story,
    thing: InRoom<ThingId>,
    point: DVec2,
    people: &Query<(&Character, &Position), With<OnStage>>,
) -> DVec2 {
    let room = &story.rooms[thing.room];
    let feet = people.iter().find(|(character, _)| Some(character.0) == story[thing].who && story.moves_about(thing));
    feet.zip(room.anchor(&story[thing])).map_or(point, |((_, feet), anchor)| room.carried(point, anchor, feet.0))
}

fn act_on_arrival(
    story: Res<LoadedStory>,
    hero: Single<(Entity, &PendingAction, &Position, &mut Facing), Without<Path>>,
    hotspots: Query<(&Hotspot, Option<&StandPoint>)>,
    people: Query<(&Character, &Position), With<OnStage>>,
    mut commands: Commands,
) {
    let (hero, &PendingAction(sentence), &position, mut facing) = hero.into_inner();
    if let Some((hotspot, stand)) = hotspots.iter().find(|(hotspot, _)| Some(hotspot.0) == sentence.thing()) {
        let now = |point| carried(&story, hotspot.0, point, &people);
        let stand = stand.filter(|stand| position.is_at(now(stand.at)));
        facing.0 =
            stand.map_or_else(|| Direction::towards(now(story[hotspot.0].centre()) - position.0), |stand| stand.facing);
    }
    commands.entity(hero).remove::<PendingAction>();
    commands.trigger(TakeAction(Action::Do(sentence)));
}

/// Takes all the exits on the way to a room, and plays only the last.
fn travel(
    In(room): In<RoomId>,
    (story, state): (Res<LoadedStory>, Res<StoryState>),
    hero: Single<Entity, With<Hero>>,
    mut commands: Commands,
) {
    let Some(way) = story.travel(&state, room) else { return };
    commands.entity(*hero).remove::<(PendingAction, Moving)>();
    let take_exit =
        |last: Option<Step>, exit| story.step(last.as_ref().map_or(&state.0, |it| &it.state), Action::Do(exit)).ok();
    way.into_iter().fold(None, take_exit).into_iter().for_each(|step| commands.trigger(PlayStep(step)));
}
