//! Lets another thread wake a window that is idling, so that its result does not wait for the pointer to move.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

#[derive(Resource, Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub fn set(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    pub fn wake(&self) {
        self.0.get().inspect(|wake| wake());
    }
}
