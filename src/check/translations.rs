//! All that there is to translate, and what is wrong with a translation.

use std::collections::{BTreeSet, HashSet};

use super::assets::Findings;
use crate::media::PictureFiles;
use crate::source::{DataSource, Problems, interface_files};
use crate::story::Story;
use crate::text::{Fit, Message, UiText, translation_in};

/// The interface's, then each story's in the order of its files, and then the lettering of the pictures.
pub fn messages(stories: &[Story], data: &DataSource) -> Result<Vec<Message>, Problems> {
    let mut all = Vec::from_iter(UiText::messages());
    for story in stories {
        let start = all.len();
        all.extend(story.references.texts.iter().cloned());
        all[start..].sort_by(|a, b| a.location.cmp(&b.location));
    }
    let named = stories.iter().flat_map(|story| &story.references.files).map(|(path, _)| format!("assets/{path}"));
    for name in BTreeSet::from_iter(interface_files().chain(named).filter(|name| name.ends_with(".svg"))) {
        all.extend(PictureFiles::read(data, &name)?.lettering()?.into_iter().map(|lettering| {
            Message {
                context: Some(name.clone()),
                text: lettering.text,
                note: lettering
                    .places
                    .map_or(String::new(), |places| format!("It has room for {places} letters, and no spaces.")),
                location: lettering.location,
                fit: lettering.places.map_or(Fit::Lettering, Fit::Letters),
            }
        }));
    }
    Ok(all)
}

/// How much of the game a translation covers. Each text counts once.
pub struct Coverage {
    pub untranslated: usize,
    pub all: usize,
}

/// None if its file cannot be read.
pub fn check_translation(
    messages: &[Message],
    data: &DataSource,
    code: &str,
    found: &mut Findings,
) -> Option<Coverage> {
    let translation = found.errors.take(translation_in(data, code))?;
    let (mut seen, mut untranslated) = (HashSet::new(), 0);
    for message in messages {
        let is_new = seen.insert((&message.context, &message.text));
        let Some((text, location)) = translation.entry(message.context.as_deref(), &message.text) else {
            untranslated += usize::from(is_new);
            continue;
        };
        found.warnings.extend(message.excess(text).map(|times| {
            let most = (text.chars().count() as f32 / times).floor();
            location
                .problem(format!("\"{text:.60}\" does not fit its place"))
                .with_help(format!("shorten it to about {most} letters"))
        }));
    }
    found.errors.extend(translation.faults);
    Some(Coverage { untranslated, all: seen.len() })
}
