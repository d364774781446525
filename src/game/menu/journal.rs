//! The hints, the to-do list and the log of what was said.

use std::collections::{HashMap, VecDeque};

use bevy::prelude::*;

use super::{
    MenuAction,
    sheet::{Contents, Page},
    text_button,
};
use crate::{
    check::{hint, open_puzzles},
    game::{hud::style::*, play::Happening, schedule::Show},
};

const LINES_KEPT: usize = 500;
const LOG_ROWS: usize = 8;
const TASK_ROWS: usize = 9;

/// Who said what, the latest last. Skipped lines are here too.
#[derive(Resource, Default)]
pub struct DialogueLog(pub VecDeque<(String, String)>);

/// How many hints have been asked for, by the puzzle's id, and for which puzzle last.
#[derive(Resource, Default)]
pub struct HintsShown {
    counts: HashMap<String, usize>,
    unfolded: Option<String>,
}

impl HintsShown {
    /// Unfolds a puzzle's hints, or shows one more if they are unfolded already.
    pub fn reveal(&mut self, puzzle: &str) {
        let count = self.counts.entry(puzzle.to_owned()).or_default();
        *count += usize::from(*count == 0 || self.unfolded.as_deref() == Some(puzzle));
        self.unfolded = Some(puzzle.to_owned());
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<DialogueLog>()
        .init_resource::<HintsShown>()
        .add_systems(Update, take_down.in_set(Show::Interface));
}

fn take_down(mut happenings: MessageReader<Happening>, mut log: ResMut<DialogueLog>, mut hints: ResMut<HintsShown>) {
    for happening in happenings.read() {
        match happening {
            Happening::Started => (*log, *hints) = default(),
            Happening::Said { who, text } => {
                debug!(target: "speech", "{who}: {text}");
                let surplus = log.0.len().saturating_sub(LINES_KEPT);
                log.0.drain(..surplus);
                log.0.push_back((who.clone(), text.clone()));
            }
            _ => {}
        }
    }
}

fn full_row(gap: f32) -> Node {
    Node { width: percent(100), margin: UiRect::top(px(gap)), column_gap: px(14), flex_shrink: 0.0, ..default() }
}

pub fn write_hints(page: &mut Page, contents: &Contents) {
    let (story, state, fonts) = (&contents.status.story, &contents.status.playthrough.state, page.fonts);
    // Not even a puzzle's name may give away what the player has yet to find.
    let is_known = |&id: &_| hint(story, state, &story.puzzles[id].name) != story.explore;
    let open = open_puzzles(story, &state.progress);
    for id in open.iter().copied().filter(is_known) {
        let (puzzle, name) = (&story.puzzles[id], story.puzzles.name(id));
        let ask = MenuAction::NextHint(name.to_owned());
        page.body.spawn((full_row(6.0), text_button(&puzzle.name, fonts.bold(26.0), [NAVY, RED], ask.clone())));
        let count = contents.hints.counts.get(name).filter(|_| contents.hints.unfolded.as_deref() == Some(name));
        let Some(&count) = count else { continue };
        let mut texts: Vec<_> = puzzle.hints.iter().take(count).map(|text| hint(story, state, text)).collect();
        texts.dedup();
        let indented = || Node { padding: UiRect::left(px(28)), ..full_row(2.0) };
        for text in texts {
            page.body.spawn((indented(), children![label(text, fonts.italic(21.0), INK)]));
        }
        if count < puzzle.hints.len() {
            let offer = if count + 1 == puzzle.hints.len() { "Tell me the answer…" } else { "Tell me more…" };
            page.body.spawn((indented(), text_button(offer, fonts.bold(21.0), [RED, NAVY], ask)));
        }
    }
    if !open.iter().all(is_known) || open.is_empty() {
        page.remark(&story.explore);
    } else if contents.hints.unfolded.is_none() {
        page.remark("Choose one for a nudge.");
    }
}

pub fn write_tasks(page: &mut Page, contents: &Contents) {
    let state = &contents.status.playthrough.state;
    let known = contents.status.story.tasks.iter().filter(|task| task.when.holds(state) || task.done.holds(state));
    let (done, open): (Vec<_>, Vec<_>) = known.partition(|task| task.done.holds(state));
    page.scroller.fit(open.len() + done.len(), TASK_ROWS);
    for task in open.iter().chain(done.iter().rev()).skip(page.scroller.first_row).take(TASK_ROWS) {
        let is_done = task.done.holds(state);
        let mut row = page.body.spawn(full_row(10.0));
        row.with_child(label("•", page.fonts.bold(25.0), if is_done { FADED } else { RED }));
        if is_done {
            row.with_child((label(&task.text, page.fonts.italic(25.0), FADED), Strikethrough));
        } else {
            row.with_child(label(&task.text, page.fonts.bold(25.0), NAVY));
        }
    }
}

pub fn write_log(page: &mut Page, contents: &Contents) {
    page.scroller.fit(contents.log.0.len(), LOG_ROWS);
    for (who, text) in contents.log.0.iter().skip(page.scroller.first_row).take(LOG_ROWS) {
        let name = (
            label(who, page.fonts.italic(19.0), RED),
            Node { width: px(135), flex_shrink: 0.0, ..default() },
            TextLayout::justify(Justify::Right),
        );
        page.body.spawn((
            Node { min_height: px(46), ..full_row(4.0) },
            children![name, label(text, page.fonts.bold(19.0), INK)],
        ));
    }
    if contents.log.0.is_empty() {
        page.remark("Nothing has been said yet.");
    } else if contents.log.0.len() > LOG_ROWS {
        page.remark("The wheel goes back.");
    }
}
