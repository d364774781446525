//! What is laid over the scene, apart from the verbs and the inventory.

mod banner;
mod close_up;
mod cutscene;
mod dialogue;
mod loading;
mod markers;
mod menu;
mod placing;
mod puff_card;
mod race;
mod speech;
mod stamina;
mod steering;

use bevy::prelude::*;
pub use menu::MenuAction;

/// The systems of each widget touch only that widget's nodes, so their order does not matter.
pub fn plugin(app: &mut App) {
    app.add_plugins((loading::plugin, banner::plugin, cutscene::plugin, dialogue::plugin, speech::plugin)).add_plugins(
        (
            stamina::plugin,
            markers::plugin,
            race::plugin,
            puff_card::plugin,
            close_up::plugin,
            steering::plugin,
            menu::plugin,
        ),
    );
}
