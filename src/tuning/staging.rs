//! The numbers that are not anyone's gait. `assets/curves/staging.xml` and `trials.xml` explain each.

use super::catalogue::{Allowed, Reader};
use crate::curve::ResponseCurve;

/// Times are in seconds.
#[derive(Clone, Debug)]
pub struct Staging {
    pub line_time: ResponseCurve,
    pub breath_loudness: ResponseCurve,
    pub slow_text_factor: f64,
    pub fast_text_factor: f64,
    pub fade_time: f64,
    pub card_time: f64,
    pub double_click_time: f64,
    pub reply_guard_time: f64,
    pub music_crossfade_time: f64,
    pub camera_lag: f64,
    pub tired_below: f64,
    pub winded_below: f64,
}

impl Staging {
    pub(super) fn read(reader: &mut Reader) -> Self {
        Self {
            line_time: reader.curve("Seconds a line shows per length", Allowed::POSITIVE),
            breath_loudness: reader.curve("Breath loudness per stamina", Allowed::SHARE),
            slow_text_factor: reader.parameter("Times as long with slow text", Allowed::POSITIVE),
            fast_text_factor: reader.parameter("Times as long with fast text", Allowed::POSITIVE),
            fade_time: reader.parameter("Seconds to fade out or in", Allowed::ZERO_OR_MORE),
            card_time: reader.parameter("Seconds a title card shows", Allowed::POSITIVE),
            double_click_time: reader.parameter("Longest gap in a double click", Allowed::POSITIVE),
            reply_guard_time: reader.parameter("Seconds before replies take a click", Allowed::ZERO_OR_MORE),
            music_crossfade_time: reader.parameter("Seconds to crossfade music", Allowed::POSITIVE),
            camera_lag: reader.parameter("Seconds the camera lags behind", Allowed::POSITIVE),
            tired_below: reader.parameter("Stamina below which he trudges", Allowed::SHARE),
            winded_below: reader.parameter("Stamina below which he bends double", Allowed::SHARE),
        }
    }
}

/// What holds for every trial.
#[derive(Clone, Copy, Debug)]
pub struct TrialRules {
    /// In metres.
    pub goal_radius: f64,
    pub seconds_to_spare: f64,
    pub relaxed_factor: f64,
}

impl TrialRules {
    pub(super) fn read(reader: &mut Reader) -> Self {
        Self {
            goal_radius: reader.parameter("Distance that counts as reaching a goal", Allowed::POSITIVE),
            seconds_to_spare: reader.parameter("Seconds a person needs to spare", Allowed::ZERO_OR_MORE),
            relaxed_factor: reader.parameter("Times more generous with relaxed timing", Allowed::POSITIVE),
        }
    }
}
