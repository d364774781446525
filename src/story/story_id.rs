//! Which story of a data folder. The first lies in `levels`, and each further one in a folder of it.

use serde::{Deserialize, Serialize};

use crate::source::TextFiles;

/// The name of a further story's folder. The first story has none, and is the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoryId(pub Option<String>);

impl StoryId {
    /// In the order that they are meant to be played in: the first, and then by name.
    pub fn all(data: &dyn TextFiles) -> Vec<Self> {
        let further = data.list("levels").into_iter().map(|name| Self(Some(name)));
        [Self::default()].into_iter().chain(further.filter(|id| data.has_file(&id.game_file()))).collect()
    }

    pub fn is_first(&self) -> bool {
        self.0.is_none()
    }

    pub fn folder(&self) -> String {
        self.0.as_ref().map_or("levels".to_owned(), |name| format!("levels/{name}"))
    }

    pub fn game_file(&self) -> String {
        format!("{}/game.ron", self.folder())
    }

    /// The path within `assets` of this story's own version of a picture of `assets/art`, if it has one.
    pub(super) fn own_art(&self, data: &dyn TextFiles, path: &str) -> Option<String> {
        let own = format!("art/{}/{path}", self.0.as_ref()?);
        (!data.picture_files(&format!("assets/{own}")).is_empty()).then_some(own)
    }
}
