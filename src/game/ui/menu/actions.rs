//! What the menus' buttons and keys do.

use crate::game::story::{EnableAutosave, Intent, Saves, Snapshot, StartGame};
use crate::game::theme::prelude::*;
use crate::storage::{Settings, Slot};

#[derive(Event, Clone, Debug, PartialEq)]
pub enum MenuAction {
    Open(Menu),
    NewGame,
    Save(Slot),
    Load(Slot),
    QuickLoad,
    Set(Settings),
    /// By the puzzle's id.
    NextHint(String),
    /// By the room's id.
    Travel(String),
    ToTitle,
    Quit,
}

pub fn plugin(app: &mut App) {
    app.add_observer(act_on_key).add_observer(navigate).add_observer(save_game).add_observer(begin_game);
}

fn act_on_key(
    key: On<InputAction>,
    (screen, menu, mode): (Res<State<Screen>>, Res<State<Menu>>, Res<InputMode>),
    mut commands: Commands,
) {
    commands.trigger(match (*key, **screen) {
        (InputAction::Back, _) if *menu != Menu::Closed => MenuAction::Open(Menu::Closed),
        (InputAction::Back, Screen::Credits) => MenuAction::ToTitle,
        (InputAction::Back, Screen::Playing) if *mode != InputMode::Cutscene => MenuAction::Open(Menu::Pause),
        (InputAction::ToggleMenu(page), Screen::Playing) => {
            MenuAction::Open(if *menu == page { Menu::Closed } else { page })
        }
        (InputAction::QuickSave, Screen::Playing) => MenuAction::Save(Slot::quick()),
        (InputAction::QuickLoad, _) => MenuAction::QuickLoad,
        _ => return,
    });
}

fn navigate(
    action: On<MenuAction>,
    story: Res<LoadedStory>,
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
        MenuAction::Quit => _ = exits.write(AppExit::Success),
        _ => {}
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
        notices.write(saved.map_or_else(Notice::from, |()| Notice("Saved.".into())));
    }
}

fn begin_game(
    action: On<MenuAction>,
    (story, saves): (Res<LoadedStory>, Res<Saves>),
    (mut starts, mut notices): (MessageWriter<StartGame>, MessageWriter<Notice>),
    mut commands: Commands,
) {
    let load = |slot: &Slot| StartGame::load(&saves, slot, &story).map_err(Notice::from);
    let start = match &*action {
        MenuAction::NewGame => Ok(StartGame::New),
        MenuAction::Load(slot) => load(slot),
        MenuAction::QuickLoad => {
            let slot =
                [saves.usable(&Slot::quick()), Slot::quick()].into_iter().find(|slot| saves.path_of(slot).exists());
            slot.map_or_else(|| Err(Notice("There is no quick save yet. F5 makes one.".into())), |slot| load(&slot))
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
