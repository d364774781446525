//! Which languages a data folder has.

use std::collections::BTreeSet;

use super::translation::Translation;
use crate::source::{DataSource, Problem, TEXT_FOLDER, TextFiles};

pub const ORIGINAL_LANGUAGE: &str = "en";

pub fn translation_file(code: &str) -> String {
    format!("{TEXT_FOLDER}/{code}.po")
}

/// The codes of its own translations and of the built-in ones, in the order of the alphabet.
pub fn languages(data: &DataSource) -> BTreeSet<String> {
    let files = [data, &DataSource::BuiltIn].into_iter().flat_map(|data| data.list(TEXT_FOLDER));
    files.filter_map(|file| Some(file.strip_suffix(".po")?.to_owned())).chain([ORIGINAL_LANGUAGE.to_owned()]).collect()
}

pub fn translation_in(data: &DataSource, code: &str) -> Result<Translation, Problem> {
    let name = translation_file(code);
    Translation::parse(&name, &data.read_bytes(&name, Translation::MAX_BYTES)?)
}

/// The first of the wanted languages that it has. "es-MX" is met by "es_MX", or else by "es".
pub fn best_language(data: &DataSource, wanted: impl IntoIterator<Item = String>) -> Option<String> {
    let (known, plain) = (languages(data), |code: &str| code.to_lowercase().replace('_', "-"));
    let find = |code: &str| known.iter().find(|known| plain(known) == code).cloned();
    wanted.into_iter().map(|code| plain(&code)).find_map(|code| find(&code).or_else(|| find(code.split('-').next()?)))
}
