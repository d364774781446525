//! The hints for the puzzles that are open.

use std::collections::HashMap;

use super::actions::MenuAction;
use super::page::{EmptyPage, FillPage, menu_button, page_row, remark};
use crate::check::{hint, open_puzzles};
use crate::game::theme::prelude::*;
use crate::story::PuzzleId;

/// How many hints have been asked for, by the puzzle's id, and for which puzzle last.
#[derive(Resource, Default)]
struct HintsShown {
    counts: HashMap<String, usize>,
    unfolded: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<HintsShown>()
        .add_observer(reveal_hint)
        .add_observer(|_: On<GameStarted>, mut hints: ResMut<HintsShown>| *hints = default())
        .add_systems(Update, write_hints.run_if(in_state(Menu::Hints)).in_set(FillPage));
}

/// Unfolds a puzzle's hints, or shows one more if they are unfolded already.
fn reveal_hint(action: On<MenuAction>, mut hints: ResMut<HintsShown>) {
    let MenuAction::NextHint(puzzle) = &*action else { return };
    let was_unfolded = hints.unfolded.replace(puzzle.clone()).as_ref() == Some(puzzle);
    let count = hints.counts.entry(puzzle.clone()).or_default();
    *count += usize::from(*count == 0 || was_unfolded);
}

fn write_hints(
    page: EmptyPage,
    (story, state, hints): (Res<LoadedStory>, Res<StoryState>, Res<HintsShown>),
    mut commands: Commands,
) {
    let mut page = commands.entity(*page);
    // Not even a puzzle's name may give away what the player has yet to find.
    let is_known = |&id: &PuzzleId| hint(&story, &state, &story.puzzles[id].name) != story.explore;
    let open = open_puzzles(&story, &state.progress);
    for id in open.iter().copied().filter(is_known) {
        let (puzzle, name) = (&story.puzzles[id], story.puzzles.name(id));
        let ask = MenuAction::NextHint(name.to_owned());
        page.with_child((page_row(6.0), menu_button(&puzzle.name, 26.0, ButtonStyle::ON_PAPER, ask.clone())));
        let Some(&count) = hints.counts.get(name).filter(|_| hints.unfolded.as_deref() == Some(name)) else { continue };
        let mut texts: Vec<_> = puzzle.hints.iter().take(count).map(|text| hint(&story, &state, text)).collect();
        texts.dedup();
        let indented = || Node { padding: UiRect::left(px(28)), ..page_row(2.0) };
        for text in texts {
            page.with_child((indented(), children![label(text, italic(21.0), INK)]));
        }
        if count < puzzle.hints.len() {
            let offer = if count + 1 == puzzle.hints.len() { "Tell me the answer…" } else { "Tell me more…" };
            page.with_child((indented(), menu_button(offer, 21.0, ButtonStyle::plain(Color::NONE, RED, NAVY), ask)));
        }
    }
    if !open.iter().all(is_known) || open.is_empty() {
        page.with_child(remark(&story.explore));
    } else if hints.unfolded.is_none() {
        page.with_child(remark("Choose one for a nudge."));
    }
}
