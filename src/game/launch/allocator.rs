//! Has the memory of a picture go back to the system when the picture goes.

/// Left to itself, glibc keeps freed blocks of up to the largest size that it has seen, in a heap for each thread.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc has no other way to set this from within a program")]
pub fn give_back_large_blocks() {
    // SAFETY: `mallopt` takes two integers, and locks what it changes.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 64 << 10) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn give_back_large_blocks() {}
