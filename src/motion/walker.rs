//! A character without the engine, for the checker. It takes the steps of `game::movement` in the same order.

use glam::DVec2;

use super::depth::Ground;
use super::gait::{Exertion, Gait, Pace};
use super::route::Route;
use crate::nav::Path;

#[derive(Clone, Debug, PartialEq)]
pub struct Walker {
    pub position: DVec2,
    /// From 0, spent, to 1, fresh.
    pub stamina: f64,
    pub route: Route,
    /// In metres a second.
    pub speed: f64,
    /// Someone else's stamina, where that sets their top speed.
    pub fed: Option<f64>,
}

impl Walker {
    /// Fresh and at rest.
    pub fn at(position: DVec2) -> Self {
        Self { position, stamina: 1.0, route: Route::default(), speed: 0.0, fed: None }
    }

    /// Takes a new path without losing speed.
    pub fn follow(&mut self, path: Path, pace: Pace) {
        self.route = Route::new(path, self.position, pace);
    }

    pub fn metres_left(&self, ground: Ground) -> f64 {
        self.route.metres_left(self.position, ground)
    }

    pub fn step(&mut self, gait: &Gait, ground: Ground, seconds: f64) {
        let pace = (!self.route.is_finished()).then_some(self.route.pace);
        let exertion = Exertion { stamina: self.stamina, rise: self.route.rise(self.position, ground), fed: self.fed };
        if let Some(pace) = pace {
            let max_speed = gait.max_speed(exertion);
            self.speed = gait.next_speed(self.speed, max_speed, self.stamina, pace, self.metres_left(ground), seconds);
        }
        self.stamina = gait.next_stamina(exertion, pace, seconds);
        self.route.advance(&mut self.position, self.speed * seconds, ground);
        if self.route.is_finished() {
            self.speed = 0.0;
        }
    }
}
