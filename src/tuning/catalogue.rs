//! The curves and parameters of all files, by name.

use std::{collections::HashSet, fmt, sync::Arc};

use indexmap::IndexMap;

use super::MAX_SPEED;
use crate::{
    curve::{CurveFile, Entry, ResponseCurve, Value, name_key, same_name},
    source::{MAIN_CURVE_FILE, Problem, Problems, did_you_mean},
};

/// The values that the game can use for some number.
#[derive(Clone, Copy, Debug)]
pub struct Allowed {
    zero: bool,
    highest: f64,
}

impl Allowed {
    const HUGE: f64 = 1e6;
    pub const POSITIVE: Self = Self { zero: false, highest: Self::HUGE };
    pub const ZERO_OR_MORE: Self = Self { zero: true, highest: Self::HUGE };
    pub const POSITIVE_SHARE: Self = Self { zero: false, highest: 1.0 };
    pub const SHARE: Self = Self { zero: true, highest: 1.0 };

    fn admits(self, value: f64) -> bool {
        (value > 0.0 || (self.zero && value == 0.0)) && value <= self.highest
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} and at most {}", if self.zero { "0 or more" } else { "above zero" }, self.highest)
    }
}

#[derive(Clone, Debug)]
pub struct Catalogue {
    files: Vec<Arc<CurveFile>>,
    /// The index of each name's file, and of its entry there.
    by_name: IndexMap<String, (usize, usize)>,
}

impl Catalogue {
    /// A name in the main file stands in for the same name elsewhere, so anything can be tried out there.
    pub(super) fn new(mut files: Vec<Arc<CurveFile>>) -> Result<Self, Problems> {
        files.sort_by_key(|file| (file.source.name() != MAIN_CURVE_FILE, file.source.name().to_owned()));
        let mut problems = Problems::default();
        let mut by_name = IndexMap::new();
        for (file_index, file) in files.iter().enumerate() {
            for (entry_index, entry) in file.entries.iter().enumerate() {
                let (first_file, first_entry) =
                    *by_name.entry(name_key(&entry.name)).or_insert((file_index, entry_index));
                let first = &files[first_file];
                if first_file != file_index && first.source.name() != MAIN_CURVE_FILE {
                    let place = first.source.place(first.entries[first_entry].output_span.start);
                    problems.push(complaint(file, entry, &format!("is already given at {place}")));
                }
            }
        }
        problems.or_value(Self { files, by_name })
    }

    /// The entries in force, the main file's first.
    pub fn entries(&self) -> impl Iterator<Item = (&Arc<CurveFile>, &Entry)> {
        self.by_name.values().map(|&at| self.entry_at(at))
    }

    pub fn find(&self, name: &str) -> Option<(&Arc<CurveFile>, &Entry)> {
        self.by_name.get(&name_key(name)).map(|&at| self.entry_at(at))
    }

    fn entry_at(&self, (file, entry): (usize, usize)) -> (&Arc<CurveFile>, &Entry) {
        (&self.files[file], &self.files[file].entries[entry])
    }

    /// The prefixes that have a speed curve.
    pub(super) fn prefixes(&self) -> impl Iterator<Item = &str> {
        let split = self.entries().filter_map(|(_, entry)| entry.name.split_once(':'));
        split.filter(|(_, name)| same_name(name, MAX_SPEED)).map(|(prefix, _)| prefix)
    }

    pub fn parameter(&self, name: &str, allowed: Allowed) -> Result<f64, Problem> {
        let (file, entry) = self.find(name).ok_or_else(|| self.missing("Parameter", name))?;
        match entry.value {
            Value::Parameter(value) if allowed.admits(value) => Ok(value),
            Value::Parameter(value) => Err(complaint(file, entry, &format!("is {value}, but must be {allowed}"))),
            Value::Curve(_) => Err(complaint(file, entry, "must be a Parameter, not a Curve")),
        }
    }

    fn curve(&self, name: &str, allowed: Allowed) -> Result<ResponseCurve, Problem> {
        let (file, entry) = self.find(name).ok_or_else(|| self.missing("Curve", name))?;
        let Value::Curve(curve) = &entry.value else {
            return Err(complaint(file, entry, "must be a Curve, not a Parameter"));
        };
        let (lowest, highest) = curve.output_range().into_inner();
        match [lowest, highest].into_iter().find(|&value| !allowed.admits(value)) {
            Some(value) if curve.outputs().contains(&value) => {
                Err(complaint(file, entry, &format!("reaches {value}, but must stay {allowed}")))
            }
            Some(value) => Err(complaint(
                file,
                entry,
                &format!("swings to {value:.2} between its points, but must stay {allowed}"),
            )
            .with_help("Interpolation=\"smooth\" never overshoots".to_owned())),
            None => Ok(curve.clone()),
        }
    }

    /// Points at a likely misspelling of the name where there is one.
    fn missing(&self, kind: &str, name: &str) -> Problem {
        let distance = |entry: &Entry| strsim::levenshtein(&name_key(&entry.name), &name_key(name));
        let similar =
            self.entries().filter(|(_, entry)| entry.name.len().abs_diff(name.len()) <= 3 && distance(entry) <= 3);
        let cause = format!("the game needs a {kind} named \"{name}\", and no curve file has one");
        match similar.min_by_key(|(_, entry)| distance(entry)) {
            Some((file, entry)) => file
                .source
                .problem(entry.output_span.clone(), cause)
                .with_help(format!("is \"{}\" misspelt?", entry.name)),
            None => Problem::in_file(if same_name(name, MAX_SPEED) { MAIN_CURVE_FILE } else { "assets/curves" }, cause),
        }
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader { catalogue: self, asked_for: HashSet::new(), problems: Problems::default() }
    }
}

fn complaint(file: &CurveFile, entry: &Entry, what: &str) -> Problem {
    file.source.problem(entry.output_span.clone(), format!("\"{}\" {what}", entry.name))
}

/// Hands out stand-ins for faulty values, so that one pass finds every fault.
pub(super) struct Reader<'a> {
    pub catalogue: &'a Catalogue,
    asked_for: HashSet<String>,
    problems: Problems,
}

impl Reader<'_> {
    pub fn parameter(&mut self, name: &str, allowed: Allowed) -> f64 {
        self.asked_for.insert(name_key(name));
        self.problems.take(self.catalogue.parameter(name, allowed)).unwrap_or(1.0)
    }

    pub fn curve(&mut self, name: &str, allowed: Allowed) -> ResponseCurve {
        self.asked_for.insert(name_key(name));
        self.problems.take(self.catalogue.curve(name, allowed)).unwrap_or_else(ResponseCurve::placeholder)
    }

    /// Also refuses a misspelt entry of a gait, which would otherwise quietly leave the hero's value in force.
    pub fn finish(mut self) -> Result<(), Problems> {
        let catalogue = self.catalogue;
        for (file, entry) in catalogue.entries().filter(|(_, entry)| !self.asked_for.contains(&name_key(&entry.name))) {
            if let Some((prefix, name)) = entry.name.split_once(':')
                && catalogue.prefixes().any(|known| same_name(known, prefix))
            {
                let plain_names =
                    catalogue.entries().map(|(_, known)| &known.name).filter(|known| !known.contains(':'));
                self.problems.push(
                    complaint(file, entry, "is not a number of a gait")
                        .with_help(did_you_mean(name.trim(), plain_names)),
                );
            }
        }
        self.problems.or_value(())
    }
}
