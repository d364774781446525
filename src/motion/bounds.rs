//! Keeping to a band of speed, and near someone. The game and the checker both judge by this.

use super::gait::{Pace, to_kmh};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// In km/h.
    pub slowest: f64,
    pub fastest: f64,
    pub pace: Option<Pace>,
    /// In metres from the companion.
    pub furthest: f64,
    /// The ticks that may be spent out of bounds, all told.
    pub grace: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    TooFar,
    WrongPace,
    TooSlow,
    TooFast,
}

/// How an attempt has gone so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lapses {
    /// His speed is not judged until he first moves.
    has_set_off: bool,
    pub ticks: u32,
    pub now: Option<Breach>,
}

impl Bounds {
    /// Wider all round, and at any pace.
    pub fn relaxed(self, times: f64) -> Self {
        let (slowest, fastest, furthest) = (self.slowest / times, self.fastest * times, self.furthest * times);
        Self { slowest, fastest, furthest, pace: None, grace: (f64::from(self.grace) * times) as u32 }
    }

    /// Judges one tick, by his pace, his speed in metres a second, and the metres to his companion.
    /// Returns whether the trial has been won or lost.
    pub fn judge(
        &self,
        lapses: &mut Lapses,
        pace: Option<Pace>,
        speed: f64,
        gap: f64,
        is_at_goal: bool,
    ) -> Option<bool> {
        lapses.has_set_off |= pace.is_some();
        lapses.now = match to_kmh(speed) {
            _ if gap > self.furthest => Some(Breach::TooFar),
            _ if is_at_goal => return Some(true),
            _ if !lapses.has_set_off => None,
            _ if self.pace.is_some_and(|wanted| pace != Some(wanted)) => Some(Breach::WrongPace),
            speed if speed < self.slowest => Some(Breach::TooSlow),
            speed => (speed > self.fastest).then_some(Breach::TooFast),
        };
        lapses.ticks += u32::from(lapses.now.is_some());
        (lapses.ticks > self.grace).then_some(false)
    }
}
