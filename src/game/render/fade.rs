//! Fades the scene at a cut, by dimming all that is in it. A curtain over it would add half to each frame without a GPU.

use crate::game::prelude::*;
use crate::game::story::{ActiveCue, CutscenePlayer};

/// A fade that would last fewer frames than this is only a delay, and each dark frame after it would be another.
const FEWEST_FRAMES: f64 = 4.0;

#[derive(Resource, Debug)]
pub struct Fade {
    brightness: f32,
    is_under_way: bool,
    /// The window is too slow to show this fade, and cuts instead.
    is_skipped: bool,
}

impl Fade {
    pub fn dim(&self, colour: impl Into<LinearRgba>) -> LinearRgba {
        let colour = colour.into();
        (colour * self.brightness).with_alpha(colour.alpha)
    }

    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    pub fn is_skipped(&self) -> bool {
        self.is_under_way && self.is_skipped
    }

    pub fn is_dark(&self) -> bool {
        self.brightness == 0.0
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Fade { brightness: 1.0, is_under_way: false, is_skipped: false });
}

pub fn follow_cutscene(
    (cutscene, tuning, time): (Res<CutscenePlayer>, Res<LoadedTuning>, Res<Time<Real>>),
    awaited: Query<(), (With<Room>, With<Rasterising>)>,
    mut fade: ResMut<Fade>,
) {
    // It is settled beforehand, as the frames of a skipped fade are not drawn, and so are quick.
    if !fade.is_under_way {
        fade.is_skipped = time.delta_secs_f64() * FEWEST_FRAMES > tuning.staging.fade_time;
    }
    let share = cutscene.share_done() as f32;
    (fade.is_under_way, fade.brightness) = match cutscene.active() {
        _ if !awaited.is_empty() => (true, 0.0),
        Some(ActiveCue::FadeOut | ActiveCue::FadeIn) if fade.is_skipped => (true, 1.0),
        Some(ActiveCue::FadeOut) => (true, 1.0 - share),
        Some(ActiveCue::FadeIn) => (true, share),
        _ => (false, 1.0),
    };
}
