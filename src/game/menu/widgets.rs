//! Buttons.

use bevy::{picking::hover::Hovered, prelude::*};

use super::MenuAction;
use crate::game::{hud::style::label, schedule::Show};

#[derive(Component)]
#[require(Hovered, Pickable, Node)]
pub struct MenuButton {
    pub action: MenuAction,
    /// Of its text, at rest and under the pointer.
    pub colours: [Color; 2],
}

pub fn text_button(text: &str, font: TextFont, colours: [Color; 2], action: MenuAction) -> impl Bundle {
    (MenuButton { action, colours }, children![label(text.to_owned(), font, colours[0])])
}

pub fn plugin(app: &mut App) {
    app.add_observer(press).add_systems(Update, light.in_set(Show::Interface));
}

fn press(mut press: On<Pointer<Press>>, buttons: Query<&MenuButton>, mut actions: MessageWriter<MenuAction>) {
    if let Ok(button) = buttons.get(press.entity)
        && press.button == PointerButton::Primary
    {
        press.propagate(false);
        actions.write(button.action.clone());
    }
}

fn light(
    buttons: Query<(Entity, &MenuButton, &Hovered), Changed<Hovered>>,
    children: Query<&Children>,
    mut colours: Query<&mut TextColor>,
) {
    for (entity, button, hovered) in &buttons {
        let first_text = children.iter_descendants(entity).find(|&child| colours.contains(child));
        if let Some(mut colour) = first_text.and_then(|text| colours.get_mut(text).ok()) {
            colour.0 = button.colours[usize::from(hovered.get())];
        }
    }
}
