//! Every state of progress that can be reached, and the moves between them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::moves::Moves;
use crate::story::{Action, Progress, Story};

/// Past this the checker says "not proved". It keeps a run within about 400 MB.
pub const MAX_STATES: usize = 2_000_000;

/// States are numbered breadth first, so a lower number is never further from the start.
pub struct Graph<'a> {
    moves: Moves<'a>,
    pub states: IndexSet<Progress, FxBuildHasher>,
    parents: Vec<u32>,
    /// The successors of state `n` are `successors[ends[n]..ends[n + 1]]`.
    successors: Vec<u32>,
    ends: Vec<u32>,
}

impl<'a> Graph<'a> {
    /// Explores from a state, but not beyond those that `expands` turns down. None past the limit of states.
    pub fn explore(
        story: &'a Story,
        start: Progress,
        max_states: usize,
        mut can_pass: impl FnMut(&Progress) -> bool,
        mut expands: impl FnMut(&Progress) -> bool,
    ) -> Option<Self> {
        let (moves, mut states) = (Moves::new(story), IndexSet::<_, FxBuildHasher>::from_iter([start]));
        let (mut parents, mut successors, mut ends) = (vec![0], Vec::new(), vec![0]);
        while let Some(from) = states.get_index(ends.len() - 1).cloned() {
            if expands(&from) {
                let add = |_, next| {
                    let (number, is_new) = states.insert_full(next);
                    parents.extend(is_new.then_some(ends.len() as u32 - 1));
                    successors.push(number as u32);
                };
                moves.each(&from, || can_pass(&from), add);
            }
            ends.push(successors.len() as u32);
            if states.len() > max_states {
                return None;
            }
        }
        Some(Self { moves, states, parents, successors, ends })
    }

    pub fn successors(&self, state: usize) -> impl Iterator<Item = usize> {
        self.successors[self.ends[state] as usize..self.ends[state + 1] as usize].iter().map(|&next| next as usize)
    }

    /// For each state, whether the ending can be reached from it.
    pub fn winnable(&self) -> Vec<bool> {
        let count = self.states.len();
        // The moves turned round, in the same packed form. Filling each list from its end leaves `starts` at its start.
        let mut starts = vec![0_u32; count + 1];
        self.successors.iter().for_each(|&next| starts[next as usize] += 1);
        (1..=count).for_each(|state| starts[state] += starts[state - 1]);
        let mut predecessors = vec![0_u32; self.successors.len()];
        for (state, next) in (0..count).flat_map(|state| self.successors(state).map(move |next| (state, next))) {
            starts[next] -= 1;
            predecessors[starts[next] as usize] = state as u32;
        }

        let mut winnable: Vec<bool> = self.states.iter().map(|state| state.ended).collect();
        let mut pending: Vec<usize> = (0..count).filter(|&state| winnable[state]).collect();
        while let Some(state) = pending.pop() {
            for &earlier in &predecessors[starts[state] as usize..starts[state + 1] as usize] {
                if !std::mem::replace(&mut winnable[earlier as usize], true) {
                    pending.push(earlier as usize);
                }
            }
        }
        winnable
    }

    /// The shortest list of actions from the start to the first state that fits.
    pub fn way_to(&self, fits: impl Fn(usize, &Progress) -> bool) -> Option<Vec<Action>> {
        let mut state = self.states.iter().enumerate().position(|(number, state)| fits(number, state))?;
        let mut actions = Vec::new();
        while state != 0 {
            let parent = self.parents[state] as usize;
            let mut found = Vec::new();
            let keep = |action, next| found.extend((next == self.states[state]).then_some(action));
            self.moves.each(&self.states[parent], || true, keep);
            // Where passing and failing come to the same, failing needs no plan.
            actions.push(found.iter().copied().find(|&action| action == Action::Fail).or(found.first().copied())?);
            state = parent;
        }
        actions.reverse();
        Some(actions)
    }
}
