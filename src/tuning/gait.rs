//! How one character moves. `assets/curves/movement.xml` explains each number.

use super::catalogue::{Allowed, Reader};
use crate::curve::ResponseCurve;

pub const MAX_SPEED: &str = "Max speed per stamina";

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
    /// Whatever is not given under the prefix is as the hero's.
    pub(super) fn read(reader: &mut Reader, prefix: Option<&str>) -> Self {
        let catalogue = reader.catalogue;
        let own = |name: &str| {
            let prefixed = prefix.map(|prefix| format!("{prefix}: {name}"));
            prefixed.filter(|prefixed| catalogue.find(prefixed).is_some()).unwrap_or_else(|| name.to_owned())
        };
        let max_speed = reader.curve(&own(MAX_SPEED), Allowed::POSITIVE);
        let walking_share = reader.curve(&own("Walking share of max speed per stamina"), Allowed::POSITIVE_SHARE);
        let mut number = |name, allowed| reader.parameter(&own(name), allowed);
        Self {
            max_speed,
            walking_share,
            running_drain: number("Stamina lost per second running", Allowed::ZERO_OR_MORE),
            walking_recovery: number("Stamina regained per second walking", Allowed::ZERO_OR_MORE),
            standing_recovery: number("Stamina regained per second standing", Allowed::POSITIVE),
            acceleration: number("Acceleration", Allowed::POSITIVE),
            easing_off: number("Easing off from a run to a walk", Allowed::POSITIVE),
            stopping_loss: number("Speed lost per second when stopping", Allowed::POSITIVE_SHARE),
            arrival_speed: number("Speed of the last step", Allowed::POSITIVE),
            walking_stride: number("Walking stride length", Allowed::POSITIVE),
            running_stride: number("Running stride length", Allowed::POSITIVE),
            top_cadence: number("Most strides per second", Allowed::POSITIVE),
            shortest_turning_leg: number("Shortest stretch worth turning for", Allowed::ZERO_OR_MORE),
        }
    }
}
