//! The language that is wanted, and the translation that is in force.

use std::sync::Arc;

use bevy::prelude::*;

use super::loaders::FileLoader;
use crate::source::Problems;
use crate::text::{ORIGINAL_LANGUAGE, Translation};

/// By its code.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub struct Language(pub String);

impl Default for Language {
    fn default() -> Self {
        Self(ORIGINAL_LANGUAGE.to_owned())
    }
}

#[derive(Resource, Clone, Default, Deref, PartialEq)]
pub struct LoadedTranslation(pub Arc<Translation>);

#[derive(Asset, TypePath)]
pub struct TranslationAsset(pub Arc<Translation>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Language>().init_resource::<LoadedTranslation>();
    app.init_asset::<TranslationAsset>()
        .register_asset_loader(FileLoader { extension: "po", parse: parse_translation });
}

fn parse_translation(name: &str, bytes: Vec<u8>) -> Result<TranslationAsset, Problems> {
    Ok(TranslationAsset(Arc::new(Translation::parse(name, &bytes)?)))
}
