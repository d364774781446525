//! What real desktops do to a window, with events standing in for the devices.

use std::sync::Mutex;
use std::sync::atomic::Ordering;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::text::FontAtlasSet;
use bevy::window::{CursorIcon, CustomCursor, Monitor};
use second_wind::game::audio::{OpenDevice, SoundDevice, output_plugin};
use second_wind::game::render::Canvas;
use second_wind::game::schedule::Menu;
use second_wind::game::story::{Autosave, EnableAutosave};
use second_wind::game::targeting::Selection;
use second_wind::storage::{Settings, Slot};

use crate::harness::{Game, Project, assert_near};

#[test]
fn a_game_that_is_given_no_last_frame_has_lost_only_seconds() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.trigger(EnableAutosave(true));
    game.script("walk 800 500\nwait 11");
    game.wait_for("the autosave", |game| !game.resource::<Autosave>().is_writing());
    assert_eq!(project.storage().load(&Slot::auto(&default())).unwrap().hero().position.x, 800.0);
}

#[test]
fn the_canvas_outlasts_another_screen_and_minimising() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for (width, height, scale) in [(2560, 1440, 2.0), (1280, 720, 1.0), (0, 0, 1.0)] {
        game.resize(width, height, scale);
        let viewport = game.all::<&Camera, _>(|camera| camera.viewport.clone().unwrap().physical_size)[0];
        assert_eq!(game.resource::<Canvas>().scale(), scale);
        assert!(width == 0 || viewport == UVec2::new(width, height), "{viewport} at {scale}");
    }
}

#[test]
fn dragging_the_window_s_edge_leaves_no_letters_behind() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let atlases = game.resource::<FontAtlasSet>().len();
    (1..20).for_each(|step| game.resize(1280 + 16 * step, 720 + 9 * step, 1.0));
    assert!((1..=atlases).contains(&game.resource::<FontAtlasSet>().len()));
}

#[test]
fn the_first_window_fits_the_screen() {
    for (physical_width, physical_height, scale_factor, height) in [(1920, 1080, 1.5, 612.0), (1920, 1080, 1.0, 720.0)]
    {
        let project = Project::small();
        let mut game = Game::launch(&project);
        let (name, physical_position, refresh_rate_millihertz, video_modes) = default();
        let monitor = Monitor {
            name,
            physical_height,
            physical_width,
            physical_position,
            refresh_rate_millihertz,
            scale_factor,
            video_modes,
        };
        game.app.world_mut().spawn(monitor);
        game.frames(1);
        assert_near(game.window().1.height().into(), height, 1.0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn on_x11_the_cursor_is_premultiplied_and_follows_the_scale() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let cursor = |game: &Game| match game.all::<&CursorIcon, _>(Clone::clone).pop()? {
        CursorIcon::Custom(CustomCursor::Image(it)) => game.resource::<Assets<Image>>().get(&it.handle).cloned(),
        _ => None,
    };
    game.wait_for("the cursor", |game| cursor(game).is_some());
    let (plain, is_x11) = (cursor(&game).unwrap(), std::env::var_os("WAYLAND_DISPLAY").is_none_or(|it| it.is_empty()));
    assert_eq!(plain.data.as_ref().unwrap().as_chunks().0.iter().all(|&[r, g, b, a]| r.max(g).max(b) <= a), is_x11);
    game.resize(2560, 1440, 2.0);
    let wanted = plain.width() * (1 + u32::from(is_x11));
    game.wait_for("its size", |game| cursor(game).is_some_and(|it| it.width() == wanted));
}

#[test]
fn letters_work_on_any_layout() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    // Russian, Greek, and Dvorak, whose H is where QWERTY's J is.
    for (key_code, letter, menu) in
        [(KeyCode::KeyL, "д", Menu::Log), (KeyCode::KeyT, "τ", Menu::Tasks), (KeyCode::KeyJ, "h", Menu::Hints)]
    {
        let (window, logical_key) = (game.window().0, Key::Character(letter.into()));
        game.send(KeyboardInput {
            key_code,
            logical_key,
            state: ButtonState::Pressed,
            text: None,
            repeat: false,
            window,
        });
        game.frames(2);
        assert_eq!(game.menu(), menu);
    }
}

#[test]
fn a_mac_s_command_picks_no_verb_and_its_control_click_is_a_right_click() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.key_event(KeyCode::SuperLeft, ButtonState::Pressed);
    game.key(KeyCode::KeyW);
    game.key_event(KeyCode::SuperLeft, ButtonState::Released);
    assert_eq!(*game.resource::<Selection>(), default());
    game.key_event(KeyCode::ControlLeft, ButtonState::Pressed);
    game.click(game.thing("tree"));
    game.settle();
    assert!(game.has("apple"));
}

#[test]
fn a_trackpad_scrolls_as_far_on_a_dense_screen() {
    let scrolled = |scale: f32| {
        let project = Project::small();
        let mut game = Game::playing(&project);
        game.resize((1280.0 * scale) as u32, (720.0 * scale) as u32, scale);
        game.app.world_mut().resource_mut::<NextState<Menu>>().set(Menu::Keys);
        game.frames(2);
        game.texts();
        let window = game.window().0;
        game.send(MouseWheel {
            unit: MouseScrollUnit::Pixel,
            x: 0.0,
            y: -80.0 * scale,
            window,
            phase: TouchPhase::Moved,
        });
        game.frames(2);
        game.all::<&ScrollPosition, _>(|position| position.y).into_iter().fold(0.0, f32::max)
    };
    assert_eq!([1.0, 2.0].map(scrolled), [100.0; 2]);
}

#[test]
fn a_double_click_may_be_as_slow_as_windows_allows() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.click((30.0, 450.0));
    game.seconds(0.42);
    game.click((30.0, 450.0));
    assert!(game.hero().is_running());
}

#[test]
fn sound_goes_on_through_the_next_device_when_one_is_lost() {
    static SPEAKER: Mutex<Option<rodio::mixer::MixerSource>> = Mutex::new(None);
    let project = Project::small();
    let mut game = Game::playing(&project);
    output_plugin(game.app.insert_resource(OpenDevice(|| {
        let (mixer, speaker) = rodio::mixer::mixer(1.try_into().ok()?, 44_100.try_into().ok()?);
        *SPEAKER.lock().ok()? = Some(speaker);
        Some(SoundDevice { mixer, is_lost: default(), stream: None })
    })));
    for _ in 0..2 {
        game.script("stamina 0");
        game.seconds(1.2);
        game.wait_for("his panting", |_| {
            SPEAKER.lock().unwrap().as_mut().unwrap().take(44_100).any(|sample| sample != 0.0)
        });
        *SPEAKER.lock().unwrap() = None;
        game.resource::<SoundDevice>().is_lost.store(true, Ordering::Relaxed);
    }
}

#[test]
fn the_first_release_s_settings_open_whole() {
    let project = Project::small();
    project.write("saves/settings.ron", "(version: 1, full_screen: true, music_volume: 2, text_size: Huge)");
    let expected =
        Settings { full_screen: true, music_volume: 2, text_size: second_wind::storage::TextSize::Huge, ..default() };
    assert_eq!(project.storage().settings().unwrap(), expected);
}
