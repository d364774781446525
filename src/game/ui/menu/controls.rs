//! The page that lists every key and button, from the table that the game reads them by, and changes the keys.

use std::sync::Arc;

use super::page::{EmptyPage, FillPage, page_row, remark};
use super::settings::EditSettings;
use crate::game::input::{AwaitedKey, CONTROLS, Control, button_name, key_name};
use crate::game::story::Preferences;
use crate::game::theme::prelude::*;

const MOUSE: [(UiText, UiText); 3] = [
    (UiText::Click, UiText::ClickPurpose),
    (UiText::DoubleClick, UiText::DoubleClickPurpose),
    (UiText::RightClick, UiText::RightClickPurpose),
];
const ROW_HEIGHT: f32 = 28.0;

/// A button that shows this control's key.
#[derive(Component)]
struct KeyButton(Control);

#[derive(Event, Clone)]
struct Rebind(Control);

pub fn plugin(app: &mut App) {
    app.add_observer(|rebind: On<Rebind>, mut commands: Commands| commands.insert_resource(AwaitedKey(rebind.0)))
        .add_systems(OnExit(Menu::Keys), |mut commands: Commands| commands.remove_resource::<AwaitedKey>())
        .add_systems(Update, (write_controls, show_keys).chain().run_if(in_state(Menu::Keys)).in_set(FillPage));
}

fn spawn_row(page: &mut ChildSpawnerCommands, keys: impl Bundle, gamepad: Option<Wording>, purpose: UiText) {
    let keys = (row(Node { justify_content: JustifyContent::End, ..sized(262.0, ROW_HEIGHT) }), children![keys]);
    let gamepad =
        text_cell(sized(80.0, ROW_HEIGHT), worded(gamepad.unwrap_or(String::new().into()), italic(19.0), FADED));
    page.spawn((
        page_row(1.0),
        children![keys, gamepad, text_cell(sized(420.0, ROW_HEIGHT), worded(purpose, bold(21.0), INK))],
    ));
}

fn write_controls(page: EmptyPage, (stories, translator): (Res<LoadedStories>, Translator), mut commands: Commands) {
    let fixed = |keys: Wording| (worded(keys, bold(21.0), INK), TextLayout::no_wrap());
    let is_listed = |control: &Control| {
        control.action != InputAction::Secondary
            && (stories.first().setup.has_workbench || !control.action.is_for_tools())
    };
    commands.entity(*page).with_children(|page| {
        MOUSE.into_iter().for_each(|(click, purpose)| spawn_row(page, fixed(click.into()), None, purpose));
        page.spawn(remark(UiText::Rebinding));
        for group in
            CONTROLS.chunk_by(|a, b| (a.id, a.purpose) == (b.id, b.purpose)).filter(|group| is_listed(&group[0]))
        {
            let (control, gamepad) = (group[0], button_name(group[0].action));
            if control.id.is_some() {
                let key = button(
                    String::new().into(),
                    bold(21.0),
                    ButtonStyle::plain(NAVY, CREAM, GOLD),
                    triggers(Rebind(control)),
                );
                spawn_row(page, (KeyButton(control), rounded(5.0, padded(12.0, 0.0)), key), gamepad, control.purpose);
            } else {
                let names =
                    Vec::from_iter(group.iter().map(|control| translator.say(key_name(&control.binding.key()))));
                spawn_row(page, fixed(names.join("  ").into()), gamepad, control.purpose);
            }
        }
        let reset = triggers(EditSettings(Arc::new(|settings| settings.keys.clear())));
        page.spawn((padded(13.0, 8.0), button(UiText::ResetKeys.into(), bold(24.0), ButtonStyle::ON_PAPER, reset)));
    });
}

fn show_keys(
    (preferences, awaited): (Res<Preferences>, Option<Res<AwaitedKey>>),
    buttons: Query<(&KeyButton, &Children)>,
    mut labels: Query<&mut Worded>,
) -> Result {
    for (KeyButton(control), children) in &buttons {
        let is_awaited = awaited.as_ref().is_some_and(|awaited| awaited.0.id == control.id);
        let name = if is_awaited { UiText::PressKey.into() } else { key_name(&control.key(&preferences)) };
        labels.get_mut(children[0])?.set_if_neq(Worded(name));
    }
    Ok(())
}
