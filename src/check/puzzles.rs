//! What the search says about puzzles: which are open, which come before which, and which are faulty.

use super::moves::play;
use super::search::{Approach, Edge, Limits, Set, Space, TooLarge};
use crate::source::Problem;
use crate::story::{Condition, Progress, Puzzle, PuzzleId, State, Story};
use crate::tuning::Tuning;

/// The puzzles that can be solved next, without solving another first. The nearest comes first.
pub fn open_puzzles(story: &Story, tuning: &Tuning, now: &Progress) -> Result<Vec<PuzzleId>, TooLarge> {
    let unsolved: Vec<_> = story.puzzles.iter().filter(|(_, puzzle)| !puzzle.done.allows(now)).collect();
    let stops: Vec<&Condition> = unsolved.iter().map(|(_, puzzle)| &puzzle.done).collect();
    Space::search(story, tuning, now.clone(), Limits { stops: &stops, ..Limits::certain() }, |space| {
        let mut open = Vec::from_iter(unsolved.iter().filter_map(|&(id, it)| Some((first_solved_in(space, it)?, id))));
        open.sort_unstable();
        open.into_iter().map(|(_, id)| id).collect()
    })
}

/// The first situation that is reached with the puzzle done.
pub fn first_solved_in(space: &mut Space, puzzle: &Puzzle) -> Option<usize> {
    (0..space.situation_count()).find(|&situation| {
        let done = space.holds_in(situation, &puzzle.done);
        space.sets.meets(space.reached(situation), done)
    })
}

/// Follows a short way to the puzzle's solution, up to the first moment of calm after the puzzle before it.
pub fn puzzle_start(story: &Story, tuning: &Tuning, puzzle: PuzzleId) -> Option<State> {
    let (start, done) = (story.begin().state.progress, &story.puzzles[puzzle].done);
    let find = |space: &mut Space| Approach::to(space, false, |space, at| space.holds_in(at, done)).way(space);
    let way = Space::search(story, tuning, start, Limits { stops: &[done], ..Limits::certain() }, find).ok()??;
    let (mut stage, mut start, mut is_calm) = (Vec::new(), 0, false);
    play(story, &way, |position, State { progress, .. }, _| {
        let now = Vec::from_iter(story.puzzles.values().map(|it| it.done.allows(progress)));
        let (is_new_stage, is_calm_now) = (now != stage, progress.topic.is_none() && progress.trial.is_none());
        if is_new_stage || (is_calm_now && !is_calm) {
            (stage, start, is_calm) = (now, position, is_calm_now);
        }
    });
    play(story, &way[..start], |_, _, _| {})
}

/// For each puzzle, those that are always done before it.
pub fn prerequisites(story: &Story, tuning: &Tuning) -> Result<Vec<Vec<PuzzleId>>, TooLarge> {
    Space::search(story, tuning, story.begin().state.progress, Limits::certain(), prerequisites_in)
}

fn prerequisites_in(space: &mut Space) -> Vec<Vec<PuzzleId>> {
    let (story, count) = (space.story, space.story.puzzles.count());
    // Situations in which the puzzles ask the same of the facts are taken together.
    let mut groups: Vec<(Vec<Set>, Set)> = Vec::new();
    for situation in 0..space.situation_count() {
        let done = Vec::from_iter(story.puzzles.values().map(|it| space.holds_in(situation, &it.done)));
        match groups.iter_mut().find(|(known, _)| *known == done) {
            Some((_, reached)) => *reached = space.sets.or(*reached, space.reached(situation)),
            None => groups.push((done, space.reached(situation))),
        }
    }
    let mut needs: Vec<Option<Vec<bool>>> = vec![None; count];
    for ((done, reached), later) in groups.iter().flat_map(|group| (0..count).map(move |later| (group, later))) {
        let solved = space.sets.and(*reached, done[later]);
        for earlier in (0..count).filter(|_| solved != Set::EMPTY) {
            let undone = space.sets.minus(Set::ALL, done[earlier]);
            needs[later].get_or_insert(vec![true; count])[earlier] &= !space.sets.meets(solved, undone);
        }
    }
    let needs =
        |later: PuzzleId, earlier: PuzzleId| needs[later.index()].as_ref().is_some_and(|it| it[earlier.index()]);
    let before = |later| story.puzzles.ids().filter(|&it| needs(later, it) && !needs(it, later)).collect();
    story.puzzles.ids().map(before).collect()
}

/// `won` is a state at the ending, which spares the search for most.
pub fn puzzle_faults(space: &mut Space, won: &Progress) -> Vec<Problem> {
    let (story, edges) = (space.story, Vec::from_iter(space.all_edges().cloned()));
    let fault = |(id, puzzle): (PuzzleId, &Puzzle)| {
        let cause = if edges.iter().any(|edge| undoes(space, edge, &puzzle.done)) {
            "can come undone; its done condition must stay true"
        } else if puzzle.done.allows(&space.start) {
            "is done from the start"
        } else if !puzzle.done.allows(won) && first_solved_in(space, puzzle).is_none() {
            "can never be solved"
        } else {
            return None;
        };
        Some(puzzle.location.problem(format!("the puzzle \"{}\" {cause}", story.puzzles.name(id))))
    };
    story.puzzles.iter().filter_map(fault).collect()
}

fn undoes(space: &mut Space, edge: &Edge, done: &Condition) -> bool {
    let may_undo = done.tests().any(|test| match test.literal() {
        Some(wanted) => edge.writes.iter().any(|write| write.fact == wanted.fact && write.value != wanted.value),
        None => edge.from != edge.to,
    });
    may_undo && {
        let (before, after) = (space.holds_in(edge.from, done), space.holds_in(edge.to, done));
        let solved = space.sets.and(space.reached(edge.from), before);
        space.sets.staying_in(after, solved, edge.guard, edge.written) != solved
    }
}
