//! What the menus' buttons and keys do.

use bevy::prelude::*;

use super::{journal::HintsShown, sheet::Redraw};
use crate::{
    game::{
        files::LoadedStory,
        play::{Autosave, Director, Intent, Notice, Preferences, Saves, Start},
        schedule::{Heed, Menu, Screen},
    },
    storage::{Settings, Slot},
};

#[derive(Message, Clone, Debug, PartialEq)]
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
    let systems = (navigate, keep_games, adjust).chain();
    app.add_message::<MenuAction>().add_systems(RunFixedMainLoop, systems.in_set(Heed::Menus));
}

fn navigate(
    mut actions: MessageReader<MenuAction>,
    story: Res<LoadedStory>,
    (mut screen, mut menu): (ResMut<NextState<Screen>>, ResMut<NextState<Menu>>),
    (mut intents, mut exits): (MessageWriter<Intent>, MessageWriter<AppExit>),
) {
    for action in actions.read() {
        match action {
            MenuAction::Open(sheet) => menu.set(*sheet),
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
}

fn keep_games(
    mut actions: MessageReader<MenuAction>,
    (director, saves): (Director, Res<Saves>),
    (mut starts, mut notices, mut redraws): (MessageWriter<Start>, MessageWriter<Notice>, MessageWriter<Redraw>),
    mut commands: Commands,
) {
    for action in actions.read() {
        let start = match action {
            MenuAction::NewGame => Ok(Start::NewGame),
            MenuAction::Load(slot) => saves.resume(slot, &director.story).map_err(Notice::from),
            MenuAction::QuickLoad => {
                let spare = saves.usable(&Slot::quick());
                let slot = [spare, Slot::quick()].into_iter().find(|slot| saves.path_of(slot).exists());
                let slot = slot.ok_or_else(|| Notice("There is no quick save yet. F5 makes one.".into()));
                slot.and_then(|slot| saves.resume(&slot, &director.story).map_err(Notice::from))
            }
            MenuAction::Save(slot) => {
                let saved = saves.save(&saves.usable(slot), &director.saved_game());
                notices.write(saved.map_or_else(Notice::from, |()| Notice("Saved.".into())));
                redraws.write(Redraw);
                continue;
            }
            _ => continue,
        };
        match start {
            Ok(start) => {
                starts.write(start);
                commands.init_resource::<Autosave>();
            }
            Err(notice) => _ = notices.write(notice),
        }
    }
}

fn adjust(
    mut actions: MessageReader<MenuAction>,
    saves: Res<Saves>,
    (mut preferences, mut hints): (ResMut<Preferences>, ResMut<HintsShown>),
    (mut notices, mut redraws): (MessageWriter<Notice>, MessageWriter<Redraw>),
) {
    for action in actions.read() {
        match action {
            MenuAction::Set(settings) => {
                preferences.0 = settings.clone();
                notices.write_batch(saves.save_settings(settings).err().map(Notice::from));
            }
            MenuAction::NextHint(puzzle) => hints.reveal(puzzle),
            _ => continue,
        }
        redraws.write(Redraw);
    }
}
