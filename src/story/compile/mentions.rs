//! What the story asks of the other files.

use std::collections::BTreeSet;

use crate::{
    source::{Place, Problems, did_you_mean},
    story::{Character, Id},
    tuning::{Allowed, MAX_SPEED, Tuning},
};

#[derive(Debug, Default)]
pub struct Mentions {
    /// Paths within `assets`.
    pub files: Vec<(String, Place)>,
    pub clips: Vec<(Id<Character>, String, Place)>,
    /// Everything that is shown in the game's lettering.
    pub texts: Vec<(String, Place)>,
    /// The names of people, places, things and items, in lower case.
    pub names: BTreeSet<String>,
    /// Faults that do not stop the story from being played, such as a flag that nothing sets.
    pub loose_ends: Problems,
    pub(super) gaits: Vec<(String, Place)>,
    pub(super) parameters: Vec<(String, Allowed, Place)>,
}

impl Mentions {
    /// Whether the curve files have all that the story names.
    pub fn fit(&self, tuning: &Tuning) -> Result<(), Problems> {
        let mut problems = Problems::default();
        let similar = |name: &str| did_you_mean(name, tuning.catalogue.entries().map(|(_, entry)| &entry.name));
        for (prefix, place) in self.gaits.iter().filter(|(prefix, _)| !tuning.has_gait(prefix)) {
            let name = format!("{prefix}: {MAX_SPEED}");
            problems.push(place.problem(format!("no curve file has a Curve named \"{name}\"")));
        }
        for (name, allowed, place) in &self.parameters {
            if tuning.catalogue.find(name).is_none() {
                problems.push(
                    place.problem(format!("no curve file has a Parameter named \"{name}\"")).with_help(similar(name)),
                );
            } else {
                problems.take(tuning.catalogue.parameter(name, *allowed));
            }
        }
        problems.or_value(())
    }
}
