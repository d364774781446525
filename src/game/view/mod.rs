//! The picture of the scene.

mod animation;
mod art;
mod backdrop;
mod camera;
mod canvas;
mod highlight;
mod painter;
mod painting;
mod room;
mod scenery;
mod sprites;

pub use animation::Appearance;
pub use art::{Fonts, InterfaceArt};
pub use backdrop::SolidBackdrop;
use bevy::prelude::*;
pub use camera::Scroll;
pub use canvas::{CANVAS, Canvas};
pub use highlight::Highlight;
pub use painter::Studio;
pub use painting::{Cut, Need, Painted, Painting, Picture};
pub use sprites::Figure;

use crate::story::Colour;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        art::plugin,
        canvas::plugin,
        painter::plugin,
        room::plugin,
        scenery::plugin,
        animation::plugin,
        sprites::plugin,
        camera::plugin,
        highlight::plugin,
    ));
}

/// The drawing order of the scene.
#[derive(Clone, Copy, Debug)]
enum Order {
    Far,
    Backdrop,
    Back,
    Shadow,
    /// Among the people, with feet at this y.
    Floor(f32),
    Front,
    Highlight,
}

impl Order {
    /// `rank` settles ties.
    fn z(self, rank: usize) -> f32 {
        let band = match self {
            Self::Far => -3.0,
            Self::Backdrop => -2.0,
            Self::Back => -1.0,
            Self::Shadow => 0.0,
            Self::Floor(y) => 1.0 + y.clamp(0.0, 700.0),
            Self::Front => 800.0,
            Self::Highlight => 900.0,
        };
        band + rank as f32 * 0.001
    }
}

/// A room's y runs down, and the world's up.
pub fn to_world(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}

/// The colour of several lights, one through the other.
pub fn tint(colours: &[Colour]) -> Color {
    let channel = |at: usize| colours.iter().map(|colour| f32::from(colour.0[at]) / 255.0).product();
    Color::srgb(channel(0), channel(1), channel(2))
}
