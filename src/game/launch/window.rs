//! The game in a window.

use bevy::audio::AudioPlugin;
use bevy::ecs::system::NonSendMarker;
use bevy::log::{Level, LogPlugin};
use bevy::winit::WINIT_WINDOWS;

use super::devices::{MissingDevice, with_display};
use super::plugins::{asset_plugin, base_app, presentation_plugin, simulation_plugin};
use super::{graphics, pacing};
use crate::game::audio::output_plugin;
use crate::game::loading::StoryAsset;
use crate::game::prelude::*;
use crate::game::render::{CANVAS, InterfaceArt, RasterKind, RasterRequest, Rasterised};
use crate::source::{DataSource, GAME_FILE};
use crate::storage::Storage;

#[derive(Component)]
struct WindowIcon;

/// Has the stories compiled while the window opens, before the loading state asks for them.
#[derive(Resource)]
struct EarlyLoad(#[expect(dead_code, reason = "holding it keeps the asset")] Handle<StoryAsset>);

pub fn windowed_app(data: DataSource, storage: Storage) -> Result<App, MissingDevice> {
    let (title, name) = (String::new(), Some("second-wind".into()));
    let window = Window { title, name, resolution: CANVAS.as_uvec2().into(), ..default() };
    // The game reports faults in its files itself, with their lines.
    let filter = "bevy_asset=off,wgpu=error,winit=error,sctk_adwaita=off".into();
    let log = LogPlugin { level: Level::WARN, filter, ..default() };
    // On few cores Bevy has one such thread, and shaders would be compiled only after the title was drawn.
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.async_compute.min_threads = 2;
    let engine = DefaultPlugins
        .set(TaskPoolPlugin { task_pool_options })
        .set(graphics::render_plugin())
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(asset_plugin(&data))
        .set(log)
        .disable::<AudioPlugin>();
    let mut app = base_app(data, storage);
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    app.add_plugins(super::allocator::plugin);
    with_display(|| _ = app.add_plugins(engine))?;
    app.add_plugins((simulation_plugin, presentation_plugin, graphics::plugin, pacing::plugin, output_plugin))
        .add_systems(OnExit(Screen::Loading), request_icon)
        .add_systems(Last, set_icon);
    app.insert_resource(EarlyLoad(app.world().load_asset(GAME_FILE)));
    Ok(app)
}

fn request_icon(art: Res<InterfaceArt>, mut commands: Commands) {
    commands.spawn((
        WindowIcon,
        RasterRequest { drawing: art.icon.clone(), kind: RasterKind::Pixels { percent: 100, is_premultiplied: false } },
    ));
}

fn set_icon(
    rasterised: Single<&Rasterised, (With<WindowIcon>, Changed<Rasterised>)>,
    images: Res<Assets<Image>>,
    _: NonSendMarker,
) {
    let image = rasterised.whole().and_then(|picture| images.get(&picture.image));
    let icon =
        image.and_then(|image| winit::window::Icon::from_rgba(image.data.clone()?, image.width(), image.height()).ok());
    WINIT_WINDOWS
        .with_borrow(|windows| windows.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}
