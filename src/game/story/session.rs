//! Starts a game, loads one, or carries it over into a reloaded story.

use super::autosave::EnableAutosave;
use super::cutscene::{CutsceneEnded, CutscenePlayer, SkipCutscene};
use super::log::DialogueLog;
use super::saves::{Snapshot, restore_cast};
use super::step::{ApplyEffects, PlayStep};
use crate::game::prelude::*;
use crate::storage::{RunningGait, SavedActor, SavedGame, SavedHero, Slot, Storage};
use crate::story::{self, Breath, Change, Effect, Restores};

#[derive(Message, Clone, Debug)]
pub enum StartGame {
    New(StoryId),
    /// A new game with its opening skipped, in this room if one is given.
    PastOpening(Option<RoomId>),
    Resume(Box<SavedGame>),
    /// With the hero where the state has him.
    From(Box<story::State>),
}

impl StartGame {
    /// The message that loads a save, or why it cannot be loaded.
    pub fn load(saves: &Storage, slot: &Slot, stories: &LoadedStories) -> Result<Self, Problem> {
        let (game, file) = (saves.load(slot)?, saves.path_of(slot).display().to_string());
        let Some(story) = stories.find(&game.story_id) else {
            return Err(Problem::in_file(
                &file,
                format!("this save is of the story in {:.80}, which is not there", game.story_id.folder()),
            ));
        };
        if game.story.restore(story).is_none() {
            let cause = format!("this save is in the room \"{:.60}\", which these levels do not have", game.story.room);
            let help = "if it has a new id, give that under `renamed` in game.ron".to_owned();
            return Err(Problem::in_file(&file, cause).with_help(help));
        }
        Ok(Self::Resume(Box::new(game)))
    }
}

/// Drops whatever was going on, and shows this state.
#[derive(Event)]
struct Restore {
    state: story::State,
    /// None leaves him as he is, in mid-stride, with no cut.
    hero: Option<SavedHero>,
    seconds: f64,
    timed_gait: Option<RunningGait>,
    cast: Vec<SavedActor>,
    log: DialogueLog,
}

impl Restore {
    fn arriving(story: &Story, state: story::State, seconds: f64) -> Self {
        let spot = state.progress.place;
        let hero = Some(SavedHero::fresh(story[spot].at, story.arrival_facing(spot)));
        Self { state, hero, seconds, timed_gait: None, cast: Vec::new(), log: default() }
    }

