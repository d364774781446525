//! Lets the window idle while nobody can be watching anything move.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::PrimaryWindow,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use super::LONGEST_FRAME;
use crate::game::{
    audio::Loop,
    files::{FileChanged, Waker},
    play::{Body, Control, Status},
    replay::Replay,
    schedule::{Menu, Screen, has_loaded},
};

/// With a sheet or the title up, only a notice has to go by itself.
const STILL_FRAME: Duration = Duration::from_secs(1);
/// Long enough after a click or a saved file for all that follows from it to be loaded and drawn.
const LINGERING: Duration = Duration::from_millis(400);

pub fn plugin(app: &mut App) {
    let proxy = std::sync::Mutex::new((**app.world().resource::<EventLoopProxyWrapper>()).clone());
    app.world().resource::<Waker>().set(move || _ = proxy.lock().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp)));
    app.insert_resource(WinitSettings::continuous())
        .add_systems(Last, pace.run_if(has_loaded.and_then(not(resource_exists::<Replay>))));
}

/// A designer's game window is never the focused one, so it keeps its full rate for as long as anyone moves in it.
fn pace(
    (status, bodies, sounds): (Status, Query<&Body>, Query<&Loop>),
    (screen, menu, window): (Res<State<Screen>>, Res<State<Menu>>, Single<&Window, With<PrimaryWindow>>),
    (mut files, mut input): (MessageReader<FileChanged>, MessageReader<bevy::window::WindowEvent>),
    (time, mut busy_until): (Res<Time<Real>>, Local<Duration>),
    mut settings: ResMut<WinitSettings>,
) {
    if files.read().count() + input.read().count() > 0 || screen.is_changed() {
        *busy_until = time.elapsed() + LINGERING;
    }
    let is_astir = matches!(status.control(), Control::Scene | Control::Racing)
        || bodies.iter().any(|body| body.walker.is_moving());
    let is_still = *menu != Menu::Closed || *screen == Screen::Title;
    let is_watched = !is_still && (window.focused || is_astir || status.stage.awaits_picture);
    let mode = if is_watched || time.elapsed() < *busy_until || sounds.iter().any(|sound| sound.is_fading) {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(if is_still { STILL_FRAME } else { LONGEST_FRAME })
    };
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
