//! The story as data, and the one pure step function that the game, the checker, the hints and the saves all use.

mod bits;
mod compile;
mod condition;
mod effect;
pub mod geometry;
mod model;
mod perform;
mod record;
pub mod redraw;
mod room;
mod scenery;
mod sentence;
mod sheet;
mod state;
mod step;
mod table;
mod trial;

pub use bits::Bits;
pub use compile::{Compiled, Mentions, compile};
pub use condition::{Condition, Fact, Test};
pub use effect::{Change, Cue, Effect, Vary};
pub use model::{Character, Colour, Flag, Item, Line, Music, Puzzle, Reply, Rule, Story, Task, Topic};
pub use perform::{Audience, Nobody, Verdicts};
pub use record::StateRecord;
pub use room::{Exit, Layout, Placement, ROOM_HEIGHT, Room, Spot, Thing};
pub use scenery::{Depth, Motion, Part, Scenery};
pub use sentence::{Noun, Pattern, Phrase, Sentence, Trigger, Verb};
pub use sheet::{Clip, Sheet};
pub use state::{Flavour, Progress, State, mentions};
pub use step::{Action, Refusal, Step};
pub use table::{Id, InRoom, Table};
pub use trial::{Limit, Trial, TrialKind};
