//! Lets the window idle while nobody can be watching anything move.

use std::time::Duration;

use bevy::input::gamepad::GamepadEvent;
use bevy::window::{PrimaryWindow, WindowEvent, WindowOccluded};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use super::headless::MAX_FRAME_TIME;
use crate::game::audio::Loop;
use crate::game::hot_reload::FileChanged;
use crate::game::loading::Waker;
use crate::game::prelude::*;
use crate::game::render::{IncomingPicture, RasterCache};
use crate::game::replay::Replay;
use crate::game::story::{ActiveCue, CutscenePlayer};

/// With a menu or the title up, only a notice has to go by itself.
const STILL_FRAME: Duration = Duration::from_secs(1);
/// A gamepad wakes no window, and has to be asked.
const GAMEPAD_POLL: Duration = Duration::from_millis(33);
/// Long enough after a click or a saved file for all that follows from it to be loaded and drawn.
const STAY_AWAKE: Duration = Duration::from_millis(400);

pub fn plugin(app: &mut App) {
    let proxy = std::sync::Mutex::new((**app.world().resource::<EventLoopProxyWrapper>()).clone());
    app.world().resource::<Waker>().set(move || _ = proxy.lock().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp)));
    app.insert_resource(WinitSettings::continuous())
        .add_systems(Last, set_update_mode.run_if(has_loaded.and_then(not(resource_exists::<Replay>))));
}

/// A designer's game window is never the focused one, so it keeps its full rate for as long as anyone moves in it.
fn set_update_mode(
    (mode, sounds, gamepads): (Res<InputMode>, Query<&Loop>, Query<(), With<Gamepad>>),
    busy: Query<(), Or<((With<Path>, With<OnStage>, Without<OnErrand>), With<Rasterising>)>>,
    (screen, menu, window): (Res<State<Screen>>, Res<State<Menu>>, Single<&Window, With<PrimaryWindow>>),
    (mut files, mut input, mut presses): (
        MessageReader<FileChanged>,
        MessageReader<WindowEvent>,
        MessageReader<GamepadEvent>,
    ),
    (mut occlusions, mut is_hidden, cutscene): (MessageReader<WindowOccluded>, Local<bool>, Res<CutscenePlayer>),
    (time, mut busy_until, pictures): (Res<Time<Real>>, Local<Duration>, Res<RasterCache>),
    (incoming, mut settings): (Query<(), With<IncomingPicture>>, ResMut<WinitSettings>),
) {
    if files.read().count() + input.read().count() + presses.read().count() > 0
        || screen.is_changed()
        || pictures.has_new_picture()
        || !incoming.is_empty()
    {
        *busy_until = time.elapsed() + STAY_AWAKE;
    }
    *is_hidden = occlusions.read().last().map_or(*is_hidden, |it| it.occluded);
    let awaits_click = cutscene.active() == Some(&ActiveCue::Line) && cutscene.share_done() >= 1.0;
    let is_active = (matches!(*mode, InputMode::Cutscene | InputMode::Racing) && !awaits_click) || !busy.is_empty();
    let is_still = *menu != Menu::Closed || *screen == Screen::Title;
    let is_watched = !is_still && !*is_hidden && (window.focused || is_active);
    let mode = if is_watched || time.elapsed() < *busy_until || sounds.iter().any(|sound| sound.is_fading) {
        UpdateMode::Continuous
    } else {
        let usual = if is_still { STILL_FRAME } else { MAX_FRAME_TIME };
        UpdateMode::reactive_low_power(if window.focused && !gamepads.is_empty() { GAMEPAD_POLL } else { usual })
    };
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
