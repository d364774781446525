//! Searches backwards for the states that lead to a goal, and finds a short way there from the start.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::sets::Set;
use super::space::{Edge, Space};
use crate::check::moves::Move;
use crate::story::Facts;

/// A plain search of this many states comes first, since it gives the very shortest way to a goal that is near.
const NEARBY_STATES: usize = 2000;

/// The number of a situation, and facts.
type State = (usize, Facts);

/// The states from which a goal can be reached. It keeps those that are left over, whose sets shrink as it works.
pub struct Approach {
    is_certain_only: bool,
    /// For each situation, its set each time that it shrank, and when. A state has a move to one that left earlier.
    history: Vec<Vec<(usize, Set)>>,
}

impl Approach {
    /// `goal` gives the facts that count in each situation.
    pub fn to(space: &mut Space, is_certain_only: bool, mut goal: impl FnMut(&mut Space, usize) -> Set) -> Self {
        let count = space.situation_count();
        let at_goal = |situation| {
            let wanted = goal(space, situation);
            vec![(0, space.sets.minus(space.reached(situation), wanted))]
        };
        let mut approach = Self { is_certain_only, history: (0..count).map(at_goal).collect() };
        let usable = |from| space.edges(from).iter().filter(|edge| approach.may_take(edge));
        // Each edge has the set at its end as it was when last looked at.
        let mut edges: Vec<Vec<_>> =
            (0..count).map(|from| usable(from).map(|it| (it.clone(), space.reached(it.to))).collect()).collect();
        let mut clock = 0;
        loop {
            let started = clock;
            for from in (0..count).rev().chain(0..count) {
                while approach.shrink(space, from, &mut edges[from], &mut clock) && !space.sets.is_full() {}
            }
            if clock == started || space.sets.is_full() {
                return approach;
            }
        }
    }

    fn shrink(&mut self, space: &mut Space, from: usize, edges: &mut [(Edge, Set)], clock: &mut usize) -> bool {
        let started = *clock;
        for (edge, seen) in edges {
            let onward = self.stranded(edge.to);
            if std::mem::replace(seen, onward) != onward {
                let left = space.sets.staying_in(onward, self.stranded(from), edge.guard, edge.written);
                if left != self.stranded(from) {
                    *clock += 1;
                    self.history[from].push((*clock, left));
                }
            }
        }
        *clock > started
    }

    /// The facts that a situation is reached with, and that lead to no goal.
    pub fn stranded(&self, situation: usize) -> Set {
        self.history[situation].last().map_or(Set::EMPTY, |&(_, set)| set)
    }

    fn may_take(&self, edge: &Edge) -> bool {
        edge.is_certain || !self.is_certain_only
    }

    /// When the state left the set. It is 0 at the goal.
    fn rank(&self, space: &Space, (situation, facts): &State) -> Option<usize> {
        let history = &self.history[*situation];
        history.get(history.partition_point(|&(_, set)| space.sets.contains(set, facts))).map(|&(when, _)| when)
    }

    /// None if the start is not among these states.
    pub fn way(&self, space: &Space) -> Option<Vec<Move>> {
        let start = (0, space.start.facts.clone());
        self.rank(space, &start)?;
        let is_goal = |(situation, facts): &State| !space.sets.contains(self.history[*situation][0].1, facts);
        let nearby = self.search(space, &start, NEARBY_STATES, |_| true, |_, state| is_goal(state));
        let edges = nearby.map(|(edges, _)| edges).filter(|_| !is_goal(&start)).or_else(|| {
            let first = self.descend(space, start.clone(), Vec::new())?;
            let needed = first.iter().copied().filter(|edge| !edge.writes.is_empty()).collect();
            [self.descend(space, start, needed)?, first].into_iter().min_by_key(Vec::len)
        })?;
        Some(edges.into_iter().map(|edge| edge.by).collect())
    }

    /// Makes the nearest of the changes that are known to be needed, which saves walking to and fro. Where there is
    /// none, it takes the move to the lowest rank, which is sure to bring the goal closer.
    fn descend<'s>(&self, space: &'s Space, mut state: State, mut needed: Vec<&'s Edge>) -> Option<Vec<&'s Edge>> {
        let mut way = Vec::new();
        while self.rank(space, &state)? > 0 {
            let is_needed = |edge: &Edge, end: &State| {
                end.1 != state.1 && needed.iter().any(|it| it.is_like(edge)) && self.rank(space, end).is_some()
            };
            let errand = needed
                .first()
                .and_then(|_| self.search(space, &state, usize::MAX, |facts| *facts == state.1, is_needed));
            let (edges, next) = errand.or_else(|| {
                let ranked =
                    self.moves(space, &state).filter_map(|(edge, end)| Some((self.rank(space, &end)?, edge, end)));
                ranked.min_by_key(|(rank, ..)| *rank).map(|(_, edge, end)| (vec![edge], end))
            })?;
            let made = needed.iter().position(|it| edges.last().is_some_and(|last| it.is_like(last)));
            made.into_iter().for_each(|position| _ = needed.remove(position));
            way.extend(edges);
            state = next;
        }
        Some(way)
    }

    fn moves<'s>(&self, space: &'s Space, (situation, facts): &State) -> impl Iterator<Item = (&'s Edge, State)> {
        let edges = space.edges(*situation).iter();
        edges.filter(|edge| self.may_take(edge) && space.sets.contains(edge.guard, facts)).map(|edge| {
            let mut after = facts.clone();
            edge.writes.iter().for_each(|write| after.set(write.fact, write.value));
            (edge, (edge.to, after))
        })
    }

    /// Breadth first, through at most `size` states whose facts `goes_on` allows, to the first move that `ends` it.
    fn search<'s>(
        &self,
        space: &'s Space,
        from: &State,
        size: usize,
        goes_on: impl Fn(&Facts) -> bool,
        ends: impl Fn(&Edge, &State) -> bool,
    ) -> Option<(Vec<&'s Edge>, State)> {
        let mut reached_by =
            IndexMap::<State, Option<(usize, &Edge)>, FxBuildHasher>::from_iter([(from.clone(), None)]);
        for next in 0..size {
            let state = reached_by.get_index(next)?.0.clone();
            for (edge, end) in self.moves(space, &state) {
                if ends(edge, &end) {
                    let steps = std::iter::successors(Some((next, edge)), |&(earlier, _)| reached_by[earlier]);
                    return Some((Vec::from_iter(steps).into_iter().rev().map(|(_, edge)| edge).collect(), end));
                } else if goes_on(&end.1) && reached_by.len() < size {
                    reached_by.entry(end).or_insert(Some((next, edge)));
                }
            }
        }
        None
    }
}

impl Edge {
    fn is_like(&self, other: &Self) -> bool {
        (self.by.action, self.written) == (other.by.action, other.written)
    }
}
