//! Everything that is laid over the scene in play.

mod banner;
mod curtain;
mod inventory;
mod loading;
mod markers;
mod panel;
mod race;
mod replies;
mod sentence;
mod speech;
mod stamina;
pub mod style;
mod verbs;

pub use banner::FaultBanner;
use bevy::prelude::*;
pub use inventory::ItemSlot;
pub use markers::Marker;
pub use panel::Scroller;
pub use replies::ReplyRow;
pub use sentence::SentenceLine;
pub use speech::Speech;

/// The systems of each widget touch only that widget's nodes, so their order does not matter.
pub fn plugin(app: &mut App) {
    app.add_plugins((style::plugin, loading::plugin, banner::plugin, curtain::plugin, panel::plugin)).add_plugins((
        verbs::plugin,
        sentence::plugin,
        inventory::plugin,
        stamina::plugin,
        replies::plugin,
        speech::plugin,
        markers::plugin,
        race::plugin,
    ));
}
