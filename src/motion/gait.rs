//! How one character moves. `assets/curves/movement.xml` explains each entry.

use std::ops::Index;
use std::sync::Arc;

use crate::curve::ResponseCurve;

const KMH_PER_METRE_A_SECOND: f64 = 3.6;

/// In km/h, from metres a second.
pub fn to_kmh(speed: f64) -> f64 {
    speed * KMH_PER_METRE_A_SECOND
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub enum Pace {
    #[default]
    Walk,
    Run,
}

/// The curves of a gait. Each is over stamina, but for the two that are over a slope's rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaitEntry {
    /// In km/h.
    MaxSpeed,
    WalkingShare,
    RunningDrain,
    WalkingRecovery,
    StandingRecovery,
    /// In metres a second, each second.
    Acceleration,
    EasingOff,
    StoppingLoss,
    /// In km/h.
    ArrivalSpeed,
    /// In metres for two steps.
    WalkingStride,
    RunningStride,
    TopCadence,
    ShortestTurningLeg,
    SlopeSpeed,
    SlopeDrain,
    /// In seconds, at each stop of a stroll.
    Pause,
    /// In metres.
    FollowingDistance,
}

impl GaitEntry {
    pub const COUNT: usize = Self::FollowingDistance as usize + 1;
}

/// In the order of [`GaitEntry`]. A parameter is a curve with one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Gait(pub [Arc<ResponseCurve>; GaitEntry::COUNT]);

/// What a gait's curves are read at.
#[derive(Clone, Copy, Debug)]
pub struct Exertion {
    pub stamina: f64,
    /// Along the way that they are going, and negative downhill. None off any slope.
    pub rise: Option<f64>,
    /// Someone else's stamina, where that sets their top speed.
    pub fed: Option<f64>,
}

impl Exertion {
    pub fn level(stamina: f64) -> Self {
        Self { stamina, rise: None, fed: None }
    }
}

impl Index<GaitEntry> for Gait {
    type Output = ResponseCurve;

    fn index(&self, entry: GaitEntry) -> &ResponseCurve {
        &self.0[entry as usize]
    }
}

impl Gait {
    pub fn at(&self, entry: GaitEntry, stamina: f64) -> f64 {
        self[entry].get_result(stamina)
    }

    /// In km/h.
    pub fn max_speed(&self, Exertion { stamina, rise, fed }: Exertion) -> f64 {
        self.at(GaitEntry::MaxSpeed, fed.unwrap_or(stamina))
            * rise.map_or(1.0, |rise| self[GaitEntry::SlopeSpeed].get_result(rise))
    }

    /// The speed for this tick, in metres a second, under a `max` in km/h.
    pub fn next_speed(&self, speed: f64, max: f64, stamina: f64, pace: Pace, metres_left: f64, seconds: f64) -> f64 {
        use GaitEntry::*;
        let (top, now) = (max / KMH_PER_METRE_A_SECOND, |entry| self.at(entry, stamina));
        let wanted = if pace == Pace::Run { top } else { top * now(WalkingShare) };
        let eased = wanted.clamp(speed - now(EasingOff) * seconds, speed + now(Acceleration) * seconds);

        // Speed that is in proportion to the distance left falls by the same share each second, and ends on the spot.
        let braking_rate = -(1.0 - now(StoppingLoss)).max(f64::MIN_POSITIVE).ln();
        eased.min(top).min(braking_rate * metres_left + now(ArrivalSpeed) / KMH_PER_METRE_A_SECOND)
    }

    /// `pace` is none for someone who stands still. What a slope adds to a runner's drain, it takes from a walker too.
    pub fn next_stamina(&self, Exertion { stamina, rise, .. }: Exertion, pace: Option<Pace>, seconds: f64) -> f64 {
        use GaitEntry::*;
        let (share, now) =
            (rise.map_or(1.0, |rise| self[SlopeDrain].get_result(rise)), |entry| self.at(entry, stamina));
        let per_second = match pace {
            Some(Pace::Run) => -now(RunningDrain) * share,
            Some(Pace::Walk) => now(WalkingRecovery) - now(RunningDrain) * (share - 1.0).max(0.0),
            None => now(StandingRecovery),
        };
        (stamina + per_second * seconds).clamp(0.0, 1.0)
    }

    /// The cycles of two steps that it takes to cover so many metres.
    pub fn strides(&self, metres: f64, stamina: f64, pace: Pace, seconds: f64) -> f64 {
        let stride = if pace == Pace::Run { GaitEntry::RunningStride } else { GaitEntry::WalkingStride };
        (metres / self.at(stride, stamina)).min(self.at(GaitEntry::TopCadence, stamina) * seconds)
    }

    /// Standing for this long makes anyone fresh.
    pub fn seconds_to_recover(&self) -> f64 {
        self[GaitEntry::StandingRecovery].output_range().start().recip()
    }
}
