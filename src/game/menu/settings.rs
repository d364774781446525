//! The settings sheet, and the one setting that is the window's.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowMode},
};

use super::{
    MenuAction,
    sheet::{Contents, Page},
    text_button,
};
use crate::{
    game::{hud::style::*, play::Preferences},
    storage::{Settings, TextSize, TextSpeed},
};

const SWITCH: [(bool, &str); 2] = [(false, "Off"), (true, "On")];
const SPEEDS: [(TextSpeed, &str); 4] = [
    (TextSpeed::WaitForClick, "Wait for a click"),
    (TextSpeed::Slow, "Slow"),
    (TextSpeed::Normal, "Normal"),
    (TextSpeed::Fast, "Fast"),
];
const SIZES: [(TextSize, &str); 4] =
    [(TextSize::Small, "Small"), (TextSize::Normal, "Normal"), (TextSize::Large, "Large"), (TextSize::Huge, "Huge")];

pub fn plugin(app: &mut App) {
    app.add_systems(Last, fill_screen.run_if(resource_changed::<Preferences>));
}

fn fill_screen(preferences: Res<Preferences>, window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if preferences.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    window.into_inner().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}

pub fn write(page: &mut Page, contents: &Contents) {
    let now = &contents.preferences.0;
    let numbers: Vec<String> = (0..=Settings::FULL_VOLUME).map(|tenths| tenths.to_string()).collect();
    let volumes: Vec<(u8, &str)> = (0..).zip(numbers.iter().map(String::as_str)).collect();
    row(page, "Full screen", now, &SWITCH, |it| &mut it.full_screen);
    row(page, "Music", now, &volumes, |it| &mut it.music_volume);
    row(page, "Sounds", now, &volumes, |it| &mut it.effects_volume);
    row(page, "Voices", now, &volumes, |it| &mut it.voice_volume);
    row(page, "Text speed", now, &SPEEDS, |it| &mut it.text_speed);
    row(page, "Text size", now, &SIZES, |it| &mut it.text_size);
    row(page, "Backing for speech", now, &SWITCH, |it| &mut it.speech_backing);
    row(page, "Relaxed timing", now, &SWITCH, |it| &mut it.relaxed_timing);
    page.remark("With relaxed timing, every race can be won at a walk.");
}

/// Every choice is on show, with the one in force stamped.
fn row<T: Copy + PartialEq>(
    page: &mut Page,
    name: &str,
    now: &Settings,
    choices: &[(T, &str)],
    field: fn(&mut Settings) -> &mut T,
) {
    let fonts = page.fonts;
    page.body
        .spawn(Node { width: percent(100), height: px(49), align_items: AlignItems::Center, ..default() })
        .with_children(|row| {
            row.spawn((
                label(name, fonts.bold(26.0), INK),
                TextLayout::no_wrap(),
                Node { width: px(270), margin: UiRect::left(px(20)), ..default() },
            ));
            for &(choice, text) in choices {
                let mut changed = now.clone();
                let is_in_force = std::mem::replace(field(&mut changed), choice) == choice;
                let (backing, colours) = if is_in_force { (RED, [CREAM; 2]) } else { (Color::NONE, [NAVY, RED]) };
                let node =
                    Node { padding: UiRect::axes(px(13), px(4)), border_radius: BorderRadius::all(px(6)), ..default() };
                row.spawn((
                    node,
                    BackgroundColor(backing),
                    text_button(text, fonts.bold(24.0), colours, MenuAction::Set(changed)),
                ));
            }
        });
}
