//! A playthrough: the story's state, the people on the stage, and the scene that is being played.

mod cast;
mod director;
mod intent;
mod saving;
mod script;
mod session;
mod trial;
mod walk;

use std::sync::Arc;

use bevy::prelude::*;
pub use cast::{Actor, Hero};
pub use director::{Control, Director, Status};
pub use intent::{Errand, Intent};
pub use saving::{Autosave, Notice, Preferences, Saves};
pub use script::{Beat, Script};
pub use session::Start;
pub use trial::Race;
pub use walk::Body;

use crate::story::{self, Id, InRoom, Room, Spot};

#[derive(Resource, Debug)]
pub struct Playthrough {
    /// Where the story stands once the scene in hand is over. Saves hold this.
    pub state: story::State,
    /// As far as the scene has got. The picture follows this.
    pub shown: story::State,
    pub seconds: f64,
}

/// The room on show.
#[derive(Resource, Debug)]
pub struct Stage {
    pub room: Id<Room>,
    /// What the camera looks at while the hero is elsewhere.
    pub cutaway: Option<InRoom<Spot>>,
    /// Counts the cuts, so that the camera can tell a jump from a walk.
    pub cuts: u32,
    /// Set at each cut, and cleared once the room can be seen.
    pub awaits_picture: bool,
}

/// Present when there is a picture to wait for.
#[derive(Resource, Default)]
pub struct HasPicture;

/// News for the sound, the log and the autosave. It holds no ids, so it may outlive a story.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Happening {
    Said {
        who: String,
        text: String,
    },
    Sound(Arc<str>),
    GotItem,
    SolvedPuzzle,
    EnteredRoom,
    /// A game was begun or loaded.
    Started,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Happening>().add_plugins((
        session::plugin,
        intent::plugin,
        walk::plugin,
        trial::plugin,
        script::plugin,
        cast::plugin,
        saving::plugin,
    ));
}
