//! One loader for each kind of asset that is made from a single file. It fails with [`Problems`], which name the line.

use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;

use super::source::name_of;
use crate::curve::CurveFile;
use crate::media::{MAX_PICTURE_BYTES, SvgInfo};
use crate::source::{Problem, Problems, SourceFile};

#[derive(Asset, TypePath)]
pub struct CurveAsset(pub Arc<CurveFile>);

/// A whole SVG file. It is kept as text, since its shapes take many times the memory, and only the rasteriser needs them.
#[derive(Asset, TypePath)]
pub struct DrawingAsset(pub Arc<SourceFile>);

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
    app.init_asset::<DrawingAsset>().register_asset_loader(FileLoader { extension: "svg", parse: parse_drawing });
}

fn parse_curves(name: &str, bytes: Vec<u8>) -> Result<CurveAsset, Problems> {
    Ok(CurveAsset(Arc::new(CurveFile::parse(SourceFile::decode(name, &bytes)?)?)))
}

fn parse_drawing(name: &str, bytes: Vec<u8>) -> Result<DrawingAsset, Problems> {
    let file = SourceFile::decode_up_to(name, &bytes, MAX_PICTURE_BYTES)?;
    Ok(SvgInfo::of(&file).map(|_| DrawingAsset(Arc::new(file)))?)
}

pub async fn read_to_end(reader: &mut dyn Reader, name: &str) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await.map_err(|error| Problem::in_file(name, error.to_string()))?;
    Ok(bytes)
}
