//! The settings page, and the one setting that is the window's.

use bevy::window::{PrimaryWindow, WindowMode};

use super::actions::MenuAction;
use super::page::{EmptyPage, FillPage, menu_button, page_row, remark};
use crate::game::story::{ChangeSettings, Preferences};
use crate::game::theme::prelude::*;
use crate::storage::{Settings, TextSize, TextSpeed};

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
    app.add_observer(choose_setting)
        .add_systems(Update, write_settings.run_if(in_state(Menu::Settings)).in_set(FillPage))
        .add_systems(Last, set_window_mode.run_if(resource_changed::<Preferences>));
}

fn choose_setting(action: On<MenuAction>, mut commands: Commands) {
    if let MenuAction::Set(settings) = &*action {
        commands.trigger(ChangeSettings(settings.clone()));
    }
}

fn set_window_mode(preferences: Res<Preferences>, window: Single<&mut Window, With<PrimaryWindow>>) {
    let full_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if preferences.full_screen { full_screen } else { WindowMode::Windowed };
    window.into_inner().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}

fn write_settings(page: EmptyPage, now: Res<Preferences>, mut commands: Commands) {
    let numbers: Vec<String> = (0..=Settings::FULL_VOLUME).map(|tenths| tenths.to_string()).collect();
    let volumes: Vec<(u8, &str)> = (0..).zip(numbers.iter().map(String::as_str)).collect();
    commands.entity(*page).with_children(|page| {
        spawn_choices(page, "Full screen", &now, &SWITCH, |it| &mut it.full_screen);
        spawn_choices(page, "Music", &now, &volumes, |it| &mut it.music_volume);
        spawn_choices(page, "Sounds", &now, &volumes, |it| &mut it.effects_volume);
        spawn_choices(page, "Voices", &now, &volumes, |it| &mut it.voice_volume);
        spawn_choices(page, "Text speed", &now, &SPEEDS, |it| &mut it.text_speed);
        spawn_choices(page, "Text size", &now, &SIZES, |it| &mut it.text_size);
        spawn_choices(page, "Backing for speech", &now, &SWITCH, |it| &mut it.speech_backing);
        spawn_choices(page, "Relaxed timing", &now, &SWITCH, |it| &mut it.relaxed_timing);
        page.spawn(remark("With relaxed timing, no trial needs quick hands."));
    });
}

/// Every choice is on show, with the one in force checked.
fn spawn_choices<T: Copy + PartialEq>(
    page: &mut ChildSpawnerCommands,
    name: &str,
    now: &Settings,
    choices: &[(T, &str)],
    field: fn(&mut Settings) -> &mut T,
) {
    let cell = Node { width: px(270), margin: UiRect::left(px(20)), ..default() };
    let line = row(Node { height: px(49), column_gap: px(0), ..page_row(0.0) });
    page.spawn((line, children![(label(name, bold(26.0), INK), TextLayout::no_wrap(), cell)])).with_children(|line| {
        for &(choice, text) in choices {
            let mut changed = now.clone();
            let is_in_force = std::mem::replace(field(&mut changed), choice) == choice;
            let button = menu_button(text, 24.0, ButtonStyle::ON_PAPER, MenuAction::Set(changed));
            line.spawn((rounded(6.0, padded(13.0, 4.0)), button)).toggle::<Checked>(is_in_force);
        }
    });
}
