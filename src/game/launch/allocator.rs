//! Has the memory of a picture go back to the system when the picture goes. Only glibc needs to be told.

use std::time::Duration;

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;
use bevy::time::common_conditions::on_real_timer;

/// Left to itself, glibc keeps freed blocks of up to the largest size that it has seen, in a heap for each thread.
/// It is well over the 64 kB blocks that a software driver takes in each frame, which would be mapped anew every time.
const MMAP_THRESHOLD: i32 = 256 << 10;
/// A heap keeps this much at its end, which holds those blocks from one frame to the next.
const TRIM_THRESHOLD: i32 = 4 << 20;
const TRIM_INTERVAL: Duration = Duration::from_secs(1);

#[expect(unsafe_code, reason = "glibc has no other way to set these from within a program")]
pub fn plugin(app: &mut App) {
    // SAFETY: `mallopt` takes two integers, and locks what it changes.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, MMAP_THRESHOLD);
        libc::mallopt(libc::M_TRIM_THRESHOLD, TRIM_THRESHOLD);
    }
    app.add_systems(Last, trim_heaps.run_if(on_real_timer(TRIM_INTERVAL)));
}

/// A drawing's shapes are many small blocks, and leave holes between those that stay.
#[expect(unsafe_code, reason = "glibc gives back holes only when it is asked to")]
fn trim_heaps() {
    // SAFETY: `malloc_trim` touches only free memory, and locks each heap in turn.
    AsyncComputeTaskPool::get().spawn(async { unsafe { libc::malloc_trim(0) } }).detach();
}
