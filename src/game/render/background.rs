//! The thread that draws the pictures that nothing waits for. It gets only the time that frames leave over.

use std::sync::LazyLock;

use bevy::tasks::{TaskPool, TaskPoolBuilder};
use thread_priority::ThreadPriority;

/// On a busy machine it may get no time at all, so nothing must ever wait for it.
pub static BACKGROUND_POOL: LazyLock<TaskPool> = LazyLock::new(|| {
    // A system that refuses only makes frames less even.
    let pool = TaskPoolBuilder::new().num_threads(1).on_thread_spawn(|| _ = lower_priority());
    pool.thread_name("Background".to_owned()).build()
});

/// A nice thread still keeps a core to itself, while the others queue for the rest.
#[cfg(target_os = "linux")]
fn lower_priority() -> Result<(), thread_priority::Error> {
    use thread_priority::{NormalThreadSchedulePolicy, ThreadSchedulePolicy};
    let policy = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
    thread_priority::set_thread_priority_and_policy(thread_priority::thread_native_id(), ThreadPriority::Min, policy)
}

#[cfg(not(target_os = "linux"))]
fn lower_priority() -> Result<(), thread_priority::Error> {
    ThreadPriority::Min.set_for_current()
}
