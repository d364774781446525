//! Serves `assets` and `levels` to the asset server. An asset's path is the name that errors give it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};

use bevy::asset::AssetPath;
use bevy::asset::io::{AssetReader, AssetReaderError, PathStream, Reader, VecReader};
use bevy::prelude::*;

use crate::media::MAX_SOUND_BYTES;
use crate::source::{DataSource, Problem, TextFiles};

#[derive(Resource, Clone, Deref)]
pub struct Data(pub DataSource);

/// The server owns the loaders and watchers, so they may only hold it weakly, through this.
#[derive(Resource, Default)]
pub struct ServerLink(Arc<OnceLock<AssetServer>>);

#[derive(Clone)]
pub struct WeakServer(Weak<OnceLock<AssetServer>>);

impl ServerLink {
    pub fn downgrade(&self) -> WeakServer {
        WeakServer(Arc::downgrade(&self.0))
    }
}

impl WeakServer {
    pub fn upgrade(&self) -> Option<AssetServer> {
        self.0.upgrade()?.get().cloned()
    }
}

pub fn plugin(app: &mut App) {
    app.world().resource::<ServerLink>().0.get_or_init(|| app.world().resource::<AssetServer>().clone());
}

/// The asset path of a file within `assets`. It is never parsed, so a `#` or `://` in a name is only text.
pub fn asset_path(within_assets: &str) -> AssetPath<'static> {
    AssetPath::from_path_buf(PathBuf::from("assets").join(within_assets))
}

/// With forward slashes on every system.
pub fn name_of(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// What went wrong in a [`DataReader`], in its own words.
pub fn read_problem(name: &str, error: &AssetReaderError) -> Problem {
    Problem::in_file(name, if let AssetReaderError::Io(cause) = error { cause.to_string() } else { error.to_string() })
}

pub struct DataReader(pub DataSource);

impl AssetReader for DataReader {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let bytes = self.0.read_bytes(&self.0.picture_file(&name_of(path)), MAX_SOUND_BYTES);
        Ok(VecReader::new(bytes.map_err(|problem| std::io::Error::other(problem.cause))?.into_owned()))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        Err::<VecReader, _>(AssetReaderError::NotFound(path.to_owned()))
    }

    async fn read_directory<'a>(&'a self, path: &'a Path) -> Result<Box<PathStream>, AssetReaderError> {
        let paths: Vec<PathBuf> = self.0.list(&name_of(path)).iter().map(|name| path.join(name)).collect();
        Ok(Box::new(bevy::tasks::futures_lite::stream::iter(paths)))
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(!self.0.list(&name_of(path)).is_empty())
    }
}
