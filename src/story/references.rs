//! What the story asks of the other files.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{CharacterId, RoomId};
use crate::curve::{CurveFile, Entry, name_key, same_name};
use crate::source::{Problem, Problems, SourceLocation, did_you_mean};
use crate::text::Message;
use crate::tuning::{MAX_SPEED, Tuning, ValidRange};

#[derive(Debug, Default)]
pub struct References {
    /// Paths within `assets`.
    pub files: Vec<(String, SourceLocation)>,
    pub clips: Vec<(CharacterId, String, SourceLocation)>,
    /// Each place where a file gives the id of a hotspot or a spot, so that the editor can rename it.
    pub mentions: Vec<Mention>,
    /// Everything that is shown in the game's lettering.
    pub texts: Vec<Message>,
    /// The names of people, places, things and items, in lower case.
    pub names: BTreeSet<String>,
    /// Faults that do not stop the story from being played, such as a flag that nothing sets.
    pub loose_ends: Problems,
    pub(super) gaits: Vec<(String, SourceLocation)>,
    pub(super) parameters: Vec<(String, ValidRange, SourceLocation)>,
    /// None if one of them cannot be read.
    of_all_stories: Option<CurveUses>,
}

#[derive(Debug)]
pub struct Mention {
    /// The room of the hotspot or the spot.
    pub room: RoomId,
    pub file: Arc<str>,
    pub span: std::ops::Range<usize>,
}

#[derive(Clone, Debug, Default)]
struct CurveUses {
    prefixes: Vec<String>,
    parameters: Vec<String>,
}

impl References {
    /// The stories of a data folder have one set of curve files between them.
    pub(super) fn share(all: Vec<Option<&mut Self>>) {
        let Some(all) = all.into_iter().collect::<Option<Vec<_>>>() else { return };
        let prefixes = all.iter().flat_map(|it| &it.gaits).map(|(prefix, _)| prefix.clone()).collect();
        let parameters = all.iter().flat_map(|it| &it.parameters).map(|(name, ..)| name.clone()).collect();
        let uses = CurveUses { prefixes, parameters };
        all.into_iter().for_each(|references| references.of_all_stories = Some(uses.clone()));
    }

    /// A warning for each entry of the curve files that neither the game nor any story reads.
    pub fn unread_entries(&self, tuning: &Tuning) -> Vec<Problem> {
        let Some(uses) = &self.of_all_stories else { return Vec::new() };
        let is_used = |prefix: &str| uses.prefixes.iter().any(|used| same_name(used, prefix));
        let of_game = tuning.names_read.iter().filter(|name| name.split_once(':').is_none_or(|it| is_used(it.0)));
        let read: Vec<&String> = of_game.chain(&uses.parameters).collect();
        let keys: BTreeSet<String> = read.iter().map(|name| name_key(name)).collect();
        let unread = tuning.catalogue.entries().filter(|(_, entry)| !keys.contains(&name_key(&entry.name)));
        let warn = |(file, entry): (&Arc<CurveFile>, &Entry)| {
            let problem = file.source.problem(entry.output_span.clone(), format!("nothing reads \"{}\"", entry.name));
            problem.with_help(did_you_mean(&entry.name, &read))
        };
        unread.map(warn).collect()
    }

    /// Whether the curve files have all that the story names.
    pub fn fit(&self, tuning: &Tuning) -> Result<(), Problems> {
        let mut problems = Problems::default();
        let similar = |name: &str| did_you_mean(name, tuning.catalogue.entries().map(|(_, entry)| &entry.name));
        for (prefix, location) in self.gaits.iter().filter(|(prefix, _)| !tuning.has_gait(prefix)) {
            let cause =
                format!("no curve file has an entry of movement with this prefix, such as \"{prefix}: {MAX_SPEED}\"");
            problems.push(location.problem(cause));
        }
        for (name, allowed, location) in &self.parameters {
            if tuning.catalogue.find(name).is_none() {
                let problem = location.problem(format!("no curve file has a Parameter named \"{name}\""));
                problems.push(problem.with_help(similar(name)));
            } else {
                problems.take(tuning.catalogue.parameter(name, *allowed));
            }
        }
        problems.or_value(())
    }
}
