//! The player's settings, and the folder that holds them and the saves.

use crate::game::prelude::*;
use crate::storage::{Settings, Storage};

#[derive(Resource, Clone, Deref)]
pub struct Saves(pub Storage);

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Preferences(pub Settings);

impl Preferences {
    /// How many times more time or stamina a trial allows.
    pub fn trial_factor(&self, tuning: &Tuning) -> f64 {
        if self.relaxed_timing { tuning.trials.relaxed_factor } else { 1.0 }
    }
}

#[derive(Event)]
pub struct ChangeSettings(pub Settings);

pub fn plugin(app: &mut App) {
    app.init_resource::<Preferences>().add_observer(change_settings).add_observer(choose_saves_folder);
}

/// Not at launch, when a broken `game.ron` would leave the game with another's saves.
fn choose_saves_folder(_: On<StoryReloaded>, stories: Res<LoadedStories>, mut saves: ResMut<Saves>) {
    saves.0 = saves.for_game(stories.first().setup.id.as_deref());
    saves.tidy();
}

fn change_settings(
    change: On<ChangeSettings>,
    saves: Res<Saves>,
    mut preferences: ResMut<Preferences>,
    mut notices: MessageWriter<Notice>,
) {
    preferences.0 = change.0.clone();
    notices.write_batch(saves.save_settings(&preferences).err().map(Notice::from));
}
