//! A small set of numbers.

use smallvec::SmallVec;

/// Without trailing zeros, so that equal sets are equal values.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits(SmallVec<[u64; 2]>);

impl Clone for Bits {
    /// A plain copy, where deriving would clone word by word. The search does this for every move.
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Bits {
    pub fn get(&self, bit: usize) -> bool {
        self.0.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    pub fn set(&mut self, bit: usize, value: bool) {
        if self.get(bit) != value {
            self.0.resize(self.0.len().max(bit / 64 + 1), 0);
            self.0[bit / 64] ^= 1 << (bit % 64);
            self.0.truncate(self.0.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        }
    }
}
