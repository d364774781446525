//! Saves whenever progress changes and every few seconds, on another thread; and on leaving for the title or quitting.

use bevy::window::ExitSystems;

use super::saves::Snapshot;
use super::settings::Saves;
use crate::game::loading::{Job, Waker};
use crate::game::prelude::*;
use crate::storage::Slot;
use crate::story::Progress;

/// It is on only in a game that the player chose to start or load. Nothing else may write over their progress.
#[derive(Event)]
pub struct EnableAutosave(pub bool);

#[derive(Resource, Default)]
pub struct Autosave {
    is_enabled: bool,
    saved: Option<Progress>,
    /// In seconds of play.
    saved_at: f64,
    /// One at a time, so that an earlier save cannot land on a later one.
    writing: Option<Job<Result<(), Problem>>>,
}

impl Autosave {
    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }
}

pub fn plugin(app: &mut App) {
    let in_play = (collect, save.run_if(is_due)).chain();
    let at_once = || (wait, save, wait).chain();
    app.init_resource::<Autosave>().add_observer(enable).add_systems(OnExit(Screen::Playing), at_once()).add_systems(
        Last,
        (in_play, at_once().run_if(on_message::<AppExit>)).chain().after(ExitSystems).run_if(in_state(Screen::Playing)),
    );
}

/// By the clock too, since a system that shuts down or quits the game may not give it another frame.
fn is_due(
    autosave: Res<Autosave>,
    (state, tuning, time): (Option<Res<StoryState>>, Option<Res<LoadedTuning>>, Res<PlayTime>),
) -> bool {
    let is_old = tuning.is_some_and(|tuning| (time.0 - autosave.saved_at).abs() >= tuning.staging.autosave_interval);
    !autosave.is_writing() && (is_old || autosave.saved.as_ref() != state.as_ref().map(|state| &state.progress))
}

/// The game that is being left is not saved again: one that is asked for may not start until the next frame.
fn enable(enable: On<EnableAutosave>, state: Res<StoryState>, mut autosave: ResMut<Autosave>) {
    (autosave.is_enabled, autosave.saved) = (enable.0, Some(state.progress.clone()));
}

fn save(
    (story, state, snapshot): (Res<LoadedStory>, Res<StoryState>, Snapshot),
    (saves, waker, time): (Res<Saves>, Res<Waker>, Res<PlayTime>),
    mut autosave: ResMut<Autosave>,
) {
    (autosave.saved, autosave.saved_at) = (Some(state.progress.clone()), time.0);
    // "Continue" after the credits should lead to the last room, not to the credits again.
    if autosave.is_enabled && !state.progress.ended {
        let (saves, game) = (saves.clone(), snapshot.saved_game(&story));
        autosave.writing = Some(waker.spawn(move || saves.save(&saves.usable(&Slot::auto(&game.story_id)), &game)));
    }
}

fn collect(mut autosave: ResMut<Autosave>, mut notices: MessageWriter<Notice>) {
    if let Some(outcome) = autosave.writing.as_ref().and_then(Job::take) {
        autosave.writing = None;
        notices.write_batch(outcome.err().map(Notice::from));
    }
}

fn wait(mut autosave: ResMut<Autosave>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(autosave.writing.take().and_then(Job::wait).and_then(Result::err).map(Notice::from));
}
