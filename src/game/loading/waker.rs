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

    /// On a thread of its own: in Bevy's pool, a long search would hold up the rasteriser.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let ((sender, result), waker) = (async_channel::bounded(1), self.clone());
        std::thread::spawn(move || {
            _ = sender.try_send(work());
            waker.wake();
        });
        Job(result)
    }
}

/// Work that is under way. Dropping it drops its result.
pub struct Job<T>(async_channel::Receiver<T>);

impl<T> Job<T> {
    /// The result, once.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    pub fn wait(self) -> Option<T> {
        self.0.recv_blocking().ok()
    }
}
