//! The look of the interface, and the widgets that the panel, the menus and the workbench share.

mod button;
mod field;
mod focus;
mod layout;
mod list;
pub mod prelude;
mod sketch;
mod slider;
mod text;
mod wording;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        text::plugin,
        button::plugin,
        list::plugin,
        slider::plugin,
        field::plugin,
        sketch::plugin,
        wording::plugin,
        focus::plugin,
    ));
}
