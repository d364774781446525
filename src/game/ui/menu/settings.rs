//! The settings page, and the one setting that is the window's.

use std::sync::Arc;

use bevy::ui_widgets::{SliderStep, SliderValue, ValueChange, observe};
use bevy::window::{PrimaryWindow, WindowMode};

use super::actions::MenuAction;
use super::page::{EmptyPage, FillPage, menu_button, page_row, remark};
use crate::game::loading::Language;
use crate::game::story::{ChangeSettings, Preferences};
use crate::game::theme::prelude::*;
use crate::storage::{Settings, TextSize, TextSpeed};
use crate::text::{languages, translation_in};

const SWITCH: [(bool, UiText); 2] = [(false, UiText::Off), (true, UiText::On)];
const SPEEDS: [(TextSpeed, UiText); 4] = [
    (TextSpeed::WaitForClick, UiText::WaitForClick),
    (TextSpeed::Slow, UiText::Slow),
    (TextSpeed::Normal, UiText::Normal),
    (TextSpeed::Fast, UiText::Fast),
];
const SIZES: [(TextSize, UiText); 4] = [
    (TextSize::Small, UiText::Small),
    (TextSize::Normal, UiText::Normal),
    (TextSize::Large, UiText::Large),
    (TextSize::Huge, UiText::Huge),
];

type Field<T> = fn(&mut Settings) -> &mut T;

/// Changes one setting, and leaves the others as they are by then.
#[derive(Event, Clone)]
pub struct EditSettings(pub Arc<dyn Fn(&mut Settings) + Send + Sync>);

#[derive(Event, Clone)]
struct ChooseLanguage(String);

pub fn plugin(app: &mut App) {
    app.add_observer(edit_settings)
        .add_observer(choose_language)
        .add_systems(Update, write_settings.run_if(in_state(Menu::Settings)).in_set(FillPage))
        .add_systems(Last, set_window_mode.run_if(resource_changed::<Preferences>));
}

fn edit_settings(edit: On<EditSettings>, preferences: Res<Preferences>, mut commands: Commands) {
    let mut settings = preferences.0.clone();
    edit.0(&mut settings);
    commands.trigger(ChangeSettings(settings));
    commands.trigger(MenuAction::Refresh);
}

fn choose_language(choice: On<ChooseLanguage>, mut language: ResMut<Language>, mut commands: Commands) {
    let code = choice.0.clone();
    language.0.clone_from(&code);
    commands.trigger(EditSettings(Arc::new(move |settings| settings.language = Some(code.clone()))));
}

fn set_window_mode(preferences: Res<Preferences>, window: Single<&mut Window, With<PrimaryWindow>>) {
    let full_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if preferences.full_screen { full_screen } else { WindowMode::Windowed };
    window.into_inner().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}

fn write_settings(
    page: EmptyPage,
    (now, language, data): (Res<Preferences>, Res<Language>, Res<Data>),
    mut commands: Commands,
) {
    commands.entity(*page).with_children(|page| {
        spawn_row(page, UiText::Language).with_children(|row| {
            for code in languages(&data) {
                let name =
                    translation_in(&data, &code).unwrap_or_default().of_interface(UiText::LanguageName).to_owned();
                let is_named = code == Language::default().0 || name != UiText::LanguageName.original();
                let name = if is_named { name } else { code.clone() };
                row.spawn(choice(name.into(), triggers(ChooseLanguage(code.clone()))))
                    .toggle::<Checked>(code == language.0);
            }
        });
        spawn_choices(page, UiText::FullScreen, &now, &SWITCH, |it| &mut it.full_screen);
        spawn_volume(page, UiText::Music, &now, |it| &mut it.music_volume);
        spawn_volume(page, UiText::Sounds, &now, |it| &mut it.effects_volume);
        spawn_volume(page, UiText::Voices, &now, |it| &mut it.voice_volume);
        spawn_choices(page, UiText::TextSpeed, &now, &SPEEDS, |it| &mut it.text_speed);
        spawn_choices(page, UiText::TextSize, &now, &SIZES, |it| &mut it.text_size);
        spawn_choices(page, UiText::SpeechBacking, &now, &SWITCH, |it| &mut it.speech_backing);
        spawn_choices(page, UiText::RelaxedTiming, &now, &SWITCH, |it| &mut it.relaxed_timing);
        page.spawn(remark(UiText::RelaxedRemark));
        page.spawn((
            padded(13.0, 4.0),
            menu_button(UiText::Controls, 26.0, ButtonStyle::ON_PAPER, MenuAction::Open(Menu::Keys)),
        ));
    });
}

fn spawn_row<'a>(page: &'a mut ChildSpawnerCommands, name: UiText) -> EntityCommands<'a> {
    let cell = Node { width: px(270), margin: UiRect::left(px(10)), ..default() };
    let line = row(Node { min_height: px(40), column_gap: px(0), flex_wrap: FlexWrap::Wrap, ..page_row(0.0) });
    page.spawn((line, children![(worded(name, bold(26.0), INK), TextLayout::no_wrap(), cell)]))
}

fn choice(text: Wording, action: OnActivate) -> impl Bundle {
    (rounded(6.0, padded(10.0, 3.0)), button(text, bold(24.0), ButtonStyle::ON_PAPER, action))
}

/// Every choice is on show, with the one in force checked.
fn spawn_choices<T>(
    page: &mut ChildSpawnerCommands,
    name: UiText,
    now: &Settings,
    choices: &[(T, UiText)],
    field: Field<T>,
) where
    T: Copy + PartialEq + Send + Sync + 'static,
{
    spawn_row(page, name).with_children(|row| {
        for &(value, text) in choices {
            let edit = EditSettings(Arc::new(move |settings| *field(settings) = value));
            row.spawn(choice(text.into(), triggers(edit))).toggle::<Checked>(*field(&mut now.clone()) == value);
        }
    });
}

/// The page is not written again, which would take the slider from under the pointer.
fn spawn_volume(page: &mut ChildSpawnerCommands, name: UiText, now: &Settings, field: Field<u8>) {
    const FULL: f32 = Settings::FULL_VOLUME as f32;
    let slide = move |slid: On<ValueChange<f32>>, preferences: Res<Preferences>, mut commands: Commands| {
        let (mut settings, tenths) = (preferences.0.clone(), (slid.value * FULL).round());
        commands.entity(slid.source).insert(SliderValue(tenths / FULL));
        if std::mem::replace(field(&mut settings), tenths as u8) != tenths as u8 {
            commands.trigger(ChangeSettings(settings));
        }
    };
    let track = slider(Node { margin: UiRect::left(px(10)), ..sized(400.0, 18.0) }, 0.08);
    let value = SliderValue((f32::from(*field(&mut now.clone())) / FULL).min(1.0));
    spawn_row(page, name).with_child((track, value, SliderStep(1.0 / FULL), observe(slide)));
}
