//! On Windows the game opens no console, so it borrows the one that it was started from.

use std::fmt::Display;

use crate::source::log;

pub fn attach() {
    #[cfg(windows)]
    winsafe::AttachConsole(winsafe::PidParent::Parent).unwrap_or_default();
}

/// For a failure to start, which someone who has double-clicked the game would otherwise never see.
pub fn report(error: &impl Display) {
    log(format_args!("error: {error}"));
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        use winsafe::prelude::*;
        _ = winsafe::HWND::NULL.MessageBox(&error.to_string(), env!("CARGO_PKG_NAME"), winsafe::co::MB::ICONERROR);
    }
}
