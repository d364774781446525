//! Runs the trials: starts the clock or the rival, and tells the story who won.

use bevy::prelude::*;

use super::{Control, Director, Preferences};
use crate::{
    game::schedule::Tick,
    motion::{Pace, ticks},
    story::{Action, Character, Id, Limit, Trial},
    tuning::Allowed,
};

/// The race that is on, if one is.
#[derive(Resource, Default, Debug)]
pub struct Race {
    pub trial: Option<Id<Trial>>,
    rival: Option<Id<Character>>,
    pub ticks: u32,
    /// How many ticks the clock allows, where there is one.
    pub limit: Option<u32>,
}

impl Race {
    pub fn rival(&self) -> Option<Id<Character>> {
        self.rival
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Race>().add_systems(FixedUpdate, (judge.in_set(Tick::Story), begin.in_set(Tick::Settle)));
}

pub(super) fn begin(mut director: Director) {
    let trial = director.state().progress.trial.filter(|_| director.control() == Control::Racing);
    if trial == director.race.trial {
        return;
    }
    *director.race = Race { trial, ..default() };
    let story = director.story.clone();
    if let Some(&Limit::Rival { goal, who, from }) = trial.map(|trial| &story.trials[trial].limit) {
        let path = story.layout(&director.state().progress).floor.path_towards(story[from].at, story[goal].at);
        director.race.rival = Some(who);
        director.direct(who, |actor, body| {
            actor.take_direction(true);
            body.put(story[from].at, story[from].face);
            body.walker.stamina = 1.0;
            path.into_iter().for_each(|path| body.walker.follow(path, Pace::Run));
        });
    }
}

pub(super) fn judge(mut director: Director, preferences: Res<Preferences>) {
    let (story, tuning) = (director.story.clone(), director.tuning.clone());
    let Some(trial) = director.state().progress.trial.filter(|_| !director.script.is_running()) else { return };
    let (trial, hero) = (&story.trials[trial], director.hero());
    let generous = |name| {
        tuning.catalogue.parameter(name, Allowed::ZERO_OR_MORE).unwrap_or_default() * preferences.generosity(&tuning)
    };
    let ground = tuning.ground(&story.rooms[director.stage.room].scale);
    let has_finished = |who| {
        trial
            .finish()
            .is_some_and(|goal| director.walker_of(who).has_reached(story[goal].at, tuning.trials.goal_radius, ground))
    };

    let (has_passed, has_failed, limit) = match &trial.limit {
        Limit::Clock { seconds, .. } => {
            let limit = ticks(generous(seconds));
            (has_finished(story.hero), director.race.ticks + 1 >= limit, Some(limit))
        }
        Limit::Rival { who, .. } => (has_finished(story.hero), has_finished(*who), None),
        Limit::NoRunning { .. } => (false, hero.is_running(), None),
        Limit::Spent { most_stamina } => (hero.stamina <= generous(most_stamina), true, None),
    };
    director.race.ticks += 1;
    director.race.limit = limit;
    if has_passed || has_failed {
        director.errand.sentence = None;
        director.actors.iter_mut().for_each(|(_, mut body)| body.walker.stop());
        // He gets his breath back with a lost race, so that the next try can start at once.
        if !has_passed && trial.finish().is_some() {
            director.with_hero(|hero| hero.stamina = 1.0);
        }
        let _ = director.act(if has_passed { Action::Pass } else { Action::Fail });
    }
}
