//! The loaders of curves and pictures. Each fails with [`Problems`], which name the line.

use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;

use super::source::{Data, name_of};
use crate::curve::CurveFile;
use crate::media::PictureFiles;
use crate::source::{DataSource, Problem, Problems, SourceFile};

#[derive(Asset, TypePath)]
pub struct CurveAsset(pub Arc<CurveFile>);

/// Its path ends in `.svg`, whichever kind of file is there.
#[derive(Asset, TypePath)]
pub struct DrawingAsset(pub Arc<PictureFiles>);

/// Reads what a picture's file links to, and its painted layers, beside the file itself.
#[derive(TypePath)]
struct DrawingLoader(DataSource);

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
        let name = self.0.picture_file(&name_of(context.path().path()));
        Ok(DrawingAsset(Arc::new(PictureFiles::from_bytes(&self.0, &name, read_to_end(reader, &name).await?)?)))
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
}

#[derive(TypePath)]
pub struct FileLoader<A> {
    pub extension: &'static str,
    /// From the file's name and bytes.
    pub parse: fn(&str, Vec<u8>) -> Result<A, Problems>,
}

impl<A: Asset> AssetLoader for FileLoader<A> {
    type Asset = A;
    type Settings = ();
    type Error = Problems;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<A, Problems> {
        let name = name_of(context.path().path());
        (self.parse)(&name, read_to_end(reader, &name).await?)
    }

    fn extensions(&self) -> &[&str] {
        std::slice::from_ref(&self.extension)
    }
}

pub fn plugin(app: &mut App) {
    app.init_asset::<CurveAsset>().register_asset_loader(FileLoader { extension: "xml", parse: parse_curves });
    let data = app.world().resource::<Data>().0.clone();
    app.init_asset::<DrawingAsset>().register_asset_loader(DrawingLoader(data));
}

fn parse_curves(name: &str, bytes: Vec<u8>) -> Result<CurveAsset, Problems> {
    Ok(CurveAsset(Arc::new(CurveFile::parse(SourceFile::decode(name, &bytes)?)?)))
}

pub async fn read_to_end(reader: &mut dyn Reader, name: &str) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await.map_err(|error| Problem::in_file(name, error.to_string()))?;
    Ok(bytes)
}
