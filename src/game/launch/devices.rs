//! Bevy panics without a display or a graphics driver, so the game says what is missing instead.

use bevy::tasks::block_on;

const IS_LINUX: bool = cfg!(all(unix, not(target_os = "macos")));

const DRIVER_ADVICE: &str = if IS_LINUX {
    "Install your graphics card's Vulkan driver; on Debian or Ubuntu, \
     `sudo apt install mesa-vulkan-drivers libvulkan1` works with or without a card"
} else if cfg!(windows) {
    "The game needs DirectX 12 or Vulkan; install the latest driver from your graphics card's maker"
} else {
    "The game needs a Mac that has Metal"
};

const DISPLAY_ADVICE: &str = if IS_LINUX {
    "Run the game from a desktop, or set DISPLAY or WAYLAND_DISPLAY. If a library is missing, on Debian, install \
     libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1"
} else {
    "Run the game from a desktop"
};

#[derive(Debug, thiserror::Error)]
pub enum MissingDevice {
    /// With the window system's own words.
    #[error(
        "there is no display to open a window on ({0}). {DISPLAY_ADVICE}. `check` and `replay --headless` need no display"
    )]
    Display(String),
    #[error("no graphics driver was found. {DRIVER_ADVICE}")]
    Graphics,
}

/// Runs the step that opens the window system and the graphics driver, and turns its panic into an error.
/// winit allows one event loop a process, so there is no trying it beforehand.
pub fn with_display(open: impl FnOnce()) -> Result<(), MissingDevice> {
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if IS_LINUX && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().all(is_unset) {
        return Err(MissingDevice::Display("none is named".to_owned()));
    }
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let opened = std::panic::catch_unwind(std::panic::AssertUnwindSafe(open));
    std::panic::set_hook(usual_hook);
    opened.map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        if has_graphics() {
            MissingDevice::Display(cause.unwrap_or("it does not answer").to_owned())
        } else {
            MissingDevice::Graphics
        }
    })
}

fn has_graphics() -> bool {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())).is_ok()
}
