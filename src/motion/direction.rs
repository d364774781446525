//! The four ways that a sprite can face.

use glam::DVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Direction {
    Up,
    #[default]
    Down,
    Left,
    Right,
}

impl Direction {
    /// The nearest to a direction in room coordinates, with ties going to up, down, left and right in that order.
    pub fn towards(direction: DVec2) -> Self {
        // Without the slack, rounding would settle an exact diagonal differently from one click to the next.
        let is_upright = direction.y.abs() >= direction.x.abs() * (1.0 - 1e-6);
        match (is_upright, direction.y <= 0.0, direction.x < 0.0) {
            (true, true, _) => Self::Up,
            (true, false, _) => Self::Down,
            (false, _, true) => Self::Left,
            (false, _, false) => Self::Right,
        }
    }

    pub fn vector(self) -> DVec2 {
        [DVec2::NEG_Y, DVec2::Y, DVec2::NEG_X, DVec2::X][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::towards(-self.vector())
    }

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}
