//! Beginning, loading and carrying on a playthrough.

use bevy::prelude::*;

use super::{Actor, Body, Director, Errand, Happening, Hero, Playthrough, Race, Script, Stage};
use crate::{
    game::{
        files::{LoadedStory, StoryReplaced},
        schedule::{Heed, Menu, Screen},
    },
    motion::Walker,
    storage::SavedGame,
    story::{self, Change, Effect, Id, Room, StateRecord, Story},
};

#[derive(Message, Clone, Debug)]
pub enum Start {
    NewGame,
    /// A new game with its opening skipped, in this room if one is given.
    PastOpening(Option<Id<Room>>),
    Resume(Box<SavedGame>),
    /// With the hero where the state has him.
    From(Box<story::State>),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Start>().add_observer(carry_over).add_systems(RunFixedMainLoop, start.in_set(Heed::Session));
}

fn start(
    mut starts: MessageReader<Start>,
    mut director: Director,
    mut screen: ResMut<NextState<Screen>>,
    mut menu: ResMut<NextState<Menu>>,
) {
    let Some(start) = starts.read().last() else { return };
    director.happenings.write(Happening::Started);
    let story = director.story.clone();
    let arriving =
        |state: &story::State| Walker::at(story[state.progress.place].at, story.arrival_facing(state.progress.place));
    match start {
        Start::NewGame | Start::PastOpening(_) => {
            let blank = story.blank_state();
            director.reset(blank.clone(), arriving(&blank), 0.0);
            director.play(story.begin());
        }
        Start::Resume(game) => {
            let Some(state) = game.story.restore(&story) else { return };
            director.reset(state, game.hero(), game.seconds_played);
        }
        Start::From(state) => director.reset((**state).clone(), arriving(state), director.seconds()),
    }
    if let Start::PastOpening(room) = start {
        let entrance = room.and_then(|room| story.way_into(room));
        director.impose(entrance.map(|spot| Effect::change(Change::Enter(spot))).as_slice());
        director.skip_scene();
    }
    NextState::set_if_neq(&mut screen, Screen::Playing);
    NextState::set_if_neq(&mut menu, Menu::Closed);
}

impl Director<'_, '_> {
    /// The playthrough as it will be when the scene in hand is over.
    pub fn saved_game(&self) -> SavedGame {
        save_of(&self.story, &self.playthrough, &self.script, self.hero())
    }

    /// Drops whatever was going on, and shows this state.
    fn reset(&mut self, state: story::State, hero: Walker, seconds: f64) {
        *self.playthrough = Playthrough { shown: state.clone(), state, seconds };
        (*self.script, *self.errand, *self.race) = (Script::default(), Errand::default(), Race::default());
        self.direct(self.story.hero, |_, body| *body = Body::new(hero));
        self.cut_to(None);
        self.line_up();
    }

    /// Puts the hero on the floor, and a race that was on back to its start.
    fn line_up(&mut self) {
        let story = self.story.clone();
        if let Some(trial) =
            self.state().progress.trial.map(|trial| &story.trials[trial]).filter(|trial| trial.finish().is_some())
        {
            self.direct(story.hero, |_, body| {
                *body = Body::new(Walker::at(story[trial.start].at, story[trial.start].face))
            });
        }
        self.return_to_floor();
    }
}

fn save_of(story: &Story, playthrough: &Playthrough, script: &Script, mut hero: Walker) -> SavedGame {
    let mut state = playthrough.state.clone();
    if let Some(spot) = script.last_spot_of(story.hero) {
        (hero.position, hero.facing) = (story[spot].at, story.arrival_facing(spot));
    }
    // The spot nearest him says best which side he is on, should the floor be edited before this is loaded.
    state.progress.place = story.spot_near(&state.progress, hero.position);
    SavedGame::new(StateRecord::new(story, &state), &hero, playthrough.seconds)
}

/// Moves the playthrough into a new story by way of names, as a save does, and without breaking the hero's stride.
fn carry_over(replaced: On<StoryReplaced>, mut commands: Commands) {
    let earlier = replaced.earlier.clone();
    commands.queue(move |world: &mut World| {
        let story = world.resource::<LoadedStory>().0.clone();
        let walker = world.query_filtered::<&Body, With<Hero>>().single(world).map(|body| body.walker.clone()).ok();
        let kept = earlier.zip(walker).and_then(|(earlier, walker)| {
            let script = world.resource::<Script>();
            let game = save_of(&earlier, world.resource(), script, walker.clone());
            Some((
                game.story.restore(&story)?,
                if script.is_running() { game.hero() } else { walker },
                game.seconds_played,
            ))
        });
        let was_in_place = kept.is_some() && !world.resource::<Script>().is_running();
        let (state, hero, seconds) =
            kept.unwrap_or_else(|| (story.begin().state, Walker::at(story[story.start].at, default()), 0.0));

        let actors: Vec<Entity> = world.query_filtered::<Entity, With<Actor>>().iter(world).collect();
        actors.into_iter().for_each(|actor| _ = world.despawn(actor));
        for who in story.characters.ids() {
            let mut actor = world.spawn((Actor::new(who), Body::new(hero.clone())));
            if who == story.hero {
                actor.insert(Hero);
            }
        }
        let cuts = world.get_resource::<Stage>().map_or(0, |stage| stage.cuts) + u32::from(!was_in_place);
        world.insert_resource(Stage { room: state.progress.place.room, cutaway: None, cuts, awaits_picture: false });
        world.insert_resource(Playthrough { shown: state.clone(), state, seconds });
        world.insert_resource(Script::default());
        world.insert_resource(Race::default());
        world.resource_mut::<Errand>().sentence = None;
        world.resource_mut::<Messages<super::Intent>>().clear();
        world.run_system_cached(take_places).map_err(BevyError::from)
    });
}

fn take_places(mut director: Director) {
    director.recast();
    director.line_up();
}
