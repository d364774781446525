//! The story as data, and the one pure step function that the game, the checker, the hints and the saves all use.

mod body;
mod breath_use;
mod close_up;
mod compile;
mod condition;
mod cue;
mod effect;
mod facts;
mod flavour;
mod foothold;
pub mod geometry;
pub mod geometry_edit;
mod ids;
mod model;
mod perform;
mod places;
mod record;
mod references;
mod room;
pub mod room_edit;
mod scenery;
mod sentence;
mod sheet;
mod state;
mod step;
mod story_id;
mod table;
mod talk;
mod trail;
mod trial;

pub use body::{Body, Breath, TimedGaitAge};
pub use breath_use::BreathUse;
pub use close_up::{CloseUp, Detail, HiddenPart};
pub use compile::{Compiled, compile, is_id};
pub use condition::{Condition, Fact, StaminaTest, Test};
pub use cue::{Change, Cue};
pub use effect::{Effect, Rule, Vary};
pub use facts::{FactId, Facts, Literal, Question};
pub use flavour::mentions;
pub use foothold::Foothold;
pub use ids::*;
pub use model::{BreathUses, Character, GaitRule, Item, Line, Music, Puzzle, Setup, Story, Task, TimedGait};
pub use perform::{Branches, EffectSink, NullSink};
pub use record::StateRecord;
pub use references::{Mention, References};
pub use room::{
    Errand, OpenAreas, Placement, ROOM_HEIGHT, Room, Spot, Thing, VIEW_WIDTH, WIDTHS, WalkableArea, outline_centre,
};
pub use scenery::{Colour, Depth, Motion, Part, Scenery, Trail};
pub use sentence::{Action, Noun, Pattern, Phrase, Sentence, Trigger, Verb};
pub use sheet::SpriteSheet;
pub use state::{Flavour, Progress, State};
pub use step::{Refusal, Step};
pub use story_id::StoryId;
pub use table::Table;
pub use talk::{Mark, Reply, Topic};

pub use trial::{Companion, Limit, Restores, SpeedBand, Trial, TrialKind};
