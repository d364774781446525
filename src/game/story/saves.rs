//! What a save is made from.

use bevy::ecs::system::SystemParam;

use super::cutscene::CutscenePlayer;
use crate::game::prelude::*;
use crate::storage::{SavedGame, SavedHero};
use crate::story::StateRecord;

/// Reads the parts of the world that a save keeps.
#[derive(SystemParam)]
pub struct Snapshot<'w, 's> {
    state: Res<'w, StoryState>,
    time: Res<'w, PlayTime>,
    cutscene: Res<'w, CutscenePlayer>,
    hero: Single<'w, 's, (&'static Position, &'static Facing, &'static Stamina), With<Hero>>,
}

impl Snapshot<'_, '_> {
    /// The game as it will be when the current cutscene is over. `story` is the one that the state's ids belong to.
    pub fn saved_game(&self, story: &Story) -> SavedGame {
        let (&Position(position), &Facing(facing), &Stamina(stamina)) = *self.hero;
        let final_place = self.cutscene.final_spot(story.hero).map(|spot| (story[spot].at, story.arrival_facing(spot)));
        let (position, facing) = final_place.unwrap_or((position, facing));
        // The spot nearest him says best which side he is on, should the floor be edited before this is loaded.
        let mut state = self.state.0.clone();
        state.progress.place = story.spot_near(&state.progress, position);
        SavedGame::new(StateRecord::new(story, &state), SavedHero { position, facing, stamina }, self.time.0)
    }
}
