//! Every state that can be reached, and the moves between them.
//!
//! A situation is a state without its facts: the place, conversation and trial. Each has the set of facts that it is
//! reached with. What a move does is learnt from the step function itself, by watching which facts it asks about.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::order::fact_order;
use super::sets::{MAX_NODES, Set, Sets};
use crate::check::moves::{Move, Moves};
use crate::story::{Condition, Facts, Literal, Progress, Story};
use crate::tuning::Tuning;

/// Working on a set recurses once for each fact, so there is a limit.
const MAX_FACTS: usize = 10_000;
/// The ways that one move can go in one situation. Each `If` that changes progress can double them.
const MAX_CASES: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("the story has more than the limit of {MAX_FACTS} flags and items")]
    Facts,
    #[error("one action can go more than the limit of {MAX_CASES} ways; give it fewer Ifs that change progress")]
    Cases,
    #[error(
        "the story's flags and items depend on each other in too many ways; use a Note wherever a flag only picks text"
    )]
    Nodes,
}

/// What to leave out of a search.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// Leaves out the moves that a player may be able to make, but cannot count on.
    pub is_certain_only: bool,
    /// No move is made from a state in which one of these holds.
    pub stops: &'a [&'a Condition],
    pub max_nodes: usize,
}

impl Limits<'_> {
    /// Only the moves that every player can count on, which are those that the story means.
    pub fn certain() -> Self {
        Self { is_certain_only: true, ..Self::default() }
    }
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Self { is_certain_only: false, stops: &[], max_nodes: MAX_NODES }
    }
}

/// One way that a move can go. It is the same for all the facts that pass its guard.
#[derive(Clone, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub by: Move,
    pub is_certain: bool,
    pub guard: Set,
    pub writes: Vec<Literal>,
    pub written: Set,
}

#[derive(Default)]
struct Situation {
    reached: Set,
    /// As it was when its moves were last made.
    expanded: Set,
    /// Each move, with the facts for which it has yet to be tried.
    untried: Vec<(Move, Set)>,
    edges: Vec<Edge>,
}

pub struct Space<'a> {
    pub story: &'a Story,
    pub sets: Sets,
    pub moves: Moves<'a>,
    /// It is in situation 0.
    pub start: Progress,
    /// By a state that has no facts, in the order that they were found.
    situations: IndexMap<Progress, Situation, FxBuildHasher>,
}

