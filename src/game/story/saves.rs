//! What a save is made from, and how its cast is put back.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;

use super::cutscene::CutscenePlayer;
use super::log::DialogueLog;
use crate::game::prelude::*;
use crate::motion;
use crate::storage::{RunningGait, SavedActor, SavedErrand, SavedGame, SavedHero};
use crate::story::{Body, Change, Cue, StateRecord};

#[derive(QueryData)]
pub struct CastData {
    character: &'static Character,
    position: &'static Position,
    stamina: &'static Stamina,
    labour: Option<&'static Labour>,
    errand: Option<&'static OnErrand>,
}

/// Reads the parts of the world that a save keeps.
#[derive(SystemParam)]
pub struct Snapshot<'w, 's> {
    state: Res<'w, StoryState>,
    tuning: Res<'w, LoadedTuning>,
    time: Res<'w, PlayTime>,
    log: Res<'w, DialogueLog>,
    cutscene: Res<'w, CutscenePlayer>,
    hero: Single<'w, 's, (&'static Position, &'static Facing, &'static Stamina, &'static TimedGait), With<Hero>>,
    cast: Query<'w, 's, CastData, Without<Hero>>,
}

impl Snapshot<'_, '_> {
    /// The game as it will be when the current cutscene is over. `story` is the one that the state's ids belong to.
    pub fn saved_game(&self, story: &Story) -> SavedGame {
        let (&Position(position), &Facing(facing), stamina, timed) = *self.hero;
        let final_place = self.cutscene.final_spot(story.hero).map(|spot| (story[spot].at, story.arrival_facing(spot)));
        let (position, facing) = final_place.unwrap_or((position, facing));
        let hero = SavedHero { position, facing, stamina: self.final_stamina(story, story.hero, stamina) };

        // The spot nearest him says best which side he is on, should the floor be edited before this is loaded.
        let mut state = self.state.0.clone();
        state.progress.place = story.spot_near(&state.progress, position);
        state.progress.body = Body::at(story.breath_in(&state.progress, &self.tuning).0);

        let mut game = SavedGame::new(StateRecord::new(story, &state), hero, self.time.0);
        let mut log = self.log.clone();
        game.story_id.clone_from(&story.id);
        game.timed_gait.clone_from(&timed.0);
        for cue in self.cutscene.cues_left() {
            match *cue {
                Cue::Change(Change::Gait(id)) => game.timed_gait = Some(RunningGait::new(&story.timed_gaits[id])),
                Cue::Say(line) => log.add(story, line),
                _ => {}
            }
        }
        (game.cast, game.log) = (self.saved_cast(story), log.0.into());
        game
    }

    fn final_stamina(&self, story: &Story, actor: CharacterId, now: &Stamina) -> f64 {
        let set = self.cutscene.cues_left().filter_map(|cue| match *cue {
            Cue::Change(Change::Stamina(parameter)) if actor == story.hero => Some(parameter),
            Cue::Stamina(who, parameter) if who == actor => Some(parameter),
            _ => None,
        });
        set.last().map_or(now.0, |parameter| self.tuning.value(story.parameters.name(parameter)))
    }

    fn saved_cast(&self, story: &Story) -> Vec<SavedActor> {
        let room = self.state.progress.place.room;
        let saved = self.cast.iter().sort_by_key::<&Character, _>(|it| it.0).map(|actor| {
            let (who, DVec2 { x, y }) = (actor.character.0, actor.position.0);
            let placement = story.rooms[room].placement_of(who, &self.state).map(|id| InRoom { room, id });
            let errand = actor.errand.filter(|errand| Some(errand.placement) == placement);
            SavedActor {
                who: story.characters.name(who).to_owned(),
                stamina: self.final_stamina(story, who, actor.stamina),
                is_resting: actor.labour.is_some_and(|labour| labour.0.is_resting),
                errand: errand.map(|it| SavedErrand { x, y, stops_made: it.stops_made, paused_ticks: it.paused_ticks }),
            }
        });
        saved.filter(|it| it.stamina < Stamina::default().0 || it.errand.is_some()).collect()
    }
}

/// Runs once the cast has been placed. Anyone who is not listed is fresh.
pub fn restore_cast(
    In(saved): In<Vec<SavedActor>>,
    mut cast: Query<(Entity, &Name, &Facing, Option<&mut OnErrand>), (With<Character>, Without<Hero>)>,
    mut commands: Commands,
) {
    for (entity, name, &Facing(facing), errand) in &mut cast {
        commands.entity(entity).insert(Stamina::default()).remove::<Labour>();
        let Some(saved) = saved.iter().find(|saved| saved.who == name.as_str()) else { continue };
        let labour = Labour(motion::Labour { is_resting: saved.is_resting });
        commands.entity(entity).insert(Stamina(saved.stamina.clamp(0.0, 1.0))).insert_if(labour, || saved.is_resting);
        if let Some((mut errand, SavedErrand { x, y, stops_made, paused_ticks })) = errand.zip(saved.errand) {
            (errand.stops_made, errand.paused_ticks) = (stops_made, paused_ticks);
            commands.trigger(Teleport { entity, to: DVec2::new(x, y), facing });
        }
    }
}
