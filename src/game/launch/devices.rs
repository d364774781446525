//! Bevy panics without a display or a graphics driver, so the game says what is missing instead.

use bevy::tasks::block_on;

#[derive(Debug, thiserror::Error)]
pub enum MissingDevice {
    #[error(
        "there is no display to open a window on{0}. Run the game from a desktop, or set DISPLAY or WAYLAND_DISPLAY. \
         `check` and `replay --headless` need no display"
    )]
    Display(String),
    #[error(
        "no graphics driver was found. Install your graphics card's Vulkan driver; on Debian or Ubuntu, \
         `sudo apt install mesa-vulkan-drivers libvulkan1` works with or without a card"
    )]
    Graphics,
}

/// Runs the step that opens the window system and the graphics driver, and turns its panic into an error.
/// winit allows one event loop a process, so there is no trying it beforehand.
pub fn with_display(open: impl FnOnce()) -> Result<(), MissingDevice> {
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    let is_unnamed = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().all(is_unset);
    if is_unnamed && cfg!(all(unix, not(target_os = "macos"))) {
        return Err(MissingDevice::Display(String::new()));
    }
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let opened = std::panic::catch_unwind(std::panic::AssertUnwindSafe(open));
    std::panic::set_hook(usual_hook);
    opened.map_err(|panic| {
        if !has_graphics() {
            return MissingDevice::Graphics;
        }
        let message = panic.downcast_ref::<String>().map_or("", String::as_str);
        let library =
            message.split(|c: char| !c.is_alphanumeric() && !".-_".contains(c)).find(|word| word.contains(".so"));
        MissingDevice::Display(match library {
            Some(library) => {
                format!(": {library} is missing (on Debian, install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)")
            }
            None => ": the one that is named does not answer".to_owned(),
        })
    })
}

fn has_graphics() -> bool {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())).is_ok()
}
