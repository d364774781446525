//! The flags and items of a state. They can be watched, which tells the checker what a step depends on.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use smallvec::SmallVec;

use super::{FlagId, ItemId};

/// That a flag is set, or that an item is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactId(u32);

impl FactId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<FlagId> for FactId {
    fn from(flag: FlagId) -> Self {
        Self(2 * flag.index() as u32)
    }
}

impl From<ItemId> for FactId {
    fn from(item: ItemId) -> Self {
        Self(2 * item.index() as u32 + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    pub fact: FactId,
    pub value: bool,
}

/// Whether all the literals of any one alternative held when the watch began.
#[derive(Debug)]
pub struct Question {
    pub alternatives: Vec<Vec<Literal>>,
    pub answer: bool,
}

/// Every read goes through [`Facts::satisfy_any`], so a watch misses none.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// One bit each, without trailing zeros, so that equal facts are equal words.
    words: SmallVec<[u64; 4]>,
    watch: Option<Box<Watch>>,
}

#[derive(Clone, Debug, Default)]
struct Watch {
    writes: Vec<Literal>,
    /// Shared with every copy, since what a step asks of a copy can decide its outcome too.
    questions: Arc<Mutex<Vec<Question>>>,
}

impl Facts {
    pub fn get(&self, fact: FactId) -> bool {
        self.satisfy_any([[Literal { fact, value: true }]])
    }

    pub fn set(&mut self, fact: FactId, value: bool) {
        if let Some(watch) = &mut self.watch {
            watch.writes.retain(|earlier| earlier.fact != fact);
            watch.writes.push(Literal { fact, value });
        }
        if !self.satisfy(Literal { fact, value }) {
            self.words.resize(self.words.len().max(fact.index() / 64 + 1), 0);
            self.words[fact.index() / 64] ^= 1 << (fact.index() % 64);
            self.words.truncate(self.words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        }
    }

    /// Whether all the literals of any one alternative hold.
    pub fn satisfy_any(&self, alternatives: impl IntoIterator<Item: IntoIterator<Item = Literal>>) -> bool {
        let Some(watch) = &self.watch else {
            return alternatives.into_iter().any(|literals| literals.into_iter().all(|it| self.satisfy(it)));
        };
        // What has been written since the watch began is the same whatever the facts were.
        let still_open = |literals: Vec<Literal>| {
            let is_written = |it: &Literal| watch.writes.iter().any(|write| write.fact == it.fact);
            let (written, open): (Vec<_>, Vec<_>) = literals.into_iter().partition(is_written);
            written.into_iter().all(|it| self.satisfy(it)).then_some(open)
        };
        let alternatives: Vec<_> = alternatives.into_iter().filter_map(|it| still_open(Vec::from_iter(it))).collect();
        let answer = alternatives.iter().any(|literals| literals.iter().all(|&it| self.satisfy(it)));
        if let Ok(mut questions) = watch.questions.lock() {
            questions.push(Question { alternatives, answer });
        }
        answer
    }

    fn satisfy(&self, Literal { fact, value }: Literal) -> bool {
        self.words.get(fact.index() / 64).is_some_and(|word| word >> (fact.index() % 64) & 1 == 1) == value
    }

    pub fn watched(self) -> Self {
        Self { watch: Some(Box::default()), ..self }
    }

    pub fn unwatched(self) -> Self {
        Self { watch: None, ..self }
    }

    /// What has been asked of these facts and their copies since the watch began.
    pub fn take_questions(&self) -> Vec<Question> {
        let questions = self.watch.as_ref().and_then(|watch| watch.questions.lock().ok());
        questions.map(|mut all| std::mem::take(&mut *all)).unwrap_or_default()
    }

    /// The last value given to each fact since the watch began.
    pub fn writes(&self) -> &[Literal] {
        self.watch.as_ref().map_or(&[], |watch| &watch.writes)
    }
}

impl PartialEq for Facts {
    fn eq(&self, other: &Self) -> bool {
        let has_writes_of = |own: &Self, other: &Self| own.satisfy_any([other.writes().iter().copied()]);
        has_writes_of(self, other) && has_writes_of(other, self) && self.words == other.words
    }
}

impl Eq for Facts {}

impl Hash for Facts {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words.hash(hasher);
    }
}
