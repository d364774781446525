//! The parts of a room's drawing that move, come and go, or hide people.

use serde::Deserialize;

use super::{Colour, Condition, InRoom, Spot, State};
use crate::source::{
    Place,
    ron::{Point, Seconds, sane_number},
};

#[derive(Debug, Default)]
pub struct Scenery {
    /// The room's light on people.
    pub tint: Colour,
    pub light: Vec<(Condition, Colour)>,
    pub parts: Vec<Part>,
}

impl Scenery {
    /// The time of day's tint on the whole scene.
    pub fn light_in(&self, state: &State) -> Colour {
        self.light.iter().find(|(when, _)| when.holds(state)).map(|&(_, colour)| colour).unwrap_or_default()
    }
}

#[derive(Debug)]
pub struct Part {
    /// The id of a top-level group of the drawing.
    pub id: String,
    pub depth: Depth,
    pub parallax: f64,
    pub when: Condition,
    pub motion: Option<Motion>,
    pub moves_when: Condition,
    /// It shows only while the hero is at this spot, as an open door does.
    pub near: Option<InRoom<Spot>>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Depth {
    Far,
    #[default]
    Back,
    Floor(#[serde(deserialize_with = "sane_number")] f64),
    Front,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Motion {
    Sway {
        pivot: Point,
        #[serde(deserialize_with = "sane_number")]
        degrees: f64,
        seconds: Seconds,
    },
    Spin {
        pivot: Point,
        seconds: Seconds,
    },
    Bob {
        by: Point,
        seconds: Seconds,
    },
    Drift {
        by: Point,
        seconds: Seconds,
    },
    Glow {
        #[serde(deserialize_with = "sane_number")]
        low: f64,
        seconds: Seconds,
    },
    Blink {
        from: f64,
        to: f64,
        seconds: Seconds,
    },
}
