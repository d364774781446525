//! Puts the translation into force when the language is changed, and whenever its file is saved.

use bevy::asset::AssetPath;
use bevy::prelude::*;
use iyes_progress::prelude::*;

use super::diagnostics::{Diagnostics, Origin, track_reloads};
use super::watcher::FileChanged;
use crate::game::loading::{Data, Language, LoadedTranslation, TranslationAsset};
use crate::game::schedule::{ReloadSystems, Screen};
use crate::source::{DataSource, TextFiles};
use crate::text::translation_file;

/// None for a language that has no file.
#[derive(Resource, Default)]
struct WantedTranslation(Option<Handle<TranslationAsset>>);

pub fn plugin(app: &mut App) {
    let is_outdated = resource_changed::<Language>.or_eager(on_message::<FileChanged>);
    let systems = (request.run_if(is_outdated), track_reloads::<TranslationAsset, true>, apply).chain();
    app.init_resource::<WantedTranslation>()
        .add_systems(PostUpdate, systems.in_set(ReloadSystems::Apply))
        .add_systems(Update, has_arrived.track_progress::<Screen>().run_if(in_state(Screen::Loading)));
}

fn request(
    (language, data, server): (Res<Language>, Res<Data>, Res<AssetServer>),
    mut wanted: ResMut<WantedTranslation>,
) {
    let name = translation_file(&language.0);
    let is_there = data.has_file(&name) || DataSource::BuiltIn.has_file(&name);
    wanted.0 = is_there.then(|| server.load(AssetPath::from_path_buf(name.into())));
}

/// A file that cannot be read leaves the last good one in force.
fn apply(
    (wanted, assets): (Res<WantedTranslation>, Res<Assets<TranslationAsset>>),
    (mut in_force, mut diagnostics): (ResMut<LoadedTranslation>, ResMut<Diagnostics>),
) {
    let newest = wanted.0.as_ref().map_or(Some(default()), |handle| Some(assets.get(handle)?.0.clone()));
    if newest.is_some_and(|newest| in_force.set_if_neq(LoadedTranslation(newest))) {
        diagnostics.set_warnings(Origin::Translation, in_force.faults.clone());
    }
}

fn has_arrived(wanted: Res<WantedTranslation>, server: Res<AssetServer>) -> Progress {
    (!wanted.is_added() && wanted.0.as_ref().is_none_or(|handle| !server.load_state(handle).is_loading())).into()
}
