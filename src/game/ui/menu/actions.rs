//! What the menus' buttons and keys do.

use bevy::window::WindowCloseRequested;

use crate::game::input::{Device, PanelFocus};
use crate::game::story::{EnableAutosave, Intent, Saves, Snapshot, StartGame};
use crate::game::targeting::Selection;
use crate::game::theme::prelude::*;
use crate::storage::Slot;

#[derive(Event, Clone, Debug, PartialEq)]
pub enum MenuAction {
    Open(Menu),
    NewGame(StoryId),
    Save(Slot),
    Load(Slot),
    QuickLoad,
    /// Writes the open page again.
    Refresh,
    /// By the puzzle's id.
    NextHint(String),
    /// By the room's id.
    Travel(String),
    ToTitle,
    /// Asks first, if a designer has unsaved work.
    Quit,
    QuitAnyway,
}

pub fn plugin(app: &mut App) {
    app.add_observer(act_on_key)
        .add_observer(navigate)
        .add_observer(save_game)
        .add_observer(begin_game)
        .add_systems(Update, close_window.run_if(on_message::<WindowCloseRequested>));
}

fn act_on_key(
    key: On<InputAction>,
    (screen, menu, mode): (Res<State<Screen>>, Res<State<Menu>>, Res<InputMode>),
    (story, close_ups): (Res<LoadedStory>, Query<(), With<CloseUp>>),
    (device, mut panel, mut selection): (Res<Device>, ResMut<PanelFocus>, ResMut<Selection>),
    mut commands: Commands,
) {
    commands.trigger(match (*key, **screen) {
        (InputAction::Back, _) if *menu != Menu::Closed => MenuAction::Open(Menu::Closed),
        // With no floor to click on, this is how a verb or an item is put down.
        (InputAction::Back, Screen::Playing) if *device != Device::Pointer && (panel.0 || *selection != default()) => {
            return (panel.0, *selection) = default();
        }
        (InputAction::Back, Screen::Playing) if *mode == InputMode::Free && !close_ups.is_empty() => {
            return commands.trigger(ShowCloseUp(None));
        }
        (InputAction::Back, Screen::Credits) => MenuAction::ToTitle,
        (InputAction::Back, Screen::Playing) if *mode != InputMode::Cutscene => MenuAction::Open(Menu::Pause),
        (InputAction::ToggleMenu(page), Screen::Playing) if page != Menu::Map || story.has_map() => {
            MenuAction::Open(if *menu == page { Menu::Closed } else { page })
        }
        (InputAction::QuickSave, Screen::Playing) => MenuAction::Save(Slot::quick()),
        (InputAction::QuickLoad, _) => MenuAction::QuickLoad,
        _ => return,
    });
}

fn navigate(
    action: On<MenuAction>,
    (story, unsaved): (Res<LoadedStory>, Query<(), With<UnsavedWork>>),
    (mut screen, mut menu): (ResMut<NextState<Screen>>, ResMut<NextState<Menu>>),
    (mut intents, mut exits): (MessageWriter<Intent>, MessageWriter<AppExit>),
) {
    match &*action {
        MenuAction::Open(page) => menu.set(*page),
        MenuAction::Travel(room) => {
            intents.write_batch(story.rooms.id(room).map(Intent::Travel));
            menu.set(Menu::Closed);
        }
        MenuAction::ToTitle => {
            screen.set(Screen::Title);
            menu.set(Menu::Closed);
        }
        MenuAction::Quit if !unsaved.is_empty() => menu.set(Menu::ConfirmQuit),
        MenuAction::Quit | MenuAction::QuitAnyway => _ = exits.write(AppExit::Success),
        _ => {}
    }
}

/// Closing it again, with the question on show, is the answer.
fn close_window(
    (unsaved, menu): (Query<(), With<UnsavedWork>>, Res<State<Menu>>),
    (mut next, mut exits): (ResMut<NextState<Menu>>, MessageWriter<AppExit>),
) {
    if unsaved.is_empty() || *menu == Menu::ConfirmQuit {
        exits.write(AppExit::Success);
    } else {
        next.set(Menu::ConfirmQuit);
    }
}

fn save_game(
    action: On<MenuAction>,
    (story, saves): (Res<LoadedStory>, Res<Saves>),
    snapshot: Snapshot,
    mut notices: MessageWriter<Notice>,
) {
    if let MenuAction::Save(slot) = &*action {
        let saved = saves.save(&saves.usable(slot), &snapshot.saved_game(&story));
        notices.write(saved.map_or_else(Notice::from, |()| Notice(UiText::Saved.into())));
    }
}

fn begin_game(
    action: On<MenuAction>,
    (stories, saves): (Res<LoadedStories>, Res<Saves>),
    (mut starts, mut notices): (MessageWriter<StartGame>, MessageWriter<Notice>),
    mut commands: Commands,
) {
    let load = |slot: &Slot| StartGame::load(&saves, slot, &stories).map_err(Notice::from);
    let start = match &*action {
        MenuAction::NewGame(story) => Ok(StartGame::New(story.clone())),
        MenuAction::Load(slot) => load(slot),
        MenuAction::QuickLoad => {
            let slot =
                [saves.usable(&Slot::quick()), Slot::quick()].into_iter().find(|slot| saves.path_of(slot).exists());
            slot.map_or_else(|| Err(Notice(UiText::NoQuickSave.into())), |slot| load(&slot))
        }
        _ => return,
    };
    match start {
        Ok(start) => {
            starts.write(start);
            commands.trigger(EnableAutosave(true));
        }
        Err(notice) => _ = notices.write(notice),
    }
}
