//! Saves on arriving in a room, on leaving for the title, and on quitting.

use bevy::window::ExitSystems;

use super::saves::Snapshot;
use super::settings::Saves;
use crate::game::prelude::*;
use crate::storage::Slot;

/// It is on only in a player's own game. A replay or a designer's jump must not write over their progress.
#[derive(Event)]
pub struct EnableAutosave(pub bool);

#[derive(Resource, Default)]
struct Autosave {
    is_enabled: bool,
    is_due: bool,
}

pub fn plugin(app: &mut App) {
    let is_due = |autosave: Res<Autosave>, mode: Res<InputMode>| autosave.is_due && *mode != InputMode::Cutscene;
    let is_time = on_message::<AppExit>.or_eager(is_due);
    app.init_resource::<Autosave>()
        .add_observer(|enable: On<EnableAutosave>, mut autosave: ResMut<Autosave>| autosave.is_enabled = enable.0)
        .add_observer(|_: On<RoomEntered>, mut autosave: ResMut<Autosave>| autosave.is_due = autosave.is_enabled)
        .add_systems(OnExit(Screen::Playing), save)
        .add_systems(Last, save.after(ExitSystems).run_if(is_time.and_then(in_state(Screen::Playing))));
}

fn save(
    (story, saves): (Res<LoadedStory>, Res<Saves>),
    snapshot: Snapshot,
    mut autosave: ResMut<Autosave>,
    mut notices: MessageWriter<Notice>,
) {
    autosave.is_due = false;
    // "Continue" after the credits should lead to the last room, not to the credits again.
    if let Some(game) = autosave.is_enabled.then(|| snapshot.saved_game(&story)).filter(|game| !game.story.ended) {
        notices.write_batch(saves.save(&saves.usable(&Slot::auto()), &game).err().map(Notice::from));
    }
}