    fn resuming(game: &SavedGame, state: story::State) -> Self {
        let (timed_gait, cast, log) =
            (game.timed_gait.clone(), game.cast.clone(), DialogueLog(game.log.clone().into()));
        Self { state, hero: Some(game.hero()), seconds: game.seconds_played, timed_gait, cast, log }
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<StartGame>()
        .add_observer(restore)
        .add_observer(carry_over)
        .add_systems(ReadInput, (change_story, start_game).chain().in_set(InputSystems::Session))
        .add_systems(FixedUpdate, count_play_time.in_set(SimulationSystems::Effort));
}

fn count_play_time(mut time: ResMut<PlayTime>) {
    time.0 += TICK;
}

fn change_story(
    mut requests: MessageReader<StartGame>,
    (stories, played): (Res<LoadedStories>, Res<LoadedStory>),
    mut commands: Commands,
) {
    let wanted = match requests.read().last() {
        Some(StartGame::New(id)) => id,
        Some(StartGame::Resume(game)) => &game.story_id,
        _ => return,
    };
    if let Some(story) = stories.find(wanted).filter(|story| story.id != played.id) {
        commands.insert_resource(LoadedStory(story.clone()));
        commands.trigger(StoryReloaded { earlier: None });
    }
}

fn start_game(
    mut requests: MessageReader<StartGame>,
    (story, time): (Res<LoadedStory>, Res<PlayTime>),
    (mut screen, mut menu): (ResMut<NextState<Screen>>, ResMut<NextState<Menu>>),
    mut commands: Commands,
) {
    let Some(request) = requests.read().last() else { return };
    commands.trigger(match request {
        StartGame::New(_) | StartGame::PastOpening(_) => Restore::arriving(&story, story.blank_state(), 0.0),
        StartGame::From(state) => Restore::arriving(&story, (**state).clone(), time.0),
        StartGame::Resume(game) => {
            let Some(state) = game.story.restore(&story) else { return };
            Restore::resuming(game, state)
        }
    });
    commands.trigger(GameStarted);
    if let StartGame::New(_) | StartGame::PastOpening(_) = request {
        commands.trigger(PlayStep(story.begin()));
    }
    if let StartGame::PastOpening(room) = request {
        let entrance = room.and_then(|room| story.way_into(room));
        commands.trigger(ApplyEffects(entrance.map(|spot| Effect::change(Change::Enter(spot))).into_iter().collect()));
        commands.trigger(SkipCutscene);
    }
    NextState::set_if_neq(&mut screen, Screen::Playing);
    NextState::set_if_neq(&mut menu, Menu::Closed);
}

fn restore(
    restore: On<Restore>,
    (story, actors): (Res<LoadedStory>, Res<Actors>),
    trials: Query<Entity, With<Trial>>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let lacking = Vec::from_iter(restore.state.flavour.unknown_items.iter().map(|item| format!("\"{item:.40}\"")));
    if !lacking.is_empty() {
        let kept = "It is kept, and comes back if `renamed` in game.ron gives its new id";
        notices.write(Notice::warning(format!(
            "This game holds {}, which the story lacks. {kept}.",
            lacking.join(" and ")
        )));
    }
    commands.insert_resource(StoryState(restore.state.clone()));
    commands.insert_resource(ShownState(restore.state.clone()));
    commands.insert_resource(PlayTime(restore.seconds));
    commands.remove_resource::<Shot>();
    commands.insert_resource(restore.log.clone());
    trials.iter().for_each(|trial| commands.entity(trial).despawn());

    // A race that was on goes back to its start.
    let race = restore.state.progress.trial.map(|it| &story.trials[it]).filter(|trial| trial.finish().is_some());
    let at_start = race.map(|race| {
        let breath = if race.restores == Restores::Fresh { Breath::FRESH } else { restore.state.progress.body.breath };
        SavedHero { position: story[race.start].at, facing: story[race.start].face, stamina: breath.0 }
    });

    let entity = actors[story.hero];
    commands.entity(entity).remove::<PendingAction>().insert(TimedGait(restore.timed_gait.clone()));
    if let Some(SavedHero { position, facing, stamina }) = at_start.or(restore.hero) {
        commands.entity(entity).insert((Stamina(stamina), Strides::default()));
        commands.trigger(Teleport { entity, to: position, facing });
    }
    commands.trigger(if restore.hero.is_some() { ShowRoom::Cut } else { ShowRoom::Refresh });
    commands.trigger(CutsceneEnded);
    commands.run_system_cached_with(restore_cast, restore.cast.clone());
}

/// Moves the game into a new story by way of names, as a save does.
fn carry_over(
    reloaded: On<StoryReloaded>,
    (story, cutscene): (Res<LoadedStory>, Res<CutscenePlayer>),
    snapshot: Option<Snapshot>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    commands.trigger(SpawnActors);
    let Some((earlier, snapshot)) = reloaded.earlier.as_ref().zip(snapshot) else {
        return commands.trigger(Restore::arriving(&story, story.begin().state, 0.0));
    };
    let game = snapshot.saved_game(earlier);
    let (mut record, seconds) = (game.story.updated(&story), game.seconds_played);
    for (old, new) in renamed_rooms(earlier, &story) {
        record.rename_room(old, new);
        notices.write(Notice::warning(format!(
            "The room \"{old}\" is taken to be \"{new}\" now. Say so under `renamed` in game.ron, for saves."
        )));
    }
    let is_same_hero = earlier.characters.name(earlier.hero) == story.characters.name(story.hero);
    let hero = (cutscene.is_playing() || !is_same_hero).then(|| game.hero());
    commands.trigger(match record.restore(&story) {
        Some(state) => Restore { hero, ..Restore::resuming(&game, state) },
        None => Restore::arriving(&story, record.at_the_start(&story), seconds),
    });
    if record.restore(&story).is_none() {
        // He may have no way on from there, so the last good autosave must stay.
        commands.trigger(EnableAutosave(false));
        let gone = format!("The room \"{}\" has gone.", record.room);
        notices.write(Notice::warning(format!("{gone} Play goes on from the first room, with the autosave off.")));
    }
}

/// Each room that has gone without a word in `renamed`, and the new one that has its title, or else its things.
fn renamed_rooms<'a>(earlier: &'a Story, story: &'a Story) -> impl Iterator<Item = (&'a str, &'a str)> {
    let only_in = |own: &'a Story, other: &'a Story| {
        own.rooms.names().zip(own.rooms.values()).filter(|(id, _)| other.rooms.id(id).is_none())
    };
    only_in(earlier, story).filter(|(id, _)| !story.renamed.contains_key(*id)).filter_map(move |(old, was)| {
        let by_title = only_in(story, earlier).find(|(_, room)| room.name == was.name);
        let by_things = || only_in(story, earlier).find(|(_, room)| room.things.names().eq(was.things.names()));
        Some((old, by_title.or_else(by_things)?.0))
    })
}
