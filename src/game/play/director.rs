//! The one way in which play is changed, and the one way in which it is asked who has control.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Actor, Body, Errand, Happening, HasPicture, Playthrough, Race, Script, Stage};
use crate::{
    game::files::{LoadedStory, LoadedTuning},
    motion::Walker,
    story::{Action, Character, Effect, Id, InRoom, Refusal, Spot, State, Step, Story},
};

/// What a click means now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Free,
    Racing,
    Replies,
    Scene,
    Ended,
}

impl Control {
    fn of(story: &Story, playthrough: &Playthrough, script: &Script) -> Self {
        let progress = &playthrough.state.progress;
        match progress.trial.map(|trial| &story.trials[trial]) {
            _ if script.is_running() => Self::Scene,
            _ if progress.ended => Self::Ended,
            Some(trial) if trial.finish().is_some() => Self::Racing,
            // A Spent trial is judged on the next tick.
            Some(trial) if !trial.allows_actions() => Self::Scene,
            _ if progress.topic.is_some() => Self::Replies,
            _ => Self::Free,
        }
    }

    pub fn moves_hero(self) -> bool {
        matches!(self, Self::Free | Self::Racing)
    }
}

/// Reads the state of play.
#[derive(SystemParam)]
pub struct Status<'w> {
    pub story: Res<'w, LoadedStory>,
    pub tuning: Res<'w, LoadedTuning>,
    pub playthrough: Res<'w, Playthrough>,
    pub stage: Res<'w, Stage>,
    pub script: Res<'w, Script>,
}

impl Status<'_> {
    pub fn control(&self) -> Control {
        Control::of(&self.story, &self.playthrough, &self.script)
    }

    pub fn shown(&self) -> &State {
        &self.playthrough.shown
    }
}

/// Changes the state of play. The modules beside this one each add the methods for their concern.
#[derive(SystemParam)]
pub struct Director<'w, 's> {
    pub story: Res<'w, LoadedStory>,
    pub tuning: Res<'w, LoadedTuning>,
    pub(super) playthrough: ResMut<'w, Playthrough>,
    pub(super) stage: ResMut<'w, Stage>,
    pub(super) script: ResMut<'w, Script>,
    pub(super) errand: ResMut<'w, Errand>,
    pub(super) race: ResMut<'w, Race>,
    pub(super) actors: Query<'w, 's, (&'static mut Actor, &'static mut Body)>,
    pub(super) happenings: MessageWriter<'w, Happening>,
    pub(super) picture: Option<Res<'w, HasPicture>>,
}

impl Director<'_, '_> {
    pub fn control(&self) -> Control {
        Control::of(&self.story, &self.playthrough, &self.script)
    }

    pub fn state(&self) -> &State {
        &self.playthrough.state
    }

    pub fn shown(&self) -> &State {
        &self.playthrough.shown
    }

    pub fn seconds(&self) -> f64 {
        self.playthrough.seconds
    }

    /// Takes the story one step, and queues what there is to show.
    pub(super) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let step = self.story.step(self.state(), action)?;
        self.play(step);
        Ok(())
    }

    /// Plays effects that no rule asked for, leaving the hero on his own side of any floor that they close.
    pub fn impose(&mut self, effects: &[Effect]) {
        self.skip_scene();
        let mut state = self.state().clone();
        state.progress.place = self.spot_nearest_hero();
        self.play(self.story.stage(&state, effects));
    }

    pub(super) fn play(&mut self, Step { state, cues }: Step) {
        self.playthrough.state = state;
        self.script.queue(cues);
    }

    /// Changes one character's part and body.
    pub(super) fn direct(&mut self, who: Id<Character>, change: impl FnOnce(&mut Actor, &mut Body)) {
        if let Some((mut actor, mut body)) = self.actors.iter_mut().find(|(actor, _)| actor.who == who) {
            change(&mut actor, &mut body);
        }
    }

    pub fn with_hero(&mut self, change: impl FnOnce(&mut Walker)) {
        self.direct(self.story.hero, |_, body| change(&mut body.walker));
    }

    pub(super) fn walker_of(&self, who: Id<Character>) -> Walker {
        let found = self.actors.iter().find(|(actor, _)| actor.who == who);
        found.map_or_else(|| Walker::at(default(), default()), |(_, body)| body.walker.clone())
    }

    pub fn hero(&self) -> Walker {
        self.walker_of(self.story.hero)
    }

    fn spot_nearest_hero(&self) -> InRoom<Spot> {
        self.story.spot_near(&self.state().progress, self.hero().position)
    }
}
