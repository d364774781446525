//! Sets of values of the facts, as reduced ordered binary decision diagrams.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::story::{FactId, Facts, Literal};

/// About 500 MB. The first story takes a few thousandths of this.
pub const MAX_NODES: usize = 20_000_000;
const MAX_MEMO_SLOTS: usize = 1 << 20;

/// Equal sets are equal values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(1);
}

/// The members in which one fact is false, and those in which it is true.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    level: u32,
    branches: [Set; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Operation {
    #[default]
    And,
    Or,
    Minus,
    Meets,
    Image,
    Staying,
}

type Call = (Operation, [Set; 4]);

pub struct Sets {
    /// The fact that each level asks about, and the level of each fact.
    order: Vec<FactId>,
    levels: FxHashMap<FactId, u32>,
    nodes: Vec<Node>,
    /// Finds a node's number, so that none is there twice.
    numbers: HashTable<Set>,
    /// Recent results. One that is written over is worked out again.
    memo: Vec<(Call, Set)>,
    max_nodes: usize,
}

impl Sets {
    pub fn new(order: Vec<FactId>, max_nodes: usize) -> Self {
        let ends = [Set::EMPTY, Set::ALL].map(|end| Node { level: order.len() as u32, branches: [end; 2] });
        let levels = order.iter().copied().zip(0..).collect();
        let memo = vec![Default::default(); 1 << 10];
        Self { order, levels, nodes: ends.into(), numbers: HashTable::new(), memo, max_nodes }
    }

    /// Once it is, no result can be trusted.
    pub fn is_full(&self) -> bool {
        self.nodes.len() > self.max_nodes
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Where all the literals of any one alternative hold.
    pub fn any_of(&mut self, alternatives: impl IntoIterator<Item: IntoIterator<Item = Literal>>) -> Set {
        alternatives.into_iter().fold(Set::EMPTY, |earlier, literals| {
            let all = self.all_of(literals);
            self.or(earlier, all)
        })
    }

    pub fn all_of(&mut self, literals: impl IntoIterator<Item = Literal>) -> Set {
        let mut literals: Vec<_> = literals.into_iter().map(|it| (self.levels[&it.fact], it.value)).collect();
        literals.sort_unstable();
        literals.into_iter().rfold(Set::ALL, |below, (level, value)| {
            let one = self.only(level, value, Set::ALL);
            self.and(one, below)
        })
    }

    pub fn just(&mut self, facts: &Facts) -> Set {
        self.all_of(Vec::from_iter(self.order.iter().map(|&fact| Literal { fact, value: facts.get(fact) })))
    }

    pub fn and(&mut self, a: Set, b: Set) -> Set {
        match (a.min(b), a.max(b)) {
            (Set::EMPTY, _) => Set::EMPTY,
            (Set::ALL, other) => other,
            (a, b) if a == b => a,
            (a, b) => self.by_branch(Operation::And, a, b, Self::and),
        }
    }

    pub fn or(&mut self, a: Set, b: Set) -> Set {
        match (a.min(b), a.max(b)) {
            (Set::EMPTY, other) => other,
            (Set::ALL, _) => Set::ALL,
            (a, b) if a == b => a,
            (a, b) => self.by_branch(Operation::Or, a, b, Self::or),
        }
    }

    pub fn minus(&mut self, a: Set, b: Set) -> Set {
        match (a, b) {
            (_, Set::EMPTY) => a,
            _ if a == b || a == Set::EMPTY || b == Set::ALL => Set::EMPTY,
            _ => self.by_branch(Operation::Minus, a, b, Self::minus),
        }
    }

    /// Whether the two have a member in common. It builds nothing.
    pub fn meets(&mut self, a: Set, b: Set) -> bool {
        if a.min(b) <= Set::ALL || a == b {
            return a.min(b) != Set::EMPTY;
        }
        let common = self.remembered((Operation::Meets, [a, b, a, b]), |sets| {
            let (_, [low, high]) = sets.split([a, b]);
            if sets.meets(low[0], low[1]) || sets.meets(high[0], high[1]) { Set::ALL } else { Set::EMPTY }
        });
        common == Set::ALL
    }

    /// `known`, with what the members of `set` that pass the guard become. `writes` must come from [`Self::all_of`].
    pub fn with_image(&mut self, known: Set, set: Set, guard: Set, writes: Set) -> Set {
        if known == Set::ALL || set.min(guard) == Set::EMPTY || (set == known && writes == Set::ALL) {
            return known;
        } else if guard == Set::ALL && writes == Set::ALL {
            return self.or(known, set);
        }
        self.remembered((Operation::Image, [known, set, guard, writes]), |sets| {
            let (level, sides) = sets.split([known, set, guard, writes]);
            let ((written, rest), mut branches) = (sets.write_at(level, writes), sides.map(|[known, ..]| known));
            for (was, [_, set, guard, _]) in sides.into_iter().enumerate() {
                let is = written.map_or(was, usize::from);
                branches[is] = sets.with_image(branches[is], set, guard, rest);
            }
            sets.node(level, branches)
        })
    }

    /// The members of `set`, but for those that pass the guard and become something outside `bounds`.
    pub fn staying_in(&mut self, bounds: Set, set: Set, guard: Set, writes: Set) -> Set {
        if bounds == Set::ALL || set.min(guard) == Set::EMPTY || (set == bounds && writes == Set::ALL) {
            return set;
        } else if bounds == Set::EMPTY {
            return self.minus(set, guard);
        } else if guard == Set::ALL && writes == Set::ALL {
            return self.and(bounds, set);
        }
        self.remembered((Operation::Staying, [bounds, set, guard, writes]), |sets| {
            let (level, sides) = sets.split([bounds, set, guard, writes]);
            let (written, rest) = sets.write_at(level, writes);
            let branches = [0, 1].map(|was| {
                let ([_, set, guard, _], [bounds, ..]) = (sides[was], sides[written.map_or(was, usize::from)]);
                sets.staying_in(bounds, set, guard, rest)
            });
            sets.node(level, branches)
        })
    }

    /// A member of both, with as little true as comes easily.
    pub fn example(&mut self, mut a: Set, mut b: Set) -> Option<Facts> {
        let mut facts = self.meets(a, b).then(Facts::default)?;
        while a.max(b) > Set::ALL {
            let (level, [low, high]) = self.split([a, b]);
            let value = !self.meets(low[0], low[1]);
            facts.set(self.order[level as usize], value);
            [a, b] = if value { high } else { low };
        }
        Some(facts)
    }

    pub fn contains(&self, mut set: Set, facts: &Facts) -> bool {
        while set > Set::ALL {
            let Node { level, branches } = self.nodes[set.0 as usize];
            set = branches[usize::from(facts.get(self.order[level as usize]))];
        }
        set == Set::ALL
    }

    /// How many members the sets have between them.
    pub fn count(&self, sets: impl Iterator<Item = Set>) -> f64 {
        let mut known = FxHashMap::from_iter([(Set::EMPTY, 0.0), (Set::ALL, 1.0)]);
        sets.map(|set| self.count_from(0, set, &mut known)).sum()
    }

    fn count_from(&self, from: u32, set: Set, known: &mut FxHashMap<Set, f64>) -> f64 {
        let Node { level, branches } = self.nodes[set.0 as usize];
        let below = known.get(&set).copied().unwrap_or_else(|| {
            let sum = branches.into_iter().map(|branch| self.count_from(level + 1, branch, known)).sum();
            *known.entry(set).or_insert(sum)
        });
        if below == 0.0 { 0.0 } else { below * f64::from(level - from).exp2() }
    }

    fn by_branch(&mut self, operation: Operation, a: Set, b: Set, recurse: fn(&mut Self, Set, Set) -> Set) -> Set {
        self.remembered((operation, [a, b, a, b]), |sets| {
            let (level, sides) = sets.split([a, b]);
            let branches = sides.map(|[a, b]| recurse(sets, a, b));
            sets.node(level, branches)
        })
    }

    /// The first level that any of the sets asks about, and what is left of each when its fact is false, and true.
    fn split<const N: usize>(&self, sets: [Set; N]) -> (u32, [[Set; N]; 2]) {
        let nodes = sets.map(|set| self.nodes[set.0 as usize]);
        let level = nodes.iter().fold(u32::MAX, |level, node| level.min(node.level));
        let side = |side: usize| {
            std::array::from_fn(|at| if nodes[at].level == level { nodes[at].branches[side] } else { sets[at] })
        };
        (level, [side(0), side(1)])
    }

    /// The value that is written at this level, if any, and the writes below it.
    fn write_at(&self, level: u32, writes: Set) -> (Option<bool>, Set) {
        match self.nodes[writes.0 as usize] {
            Node { level: own, branches: [low, high] } if own == level => (Some(low == Set::EMPTY), low.max(high)),
            _ => (None, writes),
        }
    }

    fn only(&mut self, level: u32, value: bool, below: Set) -> Set {
        self.node(level, if value { [Set::EMPTY, below] } else { [below, Set::EMPTY] })
    }

    fn node(&mut self, level: u32, branches: [Set; 2]) -> Set {
        if branches[0] == branches[1] {
            return branches[0];
        }
        if self.nodes.len() > self.memo.len() && self.memo.len() < MAX_MEMO_SLOTS {
            // A slot's number gains one bit, so each result is found in one of its two copies.
            self.memo.extend_from_within(..);
        }
        let (node, nodes) = (Node { level, branches }, &mut self.nodes);
        let hash = |set: &Set| FxBuildHasher.hash_one(nodes[set.0 as usize]);
        let entry = self.numbers.entry(FxBuildHasher.hash_one(node), |set| nodes[set.0 as usize] == node, hash);
        let set = *entry.or_insert(Set(nodes.len() as u32)).get();
        nodes.extend((set.0 as usize == nodes.len()).then_some(node));
        set
    }

    fn remembered(&mut self, call: Call, work_out: impl FnOnce(&mut Self) -> Set) -> Set {
        let hash = FxBuildHasher.hash_one(call) as usize;
        match self.memo[hash & (self.memo.len() - 1)] {
            (known, result) if known == call => result,
            _ if self.is_full() => Set::EMPTY,
            _ => {
                let result = work_out(self);
                let slot = hash & (self.memo.len() - 1);
                self.memo[slot] = (call, result);
                result
            }
        }
    }
}
