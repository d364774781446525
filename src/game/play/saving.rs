//! The player's settings and saves, as the game uses them.

use bevy::prelude::*;

use super::{Control, Director, Happening, Start};
use crate::{
    game::schedule::{Screen, has_loaded},
    source::{Problem, log},
    storage::{Settings, Slot, Storage},
    story::Story,
    tuning::Tuning,
};

#[derive(Resource, Clone, Deref)]
pub struct Saves(pub Storage);

impl Saves {
    /// The message that loads a save, or why it cannot be loaded.
    pub fn resume(&self, slot: &Slot, story: &Story) -> Result<Start, Problem> {
        let game = self.load(slot)?;
        if game.story.restore(story).is_none() {
            let cause = format!("this save is in the room \"{:.60}\", which these levels do not have", game.story.room);
            return Err(Problem::in_file(&self.path_of(slot).display().to_string(), cause));
        }
        Ok(Start::Resume(Box::new(game)))
    }
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Preferences(pub Settings);

impl Preferences {
    /// How many times more time or stamina a trial allows.
    pub fn generosity(&self, tuning: &Tuning) -> f64 {
        if self.relaxed_timing { tuning.trials.relaxed_factor } else { 1.0 }
    }
}

/// Present in a player's own game. A replay or a designer's jump must not write over their progress.
#[derive(Resource, Default)]
pub struct Autosave {
    is_due: bool,
}

/// A line for the player that goes away by itself.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Notice(pub String);

impl From<Problem> for Notice {
    fn from(problem: Problem) -> Self {
        log(format_args!("error: {problem}"));
        Self(problem.to_string())
    }
}

pub fn plugin(app: &mut App) {
    let autosaving = autosave.after(bevy::window::ExitSystems).run_if(has_loaded.and_then(resource_exists::<Autosave>));
    app.add_message::<Notice>().init_resource::<Preferences>().add_systems(Last, autosaving);
}

/// Saves on arriving in a room, on leaving for the title, and on quitting.
fn autosave(
    mut director: ParamSet<(Director, MessageReader<Happening>)>,
    (screen, mut was_playing): (Res<State<Screen>>, Local<bool>),
    mut exits: MessageReader<AppExit>,
    (saves, mut autosave): (Res<Saves>, ResMut<Autosave>),
    mut notices: MessageWriter<Notice>,
) {
    autosave.is_due |= director.p1().read().filter(|&happening| *happening == Happening::EnteredRoom).count() > 0;
    let (director, is_playing) = (director.p0(), *screen == Screen::Playing);
    let is_leaving = std::mem::replace(&mut *was_playing, is_playing) && (!is_playing || exits.read().count() > 0);
    let has_arrived = autosave.is_due && is_playing && director.control() != Control::Scene;
    // "Continue" after the credits should lead to the last room, not to the credits again.
    if (is_leaving || has_arrived) && !director.state().progress.ended {
        autosave.is_due = false;
        notices.write_batch(saves.save(&saves.usable(&Slot::auto()), &director.saved_game()).err().map(Notice::from));
    }
}
