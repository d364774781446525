//! Finds room on the screen for a label.

use bevy::prelude::*;

/// How many steps to either side, and up or down, a label may be moved.
const REACH: IVec2 = IVec2::new(16, 24);

/// The nearest place within the screen that overlaps nothing. Where there is none, it stays as near as it can.
pub fn nearest_clear(wanted: Rect, screen: Rect, step: Vec2, taken: &[Rect]) -> Rect {
    let place = |shift: IVec2| {
        let corner = (wanted.min + shift.as_vec2() * step).min(screen.max - wanted.size()).max(screen.min);
        Rect::from_corners(corner, corner + wanted.size())
    };
    let is_clear = |place: &Rect| taken.iter().all(|other| other.intersect(*place).is_empty());
    let shifts = (-REACH.y..=REACH.y).flat_map(|y| (-REACH.x..=REACH.x).map(move |x| IVec2::new(x, y)));
    let nearest = || shifts.map(place).filter(is_clear).min_by_key(|place| place.min.distance(wanted.min) as u32);
    Some(place(IVec2::ZERO)).filter(is_clear).or_else(nearest).unwrap_or(place(IVec2::ZERO))
}
