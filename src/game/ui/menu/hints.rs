//! The hints for the puzzles that are open.

use std::collections::HashMap;

use super::actions::MenuAction;
use super::page::{EmptyPage, FillPage, PageBody, menu_button, page_row, remark};
use crate::check::{TooLarge, hint, open_puzzles};
use crate::game::loading::{Job, Waker};
use crate::game::theme::prelude::*;
use crate::story::PuzzleId;

/// How many hints have been asked for, by the puzzle's id, and for which puzzle last.
#[derive(Resource, Default)]
struct HintsShown {
    counts: HashMap<String, usize>,
    unfolded: Option<String>,
}

/// The search for the open puzzles, which starts when the page opens.
#[derive(Resource, Default)]
enum OpenPuzzles {
    #[default]
    Unknown,
    Searching(Job<Result<Vec<PuzzleId>, TooLarge>>),
    Found(Result<Vec<PuzzleId>, TooLarge>),
}

pub fn plugin(app: &mut App) {
    let systems = (start_search, finish_search, write_hints).chain();
    app.init_resource::<HintsShown>()
        .init_resource::<OpenPuzzles>()
        .add_observer(reveal_hint)
        .add_observer(|_: On<GameStarted>, mut hints: ResMut<HintsShown>| *hints = default())
        .add_systems(Update, systems.run_if(in_state(Menu::Hints)).in_set(FillPage));
}

fn start_search(
    _: Single<(), Added<PageBody>>,
    (story, tuning, state): (Res<LoadedStory>, Res<LoadedTuning>, Res<StoryState>),
    (waker, mut open): (Res<Waker>, ResMut<OpenPuzzles>),
) {
    let (story, tuning, now) = (story.0.clone(), tuning.0.clone(), state.progress.clone());
    *open = OpenPuzzles::Searching(waker.spawn(move || open_puzzles(&story, &tuning, &now)));
}

fn finish_search(mut open: ResMut<OpenPuzzles>, mut page: Single<(Entity, &mut PageBody)>, mut commands: Commands) {
    if let OpenPuzzles::Searching(job) = &*open
        && let Some(found) = job.take()
    {
        *open = OpenPuzzles::Found(found);
        page.1.set_changed();
        commands.entity(page.0).despawn_children();
    }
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
    open: Res<OpenPuzzles>,
    mut commands: Commands,
) {
    let mut page = commands.entity(*page);
    // Not even a puzzle's name may give away what the player has yet to find.
    let is_known = |&id: &PuzzleId| hint(&story, &state, &story.puzzles[id].name) != story.explore;
    let OpenPuzzles::Found(Ok(open)) = &*open else {
        page.with_child(remark(if let OpenPuzzles::Found(_) = *open { UiText::NoHints } else { UiText::Thinking }));
        return;
    };
    for id in open.iter().copied().filter(is_known) {
        let (puzzle, name) = (&story.puzzles[id], story.puzzles.name(id));
        let ask = MenuAction::NextHint(name.to_owned());
        page.with_child((
            page_row(6.0),
            menu_button(Wording::story(&puzzle.name), 26.0, ButtonStyle::ON_PAPER, ask.clone()),
        ));
        let Some(&count) = hints.counts.get(name).filter(|_| hints.unfolded.as_deref() == Some(name)) else { continue };
        let mut texts: Vec<_> = puzzle.hints.iter().take(count).map(|text| hint(&story, &state, text)).collect();
        texts.dedup();
        let indented = || Node { padding: UiRect::left(px(28)), ..page_row(2.0) };
        for text in texts {
            page.with_child((indented(), children![worded(Wording::story(text), italic(21.0), INK)]));
        }
        if count < puzzle.hints.len() {
            let offer = if count + 1 == puzzle.hints.len() { UiText::TellAnswer } else { UiText::TellMore };
            page.with_child((indented(), menu_button(offer, 21.0, ButtonStyle::plain(Color::NONE, RED, NAVY), ask)));
        }
    }
    if !open.iter().all(is_known) || open.is_empty() {
        page.with_child(remark(Wording::story(&story.explore)));
    } else if hints.unfolded.is_none() {
        page.with_child(remark(UiText::ChooseHint));
    }
}
