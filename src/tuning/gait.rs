//! Reads a character's gait from the curve files.

use super::catalogue::{MAX_SPEED, Reader, ValidRange};
use crate::motion::Gait;

impl Gait {
    /// Whatever is not given under the prefix is as the hero's.
    pub(super) fn read(reader: &mut Reader, prefix: Option<&str>) -> Self {
        let catalogue = reader.catalogue;
        let own = |name: &str| {
            let prefixed = prefix.map(|prefix| format!("{prefix}: {name}"));
            prefixed.filter(|prefixed| catalogue.find(prefixed).is_some()).unwrap_or_else(|| name.to_owned())
        };
        let max_speed = reader.curve(&own(MAX_SPEED), ValidRange::POSITIVE);
        let walking_share = reader.curve(&own("Walking share of max speed per stamina"), ValidRange::POSITIVE_SHARE);
        let mut number = |name, allowed| reader.parameter(&own(name), allowed);
        Self {
            max_speed,
            walking_share,
            running_drain: number("Stamina lost per second running", ValidRange::ZERO_OR_MORE),
            walking_recovery: number("Stamina regained per second walking", ValidRange::ZERO_OR_MORE),
            standing_recovery: number("Stamina regained per second standing", ValidRange::POSITIVE),
            acceleration: number("Acceleration", ValidRange::POSITIVE),
            easing_off: number("Easing off from a run to a walk", ValidRange::POSITIVE),
            stopping_loss: number("Speed lost per second when stopping", ValidRange::POSITIVE_SHARE),
            arrival_speed: number("Speed of the last step", ValidRange::POSITIVE),
            walking_stride: number("Walking stride length", ValidRange::POSITIVE),
            running_stride: number("Running stride length", ValidRange::POSITIVE),
            top_cadence: number("Most strides per second", ValidRange::POSITIVE),
            shortest_turning_leg: number("Shortest stretch worth turning for", ValidRange::ZERO_OR_MORE),
        }
    }
}
