//! The story tools: any room, item, flag or puzzle in one click. They stand at the top, and leave the verbs free.

mod recorder;
mod shortcuts;

use recorder::spawn_recorder_buttons;
pub use shortcuts::Shortcut;

use super::panel::{ROW_HEIGHT, choice_row, row_note, spawn_list, spawn_panel};

use crate::game::theme::prelude::*;
use crate::media::sketch::Frame;
use crate::story::Table;

const HELP: &str = "Click a room to go there, an item or a flag to switch it, or a puzzle to jump to its start. \
                    Your autosave is left alone from then on.";

#[derive(Component, Clone, Copy)]
enum StoryList {
    Rooms,
    Items,
    Flags,
    Puzzles,
}

pub fn plugin(app: &mut App) {
    let has_changed = resource_exists_and_changed::<StoryState>.or_eager(state_changed::<Tool>);
    let fill = fill_lists.run_if(in_state(Tool::Story).and_then(has_changed));
    app.add_plugins((recorder::plugin, shortcuts::plugin))
        .add_systems(OnEnter(Tool::Story), spawn_story_panel)
        .add_systems(Update, fill.in_set(PresentationSystems::Workbench));
}

fn spawn_story_panel(mut commands: Commands) {
    spawn_panel(&mut commands, Tool::Story, node_at(0.0, 0.0, CANVAS.x, 258.0), HELP).with_children(|panel| {
        spawn_recorder_buttons(panel);
        spawn_list(panel, "Rooms", Frame::new(10.0, 34.0, 240.0, 10.0 * ROW_HEIGHT), StoryList::Rooms);
        spawn_list(panel, "Items", Frame::new(258.0, 34.0, 240.0, 10.0 * ROW_HEIGHT), StoryList::Items);
        spawn_list(panel, "Flags", Frame::new(506.0, 34.0, 280.0, 10.0 * ROW_HEIGHT), StoryList::Flags);
        spawn_list(panel, "Puzzles", Frame::new(794.0, 34.0, 476.0, 10.0 * ROW_HEIGHT), StoryList::Puzzles);
    });
}

fn fill_lists(
    (story, state): (Res<LoadedStory>, Res<StoryState>),
    lists: Query<(Entity, &StoryList)>,
    mut commands: Commands,
) {
    let now = &state.progress;
    for (entity, kind) in &lists {
        commands.entity(entity).despawn_children().with_children(|list| match kind {
            StoryList::Rooms => list_table(list, &story.rooms, Shortcut::GoTo, |room| room == now.place.room),
            StoryList::Items => list_table(list, &story.items, Shortcut::ToggleItem, |item| now.has(item)),
            StoryList::Flags => list_table(list, &story.flags, Shortcut::ToggleFlag, |flag| now.is_set(flag)),
            StoryList::Puzzles => {
                for (id, puzzle) in story.puzzles.iter() {
                    let note = if puzzle.done.allows(now) { "done" } else { "" };
                    let jump = Shortcut::JumpTo(story.puzzles.name(id).to_owned());
                    list.spawn(choice_row(&puzzle.name, triggers(jump))).with_child(row_note(note, SEA));
                }
            }
        });
    }
}

/// In the order of the alphabet.
fn list_table<K: Copy + From<usize> + Into<usize>, T>(
    list: &mut ChildSpawnerCommands,
    table: &Table<K, T>,
    shortcut: fn(String) -> Shortcut,
    is_on: impl Fn(K) -> bool,
) {
    let mut rows: Vec<_> = table.names().zip(table.ids()).collect();
    rows.sort_by_key(|&(name, _)| name);
    for (name, id) in rows {
        list.spawn(choice_row(name, triggers(shortcut(name.to_owned())))).toggle::<Checked>(is_on(id));
    }
}
