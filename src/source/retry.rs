//! On Windows, a virus scanner or an editor holds a file for a moment after each change.

use std::io;
use std::time::Duration;

use backon::{BlockingRetryable, ConstantBuilder};

/// Access denied, and violations of sharing and of a lock.
const HELD_ON_WINDOWS: [i32; 3] = [5, 32, 33];

pub(super) fn while_held<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_held =
        |error: &io::Error| cfg!(windows) && error.raw_os_error().is_some_and(|code| HELD_ON_WINDOWS.contains(&code));
    attempt.retry(ConstantBuilder::new().with_delay(Duration::from_millis(25)).with_max_times(20)).when(is_held).call()
}
