//! Starts and ends trials. Each kind of limit has a system that judges it.

use super::cutscene::{CutsceneEnded, in_cutscene};
use super::settings::Preferences;
use super::step::TakeAction;
use crate::game::prelude::*;
use crate::story::{Action, Limit, Restores};

/// Present once a race is under way.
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
    let judges = (judge_countdown, judge_rival, judge_bounds, judge_no_running, judge_stamina).chain();
    let start = start_race.after(SimulationSystems::Cutscene).before(SimulationSystems::Cast).in_set(Simulation);
    app.add_observer(spawn_trial)
        .add_observer(end_trial)
        .add_systems(FixedUpdate, notice_running.in_set(SimulationSystems::Effort))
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
    trial: Single<(Entity, &Trial), Without<RaceTicks>>,
    cast: Query<Entity, (With<Character>, Without<Hero>)>,
    mut commands: Commands,
) {
    let (entity, trial) = (trial.0, &story.trials[trial.1.0]);
    commands.trigger(ShowCloseUp(None));
    // With everyone else fresh, a race is the same each time, and can be proved.
    for actor in &cast {
        commands
            .entity(actor)
            .insert(Stamina::default())
            .entry::<Labour>()
            .and_modify(|mut labour| *labour = default());
    }
    if let Some(((who, from, pace), goal)) = trial.other_runner().zip(trial.finish()) {
        commands.trigger(Teleport::to_spot(actors[who], &story[from]));
        let finish = Destination { point: story[goal].at, pace, routing: Routing::OpenFloor };
        commands.entity(actors[who]).insert((Scripted, OnStage, finish));
    }
    let mut race = commands.entity(entity);
    match &trial.limit {
        Limit::Rival { who, .. } => race.insert(Rival(actors[*who])),
        Limit::Bounded { companion: Some(it), .. } => race.insert((Bounded::default(), Companion(actors[it.who]))),
        Limit::Bounded { .. } => race.insert(Bounded::default()),
        _ => race.insert(Countdown::default()),
    };
    race.insert(RaceTicks::default());
}

/// Read on every tick, so that a saved curve file counts in mid-race.
fn allowance(parameter: &str, tuning: &Tuning, preferences: &Preferences) -> f64 {
    tuning.value(parameter) * preferences.trial_factor(tuning)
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

fn judge_bounds(
    (story, tuning, preferences): (Res<LoadedStory>, Res<LoadedTuning>, Res<Preferences>),
    trial: Single<(Entity, &Trial, &mut Bounded, Option<&Companion>, &mut RaceTicks)>,
    hero: Single<(&Position, &Speed, Option<&Path>), With<Hero>>,
    positions: Query<&Position>,
    mut commands: Commands,
) {
    let ((entity, &Trial(id), mut bounded, companion, mut elapsed), (at, speed, path)) = (trial.into_inner(), *hero);
    let Some((goal, strict)) = story.trials[id].finish().zip(story.trials[id].bounds(&tuning)) else { return };
    let bounds = if preferences.relaxed_timing { strict.relaxed(tuning.trials.relaxed_factor) } else { strict };
    let other = companion.and_then(|companion| positions.get(companion.0).ok()).unwrap_or(at);
    let gap = story.rooms[goal.room].ground(&tuning).metres_between(at.0, other.0);
    let is_at_goal = [at, other].iter().any(|it| has_reached(goal, it.0, &story, &tuning));
    (bounded.allowed_ticks, elapsed.0) = (bounds.grace, elapsed.0 + 1);
    let outcome = bounds.judge(&mut bounded.lapses, path.map(|path| path.pace), speed.0, gap, is_at_goal);
    if let Some(has_passed) = outcome.or((elapsed.0 >= ticks(longest_race(&tuning, &preferences))).then_some(false)) {
        commands.trigger(TrialEnded { entity, has_passed });
    }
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
    (story, tuning, state): (Res<LoadedStory>, Res<LoadedTuning>, Res<StoryState>),
    actors: Query<Entity, With<Character>>,
    mut hero: Single<&mut Stamina, With<Hero>>,
    mut commands: Commands,
) {
    actors.iter().for_each(|actor| _ = commands.entity(actor).remove::<(Moving, PendingAction)>());
    let lost_race =
        state.progress.trial.map(|it| &story.trials[it]).filter(|it| !ended.has_passed && it.finish().is_some());
    match lost_race.map(|race| race.restores) {
        Some(Restores::Fresh) => hero.0 = tuning.trials.stamina_after_loss,
        Some(Restores::Start) => hero.0 = state.progress.body.breath.0,
        Some(Restores::Nothing) | None => {}
    }
    commands.entity(ended.entity).despawn();
    commands.trigger(TakeAction(if ended.has_passed { Action::Pass } else { Action::Fail }));
}
