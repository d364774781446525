//! The designer's ways round the rules.

use super::recorder::StopRecording;
use crate::check::puzzle_start;
use crate::game::loading::{Job, Waker};
use crate::game::story::{ApplyEffects, EnableAutosave, StartGame};
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::ShowStatus;
use crate::story::{self, Change, Effect, PuzzleId};

/// Each holds an id by its name, since the story may be reloaded between a list being drawn and a click on it.
#[derive(Event, Clone)]
pub enum Shortcut {
    GoTo(String),
    ToggleItem(String),
    ToggleFlag(String),
    JumpTo(String),
}

/// Present while the way to a puzzle is being found.
#[derive(Resource)]
struct Jump(PuzzleId, Job<Option<story::State>>);

pub fn plugin(app: &mut App) {
    app.add_observer(change_state)
        .add_observer(find_puzzle)
        .add_observer(|_: On<StoryReloaded>, mut commands: Commands| commands.remove_resource::<Jump>())
        .add_systems(Update, jump.run_if(resource_exists::<Jump>).in_set(PresentationSystems::Workbench));
}

/// From here on this is not the player's game, and no script could follow it.
fn leave_the_rules(commands: &mut Commands) {
    commands.trigger(EnableAutosave(false));
    commands.trigger(StopRecording { expects_room: false });
}

fn change_state(shortcut: On<Shortcut>, story: Res<LoadedStory>, state: Res<StoryState>, mut commands: Commands) {
    let now = &state.progress;
    let changes = match &*shortcut {
        Shortcut::GoTo(room) => match story.rooms.id(room).and_then(|room| story.way_into(room)) {
            Some(spot) => Some(vec![Change::Topic(None), Change::Trial(None), Change::Enter(spot)]),
            None => return commands.trigger(ShowStatus::error("That room has no spot on its floor to arrive at.")),
        },
        Shortcut::ToggleItem(item) => {
            story.items.id(item).map(|it| vec![if now.has(it) { Change::Lose(it) } else { Change::Get(it) }])
        }
        Shortcut::ToggleFlag(flag) => {
            story.flags.id(flag).map(|it| vec![if now.is_set(it) { Change::Clear(it) } else { Change::Set(it) }])
        }
        Shortcut::JumpTo(_) => None,
    };
    if let Some(changes) = changes {
        leave_the_rules(&mut commands);
        commands.trigger(ApplyEffects(changes.into_iter().map(Effect::change).collect()));
    }
}

fn find_puzzle(
    shortcut: On<Shortcut>,
    (story, tuning, waker): (Res<LoadedStory>, Res<LoadedTuning>, Res<Waker>),
    mut commands: Commands,
) {
    if let Shortcut::JumpTo(name) = &*shortcut
        && let Some(puzzle) = story.puzzles.id(name)
    {
        let (story, tuning) = (story.0.clone(), tuning.0.clone());
        commands.insert_resource(Jump(puzzle, waker.spawn(move || puzzle_start(&story, &tuning, puzzle))));
        commands.trigger(ShowStatus::info("Finding the way…"));
    }
}

fn jump(jump: Res<Jump>, story: Res<LoadedStory>, mut starts: MessageWriter<StartGame>, mut commands: Commands) {
    let Some(found) = jump.1.take() else { return };
    commands.remove_resource::<Jump>();
    let Some(state) = found else { return commands.trigger(ShowStatus::error("There is no way to that puzzle.")) };
    commands.trigger(ShowStatus::info(format!("At the start of \"{}\".", story.puzzles[jump.0].name)));
    leave_the_rules(&mut commands);
    starts.write(StartGame::From(Box::new(state)));
}
