//! Reads gaits from the curve files: the plain entries, and those that each prefix puts in their place.

use std::sync::Arc;

use super::catalogue::{MAX_SPEED, Reader, ValidRange};
use crate::curve::ResponseCurve;
use crate::motion::{Gait, GaitEntry};

/// In the order of [`GaitEntry`].
pub(super) const GAIT_ENTRIES: [(&str, ValidRange); GaitEntry::COUNT] = [
    (MAX_SPEED, ValidRange::POSITIVE),
    ("Walking share of max speed per stamina", ValidRange::POSITIVE_SHARE),
    ("Stamina lost per second running", ValidRange::ZERO_OR_MORE),
    ("Stamina regained per second walking", ValidRange::ZERO_OR_MORE),
    ("Stamina regained per second standing", ValidRange::POSITIVE),
    ("Acceleration", ValidRange::POSITIVE),
    ("Easing off from a run to a walk", ValidRange::POSITIVE),
    ("Speed lost per second when stopping", ValidRange::POSITIVE_SHARE),
    ("Speed of the last step", ValidRange::POSITIVE),
    ("Walking stride length", ValidRange::POSITIVE),
    ("Running stride length", ValidRange::POSITIVE),
    ("Most strides per second", ValidRange::POSITIVE),
    ("Shortest stretch worth turning for", ValidRange::ZERO_OR_MORE),
    ("Speed share per slope", ValidRange::POSITIVE),
    ("Stamina drain share per slope", ValidRange::ZERO_OR_MORE),
    ("Seconds paused at each stop of a stroll", ValidRange::ZERO_OR_MORE),
    ("Distance a follower keeps", ValidRange::POSITIVE),
];

/// The entries that one prefix gives.
#[derive(Clone, Debug)]
pub(super) struct GaitChanges([Option<Arc<ResponseCurve>>; GaitEntry::COUNT]);

impl GaitChanges {
    pub fn read(reader: &mut Reader, prefix: &str) -> Self {
        Self(GAIT_ENTRIES.map(|(name, allowed)| {
            let name = format!("{prefix}: {name}");
            reader.catalogue.find(&name).map(|_| Arc::new(reader.curve_or_parameter(&name, allowed)))
        }))
    }

    pub fn apply_to(&self, gait: &mut Gait) {
        for (curve, change) in gait.0.iter_mut().zip(&self.0) {
            change.iter().for_each(|change| curve.clone_from(change));
        }
    }
}

pub(super) fn read_plain_gait(reader: &mut Reader) -> Gait {
    Gait(std::array::from_fn(|entry| {
        let (name, allowed) = GAIT_ENTRIES[entry];
        let is_added = entry >= GaitEntry::SlopeSpeed as usize;
        Arc::new(if is_added {
            reader.entry_or_built_in(name, allowed)
        } else {
            reader.curve_or_parameter(name, allowed)
        })
    }))
}
