//! The running trial is an entity. Each kind of limit is a component, with a system that judges it.

use super::cutscene::{CutsceneEnded, in_cutscene};
use super::settings::Preferences;
use super::step::TakeAction;
use crate::game::prelude::*;
use crate::story::{Action, Limit, TrialId};
use crate::tuning::ValidRange;

#[derive(Component, Debug)]
pub struct Trial(pub TrialId);

/// A race against the clock.
#[derive(Component, Debug, Default)]
pub struct Countdown {
    pub elapsed_ticks: u32,
    pub allowed_ticks: u32,
}

/// A race against this actor.
#[derive(Component, Debug)]
#[require(RaceTicks)]
pub struct Rival(pub Entity);

#[derive(Component, Default)]
struct RaceTicks(u32);

/// Running fails it. The story passes it, when the hero does its goal.
#[derive(Component, Default)]
struct NoRunning {
    has_run: bool,
}

/// Judged at once, by the hero's stamina.
#[derive(Component, Default)]
struct StaminaCheck;

#[derive(EntityEvent)]
pub struct TrialEnded {
    pub entity: Entity,
    pub has_passed: bool,
}

pub fn plugin(app: &mut App) {
    let judges = (judge_countdown, judge_rival, judge_no_running, judge_stamina).chain();
    let start = start_race.after(SimulationSystems::Cutscene).before(SimulationSystems::Cast).in_set(Simulation);
    app.add_observer(spawn_trial)
        .add_observer(end_trial)
        .add_systems(FixedUpdate, (assign_effort, notice_running).in_set(SimulationSystems::Effort))
        .add_systems(FixedUpdate, judges.in_set(SimulationSystems::Trials).run_if(not(in_cutscene)))
        .add_systems(FixedUpdate, start.run_if(resource_equals(InputMode::Racing)));
}

fn spawn_trial(
    _: On<CutsceneEnded>,
    (story, state): (Res<LoadedStory>, Res<StoryState>),
    running: Option<Single<(Entity, &Trial)>>,
    mut commands: Commands,
) {
    if running.as_ref().map(|running| running.1.0) == state.progress.trial {
        return;
    }
    running.into_iter().for_each(|running| commands.entity(running.0).despawn());
    if let Some(id) = state.progress.trial {
        commands
            .spawn((Trial(id), Name::new(story.trials.name(id).to_owned())))
            .toggle::<NoRunning>(matches!(story.trials[id].limit, Limit::NoRunning { .. }))
            .toggle::<StaminaCheck>(matches!(story.trials[id].limit, Limit::Spent { .. }));
    }
}

/// At the end of a tick, so that the clock and both runners start on the next one together.
fn start_race(
    (story, actors): (Res<LoadedStory>, Res<Actors>),
    trial: Single<(Entity, &Trial), (Without<Countdown>, Without<Rival>)>,
    mut commands: Commands,
) {
    let (trial, &Trial(id)) = *trial;
    if let Limit::Rival { goal, who, from } = story.trials[id].limit {
        let finish = Destination { point: story[goal].at, pace: Pace::Run, routing: Routing::OpenFloor };
        commands.entity(trial).insert(Rival(actors[who]));
        commands.trigger(Teleport::to_spot(actors[who], &story[from]));
        commands.entity(actors[who]).insert((Scripted, OnStage, Stamina::default(), finish));
    } else {
        commands.entity(trial).insert(Countdown::default());
    }
}

/// Stamina counts for a rival, and for the hero while the player has control.
fn assign_effort(
    (mode, tuning, preferences): (Res<InputMode>, Res<LoadedTuning>, Res<Preferences>),
    rivals: Query<&Rival>,
    mut actors: Query<(Entity, Has<Hero>, &mut Effort)>,
) {
    for (actor, is_hero, mut effort) in &mut actors {
        effort.set_if_neq(if rivals.iter().any(|rival| rival.0 == actor) {
            Effort::Tiring { slowdown: preferences.trial_factor(&tuning) }
        } else if is_hero && *mode != InputMode::Cutscene {
            Effort::Tiring { slowdown: 1.0 }
        } else {
            Effort::Free
        });
    }
}

/// Read on every tick, so that a saved curve file counts in mid-race.
fn allowance(parameter: &str, tuning: &Tuning, preferences: &Preferences) -> f64 {
    tuning.catalogue.parameter(parameter, ValidRange::ZERO_OR_MORE).unwrap_or_default()
        * preferences.trial_factor(tuning)
}

