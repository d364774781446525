//! The sizes of window that are measured.

use bevy::prelude::*;
use bevy::window::{Monitor, WindowResolution};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize, Clone, Copy, derive_more::Display)]
#[display("{_0}x{_1}")]
pub struct Size(pub u32, pub u32);

impl Size {
    pub const SMALL: Self = Self(1280, 720);
    pub const LARGE: Self = Self(3840, 2160);
    pub const BOTH: [Self; 2] = [Self::SMALL, Self::LARGE];

    pub fn apply(self, app: &mut App) {
        for mut window in app.world_mut().query::<&mut Window>().iter_mut(app.world_mut()) {
            window.resolution = WindowResolution::new(self.0, self.1).with_scale_factor_override(1.0);
        }
        // What overhangs the screen is not shown, and would cost less.
        app.add_systems(Last, move |monitors: Query<&Monitor, Added<Monitor>>| {
            let fits = |monitor: &Monitor| monitor.physical_size().cmpge(UVec2::new(self.0, self.1)).all();
            assert!(monitors.is_empty() || monitors.iter().any(fits), "the screen is smaller than {self}");
        });
    }
}
