//! A picture that takes the room's place for a while, with details to look at. It is all flavour.

use glam::DVec2;

use super::{Condition, Effect};
use crate::source::SourceLocation;

#[derive(Debug)]
pub struct CloseUp {
    /// Its path within `assets`.
    pub drawing: String,
    pub details: Vec<Detail>,
    pub hidden: Vec<HiddenPart>,
}

#[derive(Debug)]
pub struct Detail {
    pub name: String,
    pub shape: Vec<DVec2>,
    pub look: Vec<Effect>,
    pub when: Condition,
}

/// A group or layer of the drawing that is left out while the condition holds.
#[derive(Debug)]
pub struct HiddenPart {
    pub id: String,
    pub when: Condition,
    pub location: SourceLocation,
}
