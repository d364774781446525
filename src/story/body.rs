//! The hero's stamina and timed gait, as a step of the story reads and changes them.

use std::hash::{Hash, Hasher};

use super::{ParameterId, TimedGaitId};

/// A stamina that can be part of a state.
#[derive(Clone, Copy, Debug)]
pub struct Breath(pub f64);

impl Breath {
    pub const FRESH: Self = Self(1.0);
    /// The story reads stamina to a thousandth, so that the checker can try every level.
    pub const TOP_LEVEL: u16 = 1000;

    pub fn at_level(level: u16) -> Self {
        Self(f64::from(level) / f64::from(Self::TOP_LEVEL))
    }

    pub fn level(self) -> u16 {
        (self.0 * f64::from(Self::TOP_LEVEL)).round() as u16
    }
}

impl Default for Breath {
    fn default() -> Self {
        Self::FRESH
    }
}

impl PartialEq for Breath {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Breath {}

impl Hash for Breath {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.to_bits().hash(hasher);
    }
}

/// Whoever takes a step fills this in. The step keeps his breath only where it is held: see `Story::keeps_breath`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Body {
    pub breath: Breath,
    /// What an effect of the last step has set his stamina to. The story knows no numbers, so it gives the name.
    pub new_breath: Option<ParameterId>,
    pub timed_gait: Option<TimedGaitAge>,
}

impl Body {
    pub fn at(stamina: f64) -> Self {
        Self { breath: Breath(stamina), ..Self::default() }
    }
}

/// A timed gait that may still be running, and how much of it has gone by the checker's reckoning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimedGaitAge {
    pub id: TimedGaitId,
    /// Exact while `actions` is 0, and after that at most.
    pub ticks: u32,
    pub actions: u8,
}