fn longest_race(tuning: &Tuning, preferences: &Preferences) -> f64 {
    tuning.trials.longest_race * preferences.trial_factor(tuning)
}

fn has_reached(goal: InRoom<SpotId>, position: DVec2, story: &Story, tuning: &Tuning) -> bool {
    story.rooms[goal.room].ground(tuning).metres_between(position, story[goal].at) <= tuning.trials.goal_radius
}

fn judge_countdown(
    (story, tuning, preferences): (Res<LoadedStory>, Res<LoadedTuning>, Res<Preferences>),
    trial: Single<(Entity, &Trial, &mut Countdown)>,
    hero: Single<&Position, With<Hero>>,
    mut commands: Commands,
) {
    let (entity, &Trial(id), mut countdown) = trial.into_inner();
    let Limit::Clock { goal, seconds } = &story.trials[id].limit else { return };
    countdown.allowed_ticks = ticks(allowance(seconds, &tuning, &preferences).min(longest_race(&tuning, &preferences)));
    countdown.elapsed_ticks += 1;
    let has_passed = has_reached(*goal, hero.0, &story, &tuning);
    if has_passed || countdown.elapsed_ticks >= countdown.allowed_ticks {
        commands.trigger(TrialEnded { entity, has_passed });
    }
}

fn judge_rival(
    (story, tuning, preferences): (Res<LoadedStory>, Res<LoadedTuning>, Res<Preferences>),
    trial: Single<(Entity, &Trial, &Rival, &mut RaceTicks)>,
    (hero, nav_mesh): (Single<&Position, With<Hero>>, Single<&NavMesh>),
    rivals: Query<(&Position, Has<Path>)>,
    mut commands: Commands,
) -> Result {
    let (entity, &Trial(id), &Rival(rival), mut elapsed) = trial.into_inner();
    let Some(goal) = story.trials[id].finish() else { return Ok(()) };
    let ((rival, is_running), reaches) = (rivals.get(rival)?, |at| has_reached(goal, at, &story, &tuning));
    // With the goal cut off, both come to a stop short of it.
    let nearest = || nav_mesh.open.floor.path_towards(hero.0, story[goal].at)?.points.last().copied();
    let is_hopeless = !is_running && !nearest().is_some_and(reaches);
    elapsed.0 += 1;
    let (has_passed, is_out_of_time) = (reaches(hero.0), elapsed.0 >= ticks(longest_race(&tuning, &preferences)));
    if has_passed || reaches(rival.0) || is_hopeless || is_out_of_time {
        commands.trigger(TrialEnded { entity, has_passed });
    }
    Ok(())
}

/// Before he moves, since a short run can be over within the tick.
fn notice_running(mut trial: Single<&mut NoRunning>, hero: Single<&Path, With<Hero>>) {
    trial.has_run |= hero.pace == Pace::Run;
}

fn judge_no_running(trial: Single<(Entity, &NoRunning)>, mut commands: Commands) {
    if trial.1.has_run {
        commands.trigger(TrialEnded { entity: trial.0, has_passed: false });
    }
}

fn judge_stamina(
    (story, tuning, preferences): (Res<LoadedStory>, Res<LoadedTuning>, Res<Preferences>),
    trial: Single<(Entity, &Trial), With<StaminaCheck>>,
    hero: Single<&Stamina, With<Hero>>,
    mut commands: Commands,
) {
    if let Limit::Spent { max_stamina } = &story.trials[trial.1.0].limit {
        let has_passed = hero.0 <= allowance(max_stamina, &tuning, &preferences);
        commands.trigger(TrialEnded { entity: trial.0, has_passed });
    }
}

fn end_trial(
    ended: On<TrialEnded>,
    (tuning, mode): (Res<LoadedTuning>, Res<InputMode>),
    actors: Query<Entity, With<Character>>,
    mut hero: Single<&mut Stamina, With<Hero>>,
    mut commands: Commands,
) {
    actors.iter().for_each(|actor| _ = commands.entity(actor).remove::<(Moving, PendingAction)>());
    if !ended.has_passed && *mode == InputMode::Racing {
        hero.0 = tuning.trials.stamina_after_loss;
    }
    commands.entity(ended.entity).despawn();
    commands.trigger(TakeAction(if ended.has_passed { Action::Pass } else { Action::Fail }));
}
