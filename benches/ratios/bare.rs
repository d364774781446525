//! The peer for the window: Bevy's default plugins and one full-screen sprite, with multisampling off as in the game.

use std::path::PathBuf;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext, RenderAssetUsages};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::winit::WinitSettings;
use second_wind::source::MAIN_CURVE_FILE;

use crate::child::{Frame, tell_parent};
use crate::figures::now;
use crate::reload::top_speed_in;
use crate::size::Size;

#[derive(Asset, TypePath)]
struct TopSpeed(f64);

#[derive(Resource)]
struct Watched(Handle<TopSpeed>);

#[derive(TypePath)]
struct TopSpeedLoader;

impl AssetLoader for TopSpeedLoader {
    type Asset = TopSpeed;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<TopSpeed> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(TopSpeed(top_speed_in(str::from_utf8(&bytes)?).ok_or("no top speed")?))
    }
}

pub fn play(data: Option<PathBuf>, size: Size) -> Result {
    let mut assets = AssetPlugin { watch_for_changes_override: Some(data.is_some()), ..default() };
    data.iter().for_each(|data| assets.file_path = data.display().to_string());
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(assets))
        .insert_resource(WinitSettings::continuous())
        .init_asset::<TopSpeed>()
        .register_asset_loader(TopSpeedLoader)
        .add_systems(Startup, spawn)
        .add_systems(Last, report);
    if data.is_some() {
        let watched = Watched(app.world().resource::<AssetServer>().load(MAIN_CURVE_FILE));
        app.insert_resource(watched);
    }
    size.apply(&mut app);
    app.run();
    Ok(())
}

fn spawn(window: Single<&Window>, mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    let size = Extent3d { width: window.physical_width(), height: window.physical_height(), depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    let image = Image::new_fill(size, TextureDimension::D2, &[40, 90, 160, 255], format, usage);
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn(Sprite::from_image(images.add(image)));
}

fn report(watched: Option<Res<Watched>>, speeds: Res<Assets<TopSpeed>>) -> Result {
    let top_speed = watched.and_then(|watched| speeds.get(&watched.0)).map_or(0.0, |speed| speed.0);
    tell_parent(&Frame { at: now(), is_settled: true, top_speed, ..default() })
}
