//! Work that is done on the spot, such as blowing a gale.

use super::gait::{Exertion, Gait, Pace};

/// It costs what running does. Whoever is spent by it rests until fresh, and then goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Labour {
    pub is_resting: bool,
}

impl Labour {
    pub fn next_stamina(&mut self, gait: &Gait, stamina: f64, seconds: f64) -> f64 {
        self.is_resting = if self.is_resting { stamina < 1.0 } else { stamina <= 0.0 };
        gait.next_stamina(Exertion::level(stamina), (!self.is_resting).then_some(Pace::Run), seconds)
    }
}
