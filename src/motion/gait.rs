//! How one character moves. `assets/curves/movement.xml` explains each number.

use crate::curve::ResponseCurve;

const KMH_PER_METRE_A_SECOND: f64 = 3.6;

/// In km/h, from metres a second.
pub fn to_kmh(speed: f64) -> f64 {
    speed * KMH_PER_METRE_A_SECOND
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    Walk,
    Run,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gait {
    /// In km/h.
    pub max_speed: ResponseCurve,
    pub walking_share: ResponseCurve,
    pub running_drain: f64,
    pub walking_recovery: f64,
    pub standing_recovery: f64,
    /// In metres a second, each second.
    pub acceleration: f64,
    pub easing_off: f64,
    pub stopping_loss: f64,
    /// In km/h.
    pub arrival_speed: f64,
    /// In metres for two steps.
    pub walking_stride: f64,
    pub running_stride: f64,
    pub top_cadence: f64,
    pub shortest_turning_leg: f64,
}

impl Gait {
    /// The speed for this tick, in metres a second, under a `max` in km/h.
    pub fn next_speed(&self, speed: f64, max: f64, stamina: f64, pace: Pace, metres_left: f64, seconds: f64) -> f64 {
        let top = max / KMH_PER_METRE_A_SECOND;
        let wanted = if pace == Pace::Run { top } else { top * self.walking_share.get_result(stamina) };
        let eased = wanted.clamp(speed - self.easing_off * seconds, speed + self.acceleration * seconds);

        // Speed that is in proportion to the distance left falls by the same share each second, and ends on the spot.
        let braking_rate = -(1.0 - self.stopping_loss).max(f64::MIN_POSITIVE).ln();
        eased.min(top).min(braking_rate * metres_left + self.arrival_speed / KMH_PER_METRE_A_SECOND)
    }

    /// `pace` is none for someone who stands still.
    pub fn next_stamina(&self, stamina: f64, pace: Option<Pace>, seconds: f64) -> f64 {
        let per_second = match pace {
            Some(Pace::Run) => -self.running_drain,
            Some(Pace::Walk) => self.walking_recovery,
            None => self.standing_recovery,
        };
        (stamina + per_second * seconds).clamp(0.0, 1.0)
    }

    /// The cycles of two steps that it takes to cover so many metres.
    pub fn strides(&self, metres: f64, pace: Pace, seconds: f64) -> f64 {
        let stride = if pace == Pace::Run { self.running_stride } else { self.walking_stride };
        (metres / stride).min(self.top_cadence * seconds)
    }
}
