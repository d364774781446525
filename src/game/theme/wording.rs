//! Labels that follow the language, and the device whose keys they name.

use bevy::ecs::system::SystemParam;
use bevy::ui::UiSystems;

use super::text::set_text;
use crate::game::input::CurrentPrompts;
use crate::game::prelude::*;

#[derive(Component, PartialEq)]
#[require(Text)]
pub struct Worded(pub Wording);

/// Puts wordings into words.
#[derive(SystemParam)]
pub struct Translator<'w> {
    pub translation: Res<'w, LoadedTranslation>,
    prompts: Res<'w, CurrentPrompts>,
}

impl Translator<'_> {
    pub fn say(&self, wording: impl Into<Wording>) -> String {
        wording.into().in_words(&self.translation, &self.prompts)
    }
}

pub fn worded(wording: impl Into<Wording>, font: TextFont, colour: Color) -> (Worded, TextFont, TextColor) {
    (Worded(wording.into()), font, TextColor(colour))
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, write_words.before(UiSystems::Prepare).before(super::text::hide_empty));
}

fn write_words(translator: Translator, mut labels: Query<(Ref<Worded>, &mut Text)>) {
    let are_all_due = translator.translation.is_changed() || translator.prompts.is_changed();
    for (worded, mut text) in labels.iter_mut().filter(|(worded, _)| are_all_due || worded.is_changed()) {
        set_text(&mut text, &translator.say(worded.0.clone()));
    }
}
