//! Ties stamina and timed gaits to the story: when they count, what cues do to them, and what conditions see of them.

use super::cutscene::CueStarted;
use super::settings::Preferences;

use crate::game::prelude::*;
use crate::storage::RunningGait;
use crate::story::{Body, Breath, Change, Cue};

pub fn plugin(app: &mut App) {
    let before_moving =
        (assign_labour.run_if(resource_exists_and_changed::<ShownState>), assign_hero_effort, assign_cast_effort);
    let age = age_timed_gaits.after(SimulationSystems::Movement).before(SimulationSystems::Trials).in_set(Simulation);
    app.add_observer(apply_cue)
        .add_systems(FixedUpdate, before_moving.chain().in_set(SimulationSystems::Effort))
        .add_systems(FixedUpdate, age.run_if(not(resource_equals(InputMode::Cutscene))))
        .add_systems(FixedUpdate, track_breath.after(SimulationSystems::Cast).in_set(Simulation));
}

fn assign_labour(
    (story, shown): (Res<LoadedStory>, Res<ShownState>),
    actors: Query<(Entity, &Character)>,
    mut commands: Commands,
) {
    for (actor, &Character(who)) in &actors {
        commands.entity(actor).toggle::<Labour>(story.characters[who].labours.allows(&shown.progress));
    }
}

/// His stamina counts while the player has control, unless his breath is held.
fn assign_hero_effort(
    (story, state, mode): (Res<LoadedStory>, Res<StoryState>, Res<InputMode>),
    (tuning, preferences): (Res<LoadedTuning>, Res<Preferences>),
    hero: Single<(&mut Effort, Option<&PendingAction>, Has<Path>), With<Hero>>,
) {
    let ((mut effort, pending, is_moving), now) = (hero.into_inner(), &state.progress);
    let lingers = preferences.relaxed_timing && !is_moving && story.reads_breath_in(now.place.room);
    effort.set_if_neq(match *mode {
        InputMode::Cutscene => Effort::Free,
        InputMode::Replies if story.keeps_breath(now) => Effort::Free,
        InputMode::Free if pending.is_some_and(|it| story.holds_breath_on_the_way(now, it.0)) => Effort::Free,
        InputMode::Free if lingers => Effort::Tiring { slowdown: tuning.trials.relaxed_recovery },
        _ => Effort::Tiring { slowdown: 1.0 },
    });
}

/// Going to their place is staging, and costs nothing.
fn assign_cast_effort(
    (mode, tuning, preferences): (Res<InputMode>, Res<LoadedTuning>, Res<Preferences>),
    (rivals, companions): (Query<&Rival>, Query<&Companion>),
    mut actors: Query<(Entity, &mut Effort, Has<Path>, Has<OnErrand>, Has<Labour>), Without<Hero>>,
) {
    for (actor, mut effort, is_moving, is_on_errand, labours) in &mut actors {
        let is_companion = companions.iter().any(|companion| companion.0 == actor);
        effort.set_if_neq(if rivals.iter().any(|rival| rival.0 == actor) {
            Effort::Tiring { slowdown: preferences.trial_factor(&tuning) }
        } else if mode.moves_hero() && (!is_moving || is_on_errand || labours || is_companion) {
            Effort::Tiring { slowdown: 1.0 }
        } else {
            Effort::Free
        });
    }
}

fn apply_cue(
    cue: On<CueStarted>,
    (story, tuning, actors): (Res<LoadedStory>, Res<LoadedTuning>, Res<Actors>),
    mut bodies: Query<(&mut Stamina, &mut TimedGait)>,
) -> Result {
    let value = |parameter| tuning.value(story.parameters.name(parameter));
    match cue.0 {
        Cue::Stamina(who, parameter) => bodies.get_mut(actors[who])?.0.0 = value(parameter),
        Cue::Change(Change::Stamina(parameter)) => bodies.get_mut(actors[story.hero])?.0.0 = value(parameter),
        Cue::Change(Change::Gait(id)) => {
            bodies.get_mut(actors[story.hero])?.1.0 = Some(RunningGait::new(&story.timed_gaits[id]));
        }
        _ => {}
    }
    Ok(())
}

/// The length is read on every tick, so that a saved curve file counts at once.
fn age_timed_gaits((tuning, preferences): (Res<LoadedTuning>, Res<Preferences>), mut gaits: Query<&mut TimedGait>) {
    for mut timed in gaits.iter_mut().filter(|timed| timed.0.is_some()) {
        timed.0.take_if(|running| {
            running.elapsed_ticks = running.elapsed_ticks.saturating_add(1);
            running.elapsed_ticks >= ticks(tuning.value(&running.gait.seconds) * preferences.trial_factor(&tuning))
        });
    }
}

/// Changes the state only where some condition or reply could tell, since every view is drawn again when it does.
pub fn track_breath(
    (story, mode, stamina): (Res<LoadedStory>, Res<InputMode>, Single<&Stamina, With<Hero>>),
    (mut state, mut shown): (ResMut<StoryState>, ResMut<ShownState>),
) {
    let (now, seen) = (Breath(stamina.0), shown.progress.body.breath);
    if *mode == InputMode::Replies && story.keeps_breath(&state.progress) && now != seen {
        (state.0.progress.body, shown.progress.body) = (Body::at(now.0), Body::at(now.0));
    } else if story.breath_uses.tests.iter().any(|test| test.holds(now) != test.holds(seen)) {
        shown.progress.body.breath = now;
    }
}