impl<'a> Space<'a> {
    /// Explores, and asks something of the result, on a stack that is deep enough for any story.
    /// A system's own may be as small as 1 MB.
    pub fn search<T: Send>(
        story: &'a Story,
        tuning: &'a Tuning,
        start: Progress,
        limits: Limits,
        ask: impl FnOnce(&mut Self) -> T + Send,
    ) -> Result<T, TooLarge> {
        const BYTES: usize = 64 << 20;
        let search = || {
            let mut space = Self::explore(story, tuning, start, limits)?;
            let answer = ask(&mut space);
            space.check_size().map(|()| answer)
        };
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new()
                .stack_size(BYTES)
                .spawn_scoped(scope, search)
                .map_err(|_| TooLarge::Nodes)?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    pub fn explore(story: &'a Story, tuning: &'a Tuning, start: Progress, limits: Limits) -> Result<Self, TooLarge> {
        if story.facts().count() > MAX_FACTS {
            return Err(TooLarge::Facts);
        }
        let (sets, moves) = (Sets::new(fact_order(story), limits.max_nodes), Moves::new(story, tuning));
        let mut space = Self { story, sets, moves, start: start.clone(), situations: IndexMap::default() };
        let first = space.number(&start);
        space.situations[first].reached = space.sets.just(&start.facts);
        // Up the list and down it in turn, so that news travels the length of a corridor in one pass, either way.
        while space.situations.values().any(|it| it.expanded != it.reached) {
            let mut next = 0;
            while next < space.situation_count() {
                space.expand(next, limits)?;
                next += 1;
            }
            (0..next).rev().try_for_each(|number| space.expand(number, limits))?;
        }
        space.check_size().map(|()| space)
    }

    fn check_size(&self) -> Result<(), TooLarge> {
        if self.sets.is_full() { Err(TooLarge::Nodes) } else { Ok(()) }
    }

    fn number(&mut self, progress: &Progress) -> usize {
        let entry = self.situations.entry(Progress { facts: Facts::default(), ..*progress });
        let number = entry.index();
        entry.or_insert_with(|| {
            let untried = self.moves.worth_trying(progress).into_iter().map(|it| (it, Set::ALL)).collect();
            Situation { untried, ..Situation::default() }
        });
        number
    }

    fn expand(&mut self, from: usize, limits: Limits) -> Result<(), TooLarge> {
        if self.situations[from].expanded == self.reached(from) {
            return Ok(());
        }
        let stops: Vec<Set> = limits.stops.iter().map(|stop| self.holds_in(from, stop)).collect();
        let stopped = stops.into_iter().fold(Set::EMPTY, |earlier, stop| self.sets.or(earlier, stop));
        while self.situations[from].expanded != self.reached(from) {
            self.check_size()?;
            self.situations[from].expanded = self.reached(from);
            let live = self.sets.minus(self.reached(from), stopped);
            self.learn_edges(from, live, limits)?;
            self.take_edges(from, stopped, true);
        }
        self.take_edges(from, stopped, false);
        Ok(())
    }

    /// Those that stay in the situation are taken until they give nothing new, and only then those that leave it.
    fn take_edges(&mut self, from: usize, stopped: Set, stays: bool) {
        for index in 0..self.edges(from).len() {
            let Edge { to, guard, written, .. } = self.edges(from)[index];
            if (to == from) == stays {
                let guard = self.sets.minus(guard, stopped);
                self.situations[to].reached =
                    self.sets.with_image(self.reached(to), self.reached(from), guard, written);
            }
        }
    }

    /// Tries each move until every way that it can go for these facts is known.
    fn learn_edges(&mut self, from: usize, live: Set, limits: Limits) -> Result<(), TooLarge> {
        for index in 0..self.situations[from].untried.len() {
            let (by, mut untried) = self.situations[from].untried[index];
            let mut cases = 0..MAX_CASES;
            while let Some(state) = self.watched_example(from, live, untried) {
                cases.next().ok_or(TooLarge::Cases)?;
                let outcome = self.moves.make(by, &state).filter(|it| it.is_certain || !limits.is_certain_only);
                let guard = self.answering_alike(&state);
                untried = self.sets.minus(untried, guard);
                let Some(outcome) = outcome else { continue };
                let (to, writes) = (self.number(&outcome.progress), outcome.progress.facts.writes().to_vec());
                let by = outcome.by;
                let (written, is_certain) = (self.sets.all_of(writes.clone()), outcome.is_certain);
                let is_known =
                    |it: &Edge| (it.to, it.guard, it.written, it.is_certain) == (to, guard, written, is_certain);
                if (to != from || !writes.is_empty()) && !self.edges(from).iter().any(is_known) {
                    self.situations[from].edges.push(Edge { from, to, by, is_certain, guard, writes, written });
                }
            }
            self.situations[from].untried[index].1 = untried;
        }
        Ok(())
    }

    fn watched_example(&mut self, situation: usize, a: Set, b: Set) -> Option<Progress> {
        let facts = self.sets.example(a, b).filter(|_| !self.sets.is_full())?;
        Some(self.state(situation, facts.watched()))
    }

    /// All the facts that answer as these did, to everything that has been asked of them.
    fn answering_alike(&mut self, state: &Progress) -> Set {
        state.facts.take_questions().into_iter().fold(Set::ALL, |alike, question| {
            let holds = self.sets.any_of(question.alternatives);
            if question.answer { self.sets.and(alike, holds) } else { self.sets.minus(alike, holds) }
        })
    }

    /// Whether a test passes in some state of a situation. It is run once for each way that it can go.
    pub fn any_state(&mut self, situation: usize, mut test: impl FnMut(&mut Moves, &Progress) -> bool) -> bool {
        let mut untried = Set::ALL;
        while let Some(state) = self.watched_example(situation, self.reached(situation), untried) {
            if test(&mut self.moves, &state) {
                return true;
            }
            let alike = self.answering_alike(&state);
            untried = self.sets.minus(untried, alike);
        }
        false
    }

    pub fn situation_count(&self) -> usize {
        self.situations.len()
    }

    pub fn state(&self, situation: usize, facts: Facts) -> Progress {
        Progress { facts, ..*self.situation(situation) }
    }

    pub fn situation(&self, number: usize) -> &Progress {
        self.situations.get_index(number).map_or(&self.start, |(key, _)| key)
    }

    pub fn reached(&self, situation: usize) -> Set {
        self.situations[situation].reached
    }

    pub fn edges(&self, from: usize) -> &[Edge] {
        &self.situations[from].edges
    }

    pub fn all_edges(&self) -> impl Iterator<Item = &Edge> {
        self.situations.values().flat_map(|situation| &situation.edges)
    }

    /// The facts for which a condition holds in a situation.
    pub fn holds_in(&mut self, situation: usize, condition: &Condition) -> Set {
        self.sets.any_of(condition.literals(&self.situation(situation).clone()))
    }

    pub fn state_count(&self) -> f64 {
        self.sets.count(self.situations.values().map(|situation| situation.reached))
    }

    pub fn contains(&self, state: &Progress) -> bool {
        let situation = self.situations.get(&Progress { facts: Facts::default(), ..*state });
        situation.is_some_and(|situation| self.sets.contains(situation.reached, &state.facts))
    }
}
