//! The to-do list, and the log of what was said.

use std::collections::VecDeque;

use super::page::{EmptyPage, FillPage, page_row, remark};
use crate::game::theme::prelude::*;

const MAX_LINES_KEPT: usize = 500;

/// The latest last. Skipped lines are here too.
#[derive(Resource, Default)]
pub struct DialogueLog(pub VecDeque<LoggedLine>);

pub struct LoggedLine {
    pub speaker: String,
    pub text: String,
}

pub fn plugin(app: &mut App) {
    let pages = (write_tasks.run_if(in_state(Menu::Tasks)), write_log.run_if(in_state(Menu::Log)));
    app.init_resource::<DialogueLog>()
        .add_observer(log_line)
        .add_observer(|_: On<GameStarted>, mut log: ResMut<DialogueLog>| log.0.clear())
        .add_systems(Update, pages.in_set(FillPage));
}

fn log_line(started: On<LineStarted>, story: Res<LoadedStory>, mut log: ResMut<DialogueLog>) {
    let line = &story.lines[started.0];
    let (speaker, text) = (story.characters[line.who].name.clone(), line.text.clone());
    debug!(target: "speech", "{speaker}: {text}");
    if log.0.len() == MAX_LINES_KEPT {
        log.0.pop_front();
    }
    log.0.push_back(LoggedLine { speaker, text });
}

fn write_tasks(page: EmptyPage, story: Res<LoadedStory>, state: Res<StoryState>, mut commands: Commands) {
    let known = story.tasks.iter().filter(|task| task.when.holds(&state) || task.done.holds(&state));
    let (done, open): (Vec<_>, Vec<_>) = known.partition(|task| task.done.holds(&state));
    let mut page = commands.entity(*page);
    for task in open {
        page.with_child((page_row(10.0), children![label("•", bold(25.0), RED), label(&task.text, bold(25.0), NAVY)]));
    }
    for task in done.iter().rev() {
        let text = (label(&task.text, italic(25.0), FADED), Strikethrough);
        page.with_child((page_row(10.0), children![label("•", bold(25.0), FADED), text]));
    }
}

fn write_log(page: EmptyPage, log: Res<DialogueLog>, mut commands: Commands) {
    let mut page = commands.entity(*page);
    page.insert(SCROLL_TO_END);
    for LoggedLine { speaker, text } in &log.0 {
        let column = Node { width: px(135), flex_shrink: 0.0, ..default() };
        let name = (label(speaker, italic(19.0), RED), column, TextLayout::justify(Justify::Right));
        page.with_child((Node { min_height: px(46), ..page_row(4.0) }, children![name, label(text, bold(19.0), INK)]));
    }
    if log.0.is_empty() {
        page.with_child(remark("Nothing has been said yet."));
    }
}
