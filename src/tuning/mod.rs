//! Every gameplay number, gathered from the curve files and checked against what the game can use.

mod catalogue;
mod gait;
mod staging;

use std::collections::HashMap;
use std::sync::Arc;

use catalogue::Catalogue;
pub use catalogue::{MAX_SPEED, ValidRange};
use gait::{GAIT_ENTRIES, GaitChanges, read_plain_gait};
use staging::{Staging, TrialRules};

use crate::curve::{CurveFile, name_key, same_name};
use crate::motion::Gait;
use crate::source::{DataSource, Problems};

#[derive(Clone, Debug)]
pub struct Tuning {
    pub catalogue: Catalogue,
    pub staging: Staging,
    pub trials: TrialRules,
    /// The entries that the game reads, or would for someone with their prefix.
    pub names_read: Vec<String>,
    pub pixels_per_metre: f64,
    plain_gait: Gait,
    /// By the key of their prefix, as in "Senator: Max speed per stamina".
    gait_changes: HashMap<String, GaitChanges>,
}

impl Tuning {
    pub fn load(data: &DataSource) -> Result<Self, Problems> {
        Self::new(CurveFile::read_all(data)?)
    }

    pub fn new(files: Vec<Arc<CurveFile>>) -> Result<Self, Problems> {
        let catalogue = Catalogue::new(files)?;
        let mut reader = catalogue.reader();
        let (plain_gait, names) = (read_plain_gait(&mut reader), GAIT_ENTRIES.map(|(name, _)| name));
        let read = |prefix| (name_key(prefix), GaitChanges::read(&mut reader, prefix));
        let gait_changes = catalogue.prefixes(&names).map(read).collect();
        let pixels_per_metre = reader.parameter("Pixels per metre", ValidRange::POSITIVE);
        let (staging, trials) = (Staging::read(&mut reader), TrialRules::read(&mut reader));
        let names_read = reader.finish()?;
        Ok(Self { catalogue, staging, trials, names_read, pixels_per_metre, plain_gait, gait_changes })
    }

    /// The plain entries, with those of each prefix in turn put in their place.
    pub fn gait<'a>(&self, prefixes: impl IntoIterator<Item = &'a str>) -> Gait {
        prefixes.into_iter().fold(self.plain_gait.clone(), |gait, prefix| self.changed_gait(gait, prefix))
    }

    pub fn changed_gait(&self, mut gait: Gait, prefix: &str) -> Gait {
        self.gait_changes.get(&name_key(prefix)).into_iter().for_each(|changes| changes.apply_to(&mut gait));
        gait
    }

    /// A parameter that the story names, and so was checked when the two were put together.
    pub fn value(&self, name: &str) -> f64 {
        self.catalogue.parameter(name, ValidRange::ZERO_OR_MORE).unwrap_or_default()
    }

    /// Whether an entry is one of movement, with or without a prefix, and so may be a curve over stamina.
    pub fn is_of_gait(name: &str) -> bool {
        let own = name.split_once(':').map_or(name, |(_, own)| own);
        GAIT_ENTRIES.iter().any(|(entry, _)| same_name(entry, own))
    }

    pub fn has_gait(&self, prefix: &str) -> bool {
        self.gait_changes.contains_key(&name_key(prefix))
    }
}
