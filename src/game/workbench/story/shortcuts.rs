//! The designer's ways round the rules.

use super::recorder::StopRecording;
use crate::game::hot_reload::LiveCheck;
use crate::game::story::{ApplyEffects, EnableAutosave, StartGame};
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::ShowStatus;
use crate::story::{Change, Effect};

/// Each holds an id by its name, since the story may be reloaded between a list being drawn and a click on it.
#[derive(Event, Clone)]
pub enum Shortcut {
    GoTo(String),
    ToggleItem(String),
    ToggleFlag(String),
    JumpTo(String),
}

pub fn plugin(app: &mut App) {
    app.add_observer(change_state).add_observer(jump_to_puzzle);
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

fn jump_to_puzzle(
    shortcut: On<Shortcut>,
    (story, check): (Res<LoadedStory>, Res<LiveCheck>),
    mut starts: MessageWriter<StartGame>,
    mut commands: Commands,
) {
    let Shortcut::JumpTo(puzzle) = &*shortcut else { return };
    let Some((id, state)) = story.puzzles.id(puzzle).and_then(|id| Some((id, check.puzzle_start(id)?))) else {
        return commands.trigger(ShowStatus::error("The checker has not found a way to that puzzle."));
    };
    commands.trigger(ShowStatus::info(format!("At the start of \"{}\".", story.puzzles[id].name)));
    leave_the_rules(&mut commands);
    starts.write(StartGame::From(Box::new(state.clone())));
}
