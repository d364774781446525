//! The numbers that are not anyone's gait. `assets/curves/staging.xml` and `trials.xml` explain each.

use super::catalogue::{Reader, ValidRange};
use crate::curve::ResponseCurve;

/// Times are in seconds, and distances in pixels.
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
    pub notice_time: ResponseCurve,
    pub double_click_distance: f64,
    pub talking_share: f64,
    pub card_fade_share: f64,
    pub race_camera_margin: f64,
    pub near_distance: f64,
    pub credits_speed: f64,
    pub words_per_breath: ResponseCurve,
    pub puff_card_lag: f64,
    pub panel_slide_time: f64,
    /// In metres.
    pub steering_reach: f64,
    pub stick_dead_zone: f64,
    pub autosave_interval: f64,
}

impl Staging {
    pub(super) fn read(reader: &mut Reader) -> Self {
        Self {
            line_time: reader.curve_or_built_in("Seconds a line shows per length", ValidRange::POSITIVE),
            breath_loudness: reader.curve_or_built_in("Breath loudness per stamina", ValidRange::SHARE),
            slow_text_factor: reader.parameter_or_built_in("Times as long with slow text", ValidRange::POSITIVE),
            fast_text_factor: reader.parameter_or_built_in("Times as long with fast text", ValidRange::POSITIVE),
            fade_time: reader.parameter_or_built_in("Seconds to fade out or in", ValidRange::ZERO_OR_MORE),
            card_time: reader.parameter_or_built_in("Seconds a title card shows", ValidRange::POSITIVE),
            double_click_time: reader.parameter_or_built_in("Longest gap in a double click", ValidRange::POSITIVE),
            reply_guard_time: reader
                .parameter_or_built_in("Seconds before replies take a click", ValidRange::ZERO_OR_MORE),
            music_crossfade_time: reader.parameter_or_built_in("Seconds to crossfade music", ValidRange::POSITIVE),
            camera_lag: reader.parameter_or_built_in("Seconds the camera lags behind", ValidRange::POSITIVE),
            tired_below: reader.parameter_or_built_in("Stamina below which he trudges", ValidRange::SHARE),
            winded_below: reader.parameter_or_built_in("Stamina below which he bends double", ValidRange::SHARE),
            notice_time: reader.curve_or_built_in("Seconds a notice shows per length", ValidRange::POSITIVE),
            double_click_distance: reader
                .parameter_or_built_in("Furthest the pointer strays in a double click", ValidRange::ZERO_OR_MORE),
            talking_share: reader.parameter_or_built_in("Share of a line spent talking", ValidRange::SHARE),
            card_fade_share: reader
                .parameter_or_built_in("Share of a title card spent fading", ValidRange::POSITIVE_SHARE),
            race_camera_margin: reader.parameter_or_built_in(
                "Nearest he comes to the edge of the screen in a race",
                ValidRange::ZERO_OR_MORE,
            ),
            near_distance: reader
                .parameter_or_built_in("Distance that counts as near a spot", ValidRange::ZERO_OR_MORE),
            credits_speed: reader.parameter_or_built_in("Speed of the credits", ValidRange::POSITIVE),
            words_per_breath: reader.curve_or_built_in("Words per breath", ValidRange::ZERO_OR_MORE),
            puff_card_lag: reader
                .parameter_or_built_in("Seconds the dot on a Puff Card lags behind", ValidRange::POSITIVE),
            panel_slide_time: reader
                .parameter_or_built_in("Seconds the panel takes to slide away", ValidRange::POSITIVE),
            steering_reach: reader.parameter_or_built_in("Distance that steering looks ahead", ValidRange::POSITIVE),
            stick_dead_zone: reader
                .parameter_or_built_in("Share of a stick's travel that is ignored", ValidRange::SHARE),
            autosave_interval: reader.parameter_or_built_in("Most seconds between autosaves", ValidRange::POSITIVE),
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
    pub stamina_after_loss: f64,
    pub longest_race: f64,
    pub grace: f64,
    pub relaxed_recovery: f64,
}

impl TrialRules {
    pub(super) fn read(reader: &mut Reader) -> Self {
        Self {
            goal_radius: reader.parameter_or_built_in("Distance that counts as reaching a goal", ValidRange::POSITIVE),
            seconds_to_spare: reader.parameter_or_built_in("Seconds a person needs to spare", ValidRange::ZERO_OR_MORE),
            relaxed_factor: reader
                .parameter_or_built_in("Times more generous with relaxed timing", ValidRange::POSITIVE),
            stamina_after_loss: reader.parameter_or_built_in("Stamina after a lost race", ValidRange::SHARE),
            longest_race: reader
                .parameter_or_built_in("Seconds after which any race is lost", ValidRange::UP_TO_HALF_AN_HOUR),
            grace: reader.parameter_or_built_in("Seconds he may be out of bounds", ValidRange::ZERO_OR_MORE),
            relaxed_recovery: reader
                .parameter_or_built_in("Times slower he recovers with relaxed timing", ValidRange::POSITIVE),
        }
    }
}
