//! The page that offers the stories, and says what a new game would replace.

use super::actions::MenuAction;
use super::page::{EmptyPage, FillPage, page_row, remark};
use super::pause::large_button;
use crate::game::story::Saves;
use crate::game::theme::prelude::*;
use crate::storage::Slot;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, write_stories.run_if(in_state(Menu::NewGame)).in_set(FillPage));
}

fn has_autosave(saves: &Saves, story: &Story) -> bool {
    saves.path_of(&Slot::auto(&story.id)).exists()
}

/// Starts a story at once, unless there is something to ask.
pub fn begin_or_ask(saves: &Saves, story: &Story) -> MenuAction {
    if has_autosave(saves, story) { MenuAction::Open(Menu::NewGame) } else { MenuAction::NewGame(story.id.clone()) }
}

fn write_stories(page: EmptyPage, (stories, saves): (Res<LoadedStories>, Res<Saves>), mut commands: Commands) {
    let mut page = commands.entity(*page);
    for (position, story) in stories.iter().enumerate() {
        let order = match position.checked_sub(1) {
            None if stories.len() == 1 => None,
            None => Some(UiText::FirstStory.into()),
            Some(before) => Some(UiText::LaterStory.with([("title", Wording::story(&stories[before].title))])),
        };
        let warning = has_autosave(&saves, story).then_some(UiText::ReplacesAutosave.into());
        let name = if stories.len() == 1 { UiText::StartNewGame.into() } else { Wording::story(&story.title) };
        page.with_child(page_row(44.0)).with_child(large_button(name, MenuAction::NewGame(story.id.clone())));
        order.into_iter().chain(warning).for_each(|text| _ = page.with_child(remark(text)));
    }
}
