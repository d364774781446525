//! The asset types of the game's own files. Each loader fails with [`Problems`], which `faults` shows.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use bevy::{
    asset::{AssetLoader, AssetPath, LoadContext, io::Reader},
    prelude::*,
};

use super::{Data, source::name_of};
use crate::{
    curve::CurveFile,
    media::{MOST_PICTURE_BYTES, Survey},
    source::{DataSource, Problem, Problems, SourceFile},
    story::Story,
};

/// The file that stands for the whole story.
pub const STORY: &str = "levels/game.ron";

#[derive(Asset, TypePath)]
pub struct CurveAsset(pub Arc<CurveFile>);

#[derive(Asset, TypePath)]
pub struct StoryAsset(pub Arc<Story>);

/// A whole SVG file. It is kept as text, since its shapes take many times the memory, and only the painter needs them.
#[derive(Asset, TypePath)]
pub struct DrawingAsset(pub Arc<SourceFile>);

pub fn plugin(app: &mut App) {
    let data = app.world().resource::<Data>().0.clone();
    app.init_asset::<CurveAsset>()
        .init_asset::<StoryAsset>()
        .init_asset::<DrawingAsset>()
        .register_asset_loader(CurveLoader)
        .register_asset_loader(StoryLoader(Mutex::new(data)))
        .register_asset_loader(DrawingLoader);
}

/// The asset path of a file within `assets`. It is never parsed, so a `#` or `://` in a name is only text.
pub fn asset_path(within_assets: &str) -> AssetPath<'static> {
    AssetPath::from_path_buf(PathBuf::from("assets").join(within_assets))
}

/// The asset's name and bytes.
pub async fn read_bytes(reader: &mut dyn Reader, context: &LoadContext<'_>) -> Result<(String, Vec<u8>), Problem> {
    let (name, mut bytes) = (name_of(context.path().path()), Vec::new());
    reader.read_to_end(&mut bytes).await.map_err(|error| Problem::in_file(&name, error.to_string()))?;
    Ok((name, bytes))
}

#[derive(TypePath)]
struct CurveLoader;

impl AssetLoader for CurveLoader {
    type Asset = CurveAsset;
    type Settings = ();
    type Error = Problems;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<CurveAsset, Problems> {
        let (name, bytes) = read_bytes(reader, context).await?;
        Ok(CurveAsset(Arc::new(CurveFile::parse(SourceFile::decode(&name, &bytes)?)?)))
    }

    fn extensions(&self) -> &[&str] {
        &["xml"]
    }
}

/// The lock makes loads take turns, so that a slow one cannot finish after a later one and undo it.
#[derive(TypePath)]
struct StoryLoader(Mutex<DataSource>);

impl AssetLoader for StoryLoader {
    type Asset = StoryAsset;
    type Settings = ();
    type Error = Problems;

    async fn load(&self, _: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<StoryAsset, Problems> {
        let data = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        Ok(StoryAsset(Arc::new(Story::load(&data)?)))
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

#[derive(TypePath)]
struct DrawingLoader;

impl AssetLoader for DrawingLoader {
    type Asset = DrawingAsset;
    type Settings = ();
    type Error = Problems;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<DrawingAsset, Problems> {
        let (name, bytes) = read_bytes(reader, context).await?;
        let file = SourceFile::decode_up_to(&name, &bytes, MOST_PICTURE_BYTES)?;
        Survey::of(&file)?;
        Ok(DrawingAsset(Arc::new(file)))
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
}
