//! Takes the story's steps. Each begins a cutscene, however short, and the player has control again when that ends.

use super::body::track_breath;
use super::cutscene::{CutsceneEnded, CutscenePlayer, SkipCutscene};
use crate::game::navigation::SnapToFloor;
use crate::game::prelude::*;
use crate::story::{Action, Body, Effect, Step};

/// Does nothing if the story refuses the action, as when its thing has gone while the hero walked there.
#[derive(Event)]
pub struct TakeAction(pub Action);

/// Plays effects that no rule asked for, as the designer's tools do. It skips any cutscene first.
#[derive(Event)]
pub struct ApplyEffects(pub Vec<Effect>);

/// The state takes the step's outcome at once, and its cues are queued.
#[derive(Event)]
pub struct PlayStep(pub Step);

pub fn plugin(app: &mut App) {
    app.add_observer(take_action).add_observer(apply_effects).add_observer(play_step);
    app.add_observer(catch_up_with_state).add_observer(release_actors);
}

fn take_action(
    action: On<TakeAction>,
    (story, state): (Res<LoadedStory>, Res<StoryState>),
    hero: Single<(&Position, &Stamina), With<Hero>>,
    mut commands: Commands,
) {
    story
        .step_on(state.with_hero(&story, hero.0.0, hero.1.0), action.0)
        .into_iter()
        .for_each(|step| commands.trigger(PlayStep(step)));
}

fn apply_effects(effects: On<ApplyEffects>, mut commands: Commands) {
    commands.trigger(SkipCutscene);
    commands.run_system_cached_with(run_effects, effects.0.clone());
}

fn run_effects(
    In(effects): In<Vec<Effect>>,
    (story, state): (Res<LoadedStory>, Res<StoryState>),
    hero: Single<(&Position, &Stamina), With<Hero>>,
    mut commands: Commands,
) {
    commands.trigger(PlayStep(story.run_effects(&state.with_hero(&story, hero.0.0, hero.1.0), &effects)));
}

fn play_step(
    step: On<PlayStep>,
    (mut state, mut player, mut mode): (ResMut<StoryState>, ResMut<CutscenePlayer>, ResMut<InputMode>),
) {
    state.0 = step.0.state.clone();
    player.queue(&step.0.cues);
    *mode = InputMode::Cutscene;
}

fn catch_up_with_state(
    _: On<CutsceneEnded>,
    (story, mut state, actors): (Res<LoadedStory>, ResMut<StoryState>, Res<Actors>),
    staminas: Query<&Stamina>,
    (mut shown, mut player, mut mode): (ResMut<ShownState>, ResMut<CutscenePlayer>, ResMut<InputMode>),
    mut commands: Commands,
) {
    if let Some(stamina) = staminas.get(actors[story.hero]).ok().filter(|_| story.keeps_breath(&state.progress)) {
        state.0.progress.body = Body::at(stamina.0);
    }
    let progress = &state.progress;
    (shown.0, *player) = (state.0.clone(), default());
    *mode = match progress.trial.map(|trial| &story.trials[trial]) {
        _ if progress.ended => InputMode::Ended,
        Some(trial) if trial.finish().is_some() => InputMode::Racing,
        // A Spent trial is judged on the next tick.
        Some(trial) if !trial.allows_actions() => InputMode::Cutscene,
        _ if progress.topic.is_some() => InputMode::Replies,
        _ => InputMode::Free,
    };
    if !progress.ended {
        commands.remove_resource::<Shot>();
    }
    commands.run_system_cached(track_breath);
    commands.trigger(ShownStateChanged);
    commands.trigger(SnapToFloor { entity: actors[story.hero], beside: progress.place.id });
}

fn release_actors(_: On<CutsceneEnded>, actors: Query<(Entity, Has<Hero>), With<Character>>, mut commands: Commands) {
    for (actor, is_hero) in &actors {
        commands.entity(actor).remove::<(Scripted, Speaking, Gesture)>().insert_if(OnStage, || is_hero);
    }
}
