//! The game in a window.

use bevy::{
    ecs::system::NonSendMarker,
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    winit::WINIT_WINDOWS,
};

use super::{MissingDevice, asset_plugin, base, devices::with_display, pacing};
use crate::{
    game::{
        self,
        schedule::Screen,
        view::{CANVAS, Cut, InterfaceArt, Painted, Painting},
    },
    source::DataSource,
    storage::Storage,
};

#[derive(Component)]
struct WindowIcon;

pub fn windowed(data: DataSource, storage: Storage) -> Result<App, MissingDevice> {
    let window = Window {
        title: "Second Wind".into(),
        name: Some("second-wind".into()),
        resolution: CANVAS.as_uvec2().into(),
        ..default()
    };
    // The game reports faults in its files itself, with their lines.
    let log = LogPlugin {
        level: Level::WARN,
        filter: "bevy_asset=off,wgpu=error,winit=error,sctk_adwaita=off".into(),
        ..default()
    };
    // The driver's usual blocks of memory are far larger than a few sprites need.
    let graphics = WgpuSettings { memory_hints: wgpu::MemoryHints::MemoryUsage, ..default() };
    let engine = DefaultPlugins
        .set(RenderPlugin { render_creation: graphics.into(), ..default() })
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(asset_plugin(&data))
        .set(log);
    let mut app = base(data, storage);
    with_display(|| _ = app.add_plugins(engine))?;
    app.add_plugins((game::simulation, game::presentation, pacing::plugin))
        .add_systems(OnExit(Screen::Loading), paint_icon)
        .add_systems(Last, set_icon);
    Ok(app)
}

fn paint_icon(art: Res<InterfaceArt>, mut commands: Commands) {
    commands.spawn((WindowIcon, Painting { drawing: art.icon.clone(), cut: Cut::Pixels }));
}

fn set_icon(
    painted: Single<&Painted, (With<WindowIcon>, Changed<Painted>)>,
    images: Res<Assets<Image>>,
    _: NonSendMarker,
) {
    let image = painted.whole().and_then(|picture| images.get(&picture.image));
    let icon =
        image.and_then(|image| winit::window::Icon::from_rgba(image.data.clone()?, image.width(), image.height()).ok());
    WINIT_WINDOWS
        .with_borrow(|windows| windows.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}
