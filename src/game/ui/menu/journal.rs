//! The to-do list, and the log of what was said.

use super::page::{EmptyPage, FillPage, page_row, remark};
use crate::game::story::DialogueLog;
use crate::game::theme::prelude::*;
use crate::storage::LoggedLine;

pub fn plugin(app: &mut App) {
    let pages = (write_tasks.run_if(in_state(Menu::Tasks)), write_log.run_if(in_state(Menu::Log)));
    app.add_systems(Update, pages.in_set(FillPage));
}

fn write_tasks(page: EmptyPage, story: Res<LoadedStory>, state: Res<StoryState>, mut commands: Commands) {
    let known = story.tasks.iter().filter(|task| task.when.holds(&state) || task.done.holds(&state));
    let (done, open): (Vec<_>, Vec<_>) = known.partition(|task| task.done.holds(&state));
    let mut page = commands.entity(*page);
    for task in open {
        page.with_child((
            page_row(10.0),
            children![label("•", bold(25.0), RED), worded(Wording::story(&task.text), bold(25.0), NAVY)],
        ));
    }
    for task in done.iter().rev() {
        let text = (worded(Wording::story(&task.text), italic(25.0), FADED), Strikethrough);
        page.with_child((page_row(10.0), children![label("•", bold(25.0), FADED), text]));
    }
}

fn write_log(page: EmptyPage, story: Res<LoadedStory>, log: Res<DialogueLog>, mut commands: Commands) {
    let mut page = commands.entity(*page);
    page.insert(SCROLL_TO_END);
    for line @ LoggedLine { speaker, .. } in &log.0 {
        let column = Node { width: px(135), flex_shrink: 0.0, ..default() };
        let speaker = story.characters.id(speaker).map_or(speaker, |who| &story.characters[who].name);
        let name = (worded(Wording::story(speaker), italic(19.0), RED), column, TextLayout::justify(Justify::Right));
        page.with_child((
            Node { min_height: px(46), ..page_row(4.0) },
            children![name, worded(line.wording(), bold(19.0), INK)],
        ));
    }
    if log.0.is_empty() {
        page.with_child(remark(UiText::EmptyLog));
    }
}
