//! The parts of a room's drawing that move, come and go, or hide people.

use serde::Deserialize;

use super::{CharacterId, Condition, InRoom, SpotId, State};
use crate::motion::Pace;
use crate::source::SourceLocation;
use crate::source::ron::{Number, Point, Seconds, sane_number};

#[derive(Debug, Default)]
pub struct Scenery {
    /// The room's light on people.
    pub tint: Colour,
    pub light: Vec<(Condition, Colour)>,
    pub parts: Vec<Part>,
    pub trails: Vec<Trail>,
}

impl Scenery {
    /// The time of day's tint on the whole scene.
    pub fn light_in(&self, state: &State) -> Colour {
        self.light.iter().find(|(when, _)| when.holds(state)).map(|&(_, colour)| colour).unwrap_or_default()
    }
}

/// Marks that someone has dropped at a steady rate, so that their spacing is a graph of speed.
#[derive(Debug)]
pub struct Trail {
    pub who: CharacterId,
    /// A prefix that is laid over their own.
    pub curves: Option<String>,
    pub path: Vec<InRoom<SpotId>>,
    pub pace: Pace,
    /// The names of the staminas at which a runner drops to a walk, and runs again.
    pub rests: Option<[String; 2]>,
    /// The name of the seconds between marks.
    pub every: String,
    /// The path of its picture within `assets`.
    pub mark: String,
    pub when: Condition,
}

#[derive(Debug)]
pub struct Part {
    /// The name of a group or layer of the drawing.
    pub id: String,
    pub depth: Depth,
    pub parallax: f64,
    pub when: Condition,
    pub motion: Option<Motion>,
    pub moves_when: Condition,
    /// It shows only while the hero is at this spot, as an open door does.
    pub near: Option<InRoom<SpotId>>,
    /// While it shows, it tints all the scenery behind it.
    pub shade: Option<Colour>,
    pub location: SourceLocation,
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
    Sway { pivot: Point, degrees: Number, seconds: Seconds },
    Spin { pivot: Point, seconds: Seconds },
    Bob { by: Point, seconds: Seconds },
    Drift { by: Point, seconds: Seconds },
    Glow { low: Number, seconds: Seconds },
    Blink { from: f64, to: f64, seconds: Seconds },
}

impl Motion {
    /// Whether it is ever drawn between clear and solid.
    pub fn can_fade(self) -> bool {
        match self {
            Self::Drift { .. } | Self::Glow { .. } => true,
            Self::Sway { .. } | Self::Spin { .. } | Self::Bob { .. } | Self::Blink { .. } => false,
        }
    }
}

/// Red, green and blue, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl Default for Colour {
    fn default() -> Self {
        Self([u8::MAX; 3])
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, colour @ ..] =
            number.ok_or(format!("\"{text:.20}\" is not a colour such as \"#f7bd3a\""))?.to_be_bytes();
        Ok(Self(colour))
    }
}
