//! Every gameplay number, gathered from the curve files and checked against what the game can use.

mod catalogue;
mod gait;
mod staging;

use std::collections::HashMap;
use std::sync::Arc;

use catalogue::Catalogue;
pub use catalogue::{MAX_SPEED, ValidRange};
use staging::{Staging, TrialRules};

use crate::curve::{CurveFile, name_key};
use crate::motion::{DepthScale, Gait, Ground};
use crate::source::{DataSource, Problems};

#[derive(Clone, Debug)]
pub struct Tuning {
    pub catalogue: Catalogue,
    pub staging: Staging,
    pub trials: TrialRules,
    /// The entries that the game reads, or would for someone with their prefix.
    pub names_read: Vec<String>,
    pixels_per_metre: f64,
    hero: Gait,
    /// By the key of their prefix, as in "Senator: Max speed per stamina".
    other_gaits: HashMap<String, Gait>,
}

impl Tuning {
    pub fn load(data: &DataSource) -> Result<Self, Problems> {
        Self::new(CurveFile::read_all(data)?)
    }

    pub fn new(files: Vec<Arc<CurveFile>>) -> Result<Self, Problems> {
        let catalogue = Catalogue::new(files)?;
        let mut reader = catalogue.reader();
        let hero = Gait::read(&mut reader, None);
        let other_gaits =
            catalogue.prefixes().map(|prefix| (name_key(prefix), Gait::read(&mut reader, Some(prefix)))).collect();
        let pixels_per_metre = reader.parameter("Pixels per metre", ValidRange::POSITIVE);
        let (staging, trials) = (Staging::read(&mut reader), TrialRules::read(&mut reader));
        let names_read = reader.finish()?;
        Ok(Self { catalogue, staging, trials, names_read, pixels_per_metre, hero, other_gaits })
    }

    /// The gait with this prefix, or the hero's.
    pub fn gait(&self, prefix: Option<&str>) -> &Gait {
        prefix.and_then(|prefix| self.other_gaits.get(&name_key(prefix))).unwrap_or(&self.hero)
    }

    pub fn has_gait(&self, prefix: &str) -> bool {
        self.other_gaits.contains_key(&name_key(prefix))
    }

    pub fn ground<'a>(&self, scale: &'a DepthScale) -> Ground<'a> {
        Ground { scale, pixels_per_metre: self.pixels_per_metre }
    }
}
