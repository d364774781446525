//! Carries out each kind of cue.

use super::cutscene::{ActiveCue, CueEnded, CueStarted, CutscenePlayer};
use crate::game::prelude::*;
use crate::story::{Change, Cue};

pub fn plugin(app: &mut App) {
    app.add_observer(time_cue).add_observer(show_change).add_observer(direct_actor);
    app.add_observer(cut_or_announce).add_observer(end_cue);
}

fn time_cue(
    cue: On<CueStarted>,
    (story, tuning, room): (Res<LoadedStory>, Res<LoadedTuning>, Single<&Room>),
    mut player: ResMut<CutscenePlayer>,
) {
    let staging = &tuning.staging;
    match cue.0.clone() {
        Cue::Say(line) => {
            player.hold(ActiveCue::Line, staging.line_time.get_result(story.lines[line].text.chars().count() as f64))
        }
        Cue::Walk { who, to } if to.room == room.0 => player.hold(ActiveCue::Walk(who, to), 0.0),
        Cue::Play { seconds, .. } | Cue::Wait(seconds) => player.hold(ActiveCue::Pause, seconds),
        Cue::Card { title, subtitle } => player.hold(ActiveCue::Card { title, subtitle }, staging.card_time),
        cue if cue.is_cut() => player.hold(ActiveCue::FadeIn, staging.fade_time),
        _ => {}
    }
}

fn show_change(
    cue: On<CueStarted>,
    (story, state, actors): (Res<LoadedStory>, Res<StoryState>, Res<Actors>),
    mut shown: ResMut<ShownState>,
    mut commands: Commands,
) {
    let Cue::Change(change) = &cue.0 else { return };
    let solved = |state: &_| story.puzzles.values().filter(|puzzle| puzzle.done.holds(state)).count();
    let solved_before = solved(&shown);
    shown.apply(&story, change);
    commands.trigger(ShownStateChanged);
    if solved_before < solved(&shown).min(solved(&state)) {
        commands.trigger(PuzzleSolved);
    }
    match *change {
        Change::Get(_) => commands.trigger(ItemGained),
        Change::Enter(spot) => {
            let facing = story.arrival_facing(spot);
            commands.trigger(Teleport { facing, ..Teleport::to_spot(actors[story.hero], &story[spot]) });
            commands.trigger(ShowRoom::Cut);
        }
        _ => {}
    }
}

fn direct_actor(
    cue: On<CueStarted>,
    (story, actors, room): (Res<LoadedStory>, Res<Actors>, Single<&Room>),
    on_stage: Query<(), With<OnStage>>,
    mut commands: Commands,
) {
    match cue.0 {
        Cue::Say(line) => _ = commands.entity(actors[story.lines[line].who]).insert(Speaking(line)),
        Cue::Play { who, ref clip, .. } => _ = commands.entity(actors[who]).insert(Gesture(clip.clone())),
        Cue::Walk { who, to } if to.room == room.0 && on_stage.contains(actors[who]) => {
            let destination = Destination { point: story[to].at, pace: Pace::Walk, routing: Routing::Scripted };
            commands.entity(actors[who]).insert((Scripted, destination));
        }
        Cue::Walk { who, to: at } | Cue::Put { who, at } if at.room == room.0 => {
            commands.entity(actors[who]).insert((Scripted, OnStage));
            commands.trigger(Teleport::to_spot(actors[who], &story[at]));
        }
        Cue::Remove(who) => _ = commands.entity(actors[who]).insert(Scripted).remove::<OnStage>(),
        Cue::Face(who, direction) => _ = commands.entity(actors[who]).insert((Scripted, Facing(direction))),
        _ => {}
    }
}

fn cut_or_announce(cue: On<CueStarted>, mut notices: MessageWriter<Notice>, mut commands: Commands) {
    match &cue.0 {
        Cue::CutAway(spot) => commands.trigger(ShowRoom::Cutaway(*spot)),
        Cue::CutBack => commands.trigger(ShowRoom::Cut),
        Cue::CloseUp(id) => commands.trigger(ShowCloseUp(*id)),
        &Cue::Camera { focus, zoom, seconds } => commands.insert_resource(Shot { focus: Some(focus), zoom, seconds }),
        Cue::Say(line) => commands.trigger(LineStarted(*line)),
        Cue::Caption(text) => _ = notices.write(Notice(text.clone())),
        Cue::Sound(path) => commands.trigger(SoundCued(path.clone())),
        _ => {}
    }
}

/// Leaves things as they are when the cue has run its course, even if it was skipped.
fn end_cue(
    cue: On<CueEnded>,
    (story, actors): (Res<LoadedStory>, Res<Actors>),
    performers: Query<Entity, Or<(With<Speaking>, With<Gesture>)>>,
    mut commands: Commands,
) {
    performers.iter().for_each(|actor| _ = commands.entity(actor).remove::<(Speaking, Gesture)>());
    if let ActiveCue::Walk(who, to) = cue.0 {
        commands.trigger(Teleport::to_spot(actors[who], &story[to]));
    }
}
