//! The curves and parameters of all files, by name.

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;

use crate::curve::{CurveFile, Entry, ResponseCurve, Value, name_key, same_name};
use crate::source::{DataSource, MAIN_CURVE_FILE, Problem, Problems, did_you_mean};

pub const MAX_SPEED: &str = "Max speed per stamina";

/// The values that the game can use for some number.
#[derive(Clone, Copy, Debug, derive_more::Display)]
#[display("{} and at most {highest}", if *zero { "0 or more" } else { "above zero" })]
pub struct ValidRange {
    zero: bool,
    highest: f64,
}

impl ValidRange {
    const HUGE: f64 = 1e6;
    pub const POSITIVE: Self = Self { zero: false, highest: Self::HUGE };
    pub const ZERO_OR_MORE: Self = Self { zero: true, highest: Self::HUGE };
    pub const POSITIVE_SHARE: Self = Self { zero: false, highest: 1.0 };
    /// Short enough for a script to wait out.
    pub const UP_TO_HALF_AN_HOUR: Self = Self { zero: false, highest: 1800.0 };
    pub const SHARE: Self = Self { zero: true, highest: 1.0 };

    fn admits(self, value: f64) -> bool {
        (value > 0.0 || (self.zero && value == 0.0)) && value <= self.highest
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
                    let location = first.source.location(first.entries[first_entry].output_span.start);
                    problems.push(complaint(file, entry, &format!("is already given at {location}")));
                }
            }
        }
        problems.or_value(Self { files, by_name })
    }

    /// The entries in force, the main file's first.
    pub fn entries(&self) -> impl Iterator<Item = (&Arc<CurveFile>, &Entry)> {
        self.by_name.values().map(|&at| self.entry_at(at))
    }

    pub fn files(&self) -> &[Arc<CurveFile>] {
        &self.files
    }

    pub fn find(&self, name: &str) -> Option<(&Arc<CurveFile>, &Entry)> {
        self.by_name.get(&name_key(name)).map(|&at| self.entry_at(at))
    }

    fn entry_at(&self, (file, entry): (usize, usize)) -> (&Arc<CurveFile>, &Entry) {
        (&self.files[file], &self.files[file].entries[entry])
    }

    /// The prefixes that stand before any of these names.
    pub(super) fn prefixes<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = &'a str> {
        let split = self.entries().filter_map(|(_, entry)| entry.name.split_once(':'));
        split.filter(|(_, own)| names.iter().any(|name| same_name(own, name))).map(|(prefix, _)| prefix)
    }

    pub fn parameter(&self, name: &str, allowed: ValidRange) -> Result<f64, Problem> {
        let (file, entry) = self.find(name).ok_or_else(|| self.missing("Parameter", name))?;
        match entry.value {
            Value::Parameter(value) if allowed.admits(value) => Ok(value),
            Value::Parameter(value) => Err(complaint(file, entry, &format!("is {value}, but must be {allowed}"))),
            Value::Curve(_) => Err(complaint(file, entry, "must be a Parameter, not a Curve")),
        }
    }

    fn curve(&self, name: &str, allowed: ValidRange) -> Result<ResponseCurve, Problem> {
        let (file, entry) = self.find(name).ok_or_else(|| self.missing("Curve", name))?;
        let Value::Curve(curve) = &entry.value else {
            return Err(complaint(file, entry, "must be a Curve, not a Parameter"));
        };
        let (lowest, highest) = curve.output_range().into_inner();
        let Some(value) = [lowest, highest].into_iter().find(|&it| !allowed.admits(it)) else {
            return Ok(curve.clone());
        };
        let refuse = |how: String| complaint(file, entry, &format!("{how}, but must stay {allowed}"));
        if curve.outputs().contains(&value) {
            return Err(refuse(format!("reaches {value}")));
        }
        let help = "Interpolation=\"smooth\" never overshoots".to_owned();
        Err(refuse(format!("swings to {value:.2} between its points")).with_help(help))
    }

    /// Points at a likely misspelling of the name where there is one.
    fn missing(&self, kind: &str, name: &str) -> Problem {
        let distance = |entry: &Entry| strsim::levenshtein(&name_key(&entry.name), &name_key(name));
        let similar =
            self.entries().filter(|(_, entry)| entry.name.len().abs_diff(name.len()) <= 3 && distance(entry) <= 3);
        let cause = format!("the game needs a {kind} named \"{name}\", and no curve file has one");
        let Some((file, entry)) = similar.min_by_key(|(_, entry)| distance(entry)) else {
            return Problem::in_file(if same_name(name, MAX_SPEED) { MAIN_CURVE_FILE } else { "assets/curves" }, cause);
        };
        file.source.problem(entry.output_span.clone(), cause).with_help(format!("is \"{}\" misspelt?", entry.name))
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader { catalogue: self, asked_for: IndexMap::new(), problems: Problems::default() }
    }
}

fn complaint(file: &CurveFile, entry: &Entry, what: &str) -> Problem {
    file.source.problem(entry.output_span.clone(), format!("\"{}\" {what}", entry.name))
}

/// Hands out stand-ins for faulty values, so that one pass finds every fault.
pub(super) struct Reader<'a> {
    pub catalogue: &'a Catalogue,
    /// Each name as the game spells it, by its key.
    asked_for: IndexMap<String, String>,
    problems: Problems,
}

impl Reader<'_> {
    pub fn parameter(&mut self, name: &str, allowed: ValidRange) -> f64 {
        self.ask_for(name);
        self.problems.take(self.catalogue.parameter(name, allowed)).unwrap_or(1.0)
    }

    fn curve(&mut self, name: &str, allowed: ValidRange) -> ResponseCurve {
        self.ask_for(name);
        self.problems.take(self.catalogue.curve(name, allowed)).unwrap_or_else(ResponseCurve::placeholder)
    }

    /// A parameter comes as a curve with one point.
    pub fn curve_or_parameter(&mut self, name: &str, allowed: ValidRange) -> ResponseCurve {
        let is_curve = |(_, entry): (_, &Entry)| matches!(entry.value, Value::Curve(_));
        if self.catalogue.find(name).map_or(name.ends_with("per stamina"), is_curve) {
            return self.curve(name, allowed);
        }
        ResponseCurve::new(name, [0.0], [self.parameter(name, allowed)])
            .unwrap_or_else(|_| ResponseCurve::placeholder())
    }

    /// For an entry that a data folder need not have.
    pub fn parameter_or_built_in(&mut self, name: &str, allowed: ValidRange) -> f64 {
        self.ask_for(name);
        let supplied = self.built_in_for(name).and_then(|it| it.parameter(name, allowed).ok());
        supplied.unwrap_or_else(|| self.parameter(name, allowed))
    }

    /// As [`Self::parameter_or_built_in`].
    pub fn curve_or_built_in(&mut self, name: &str, allowed: ValidRange) -> ResponseCurve {
        self.ask_for(name);
        self.built_in_for(name).and_then(|it| it.curve(name, allowed).ok()).unwrap_or_else(|| self.curve(name, allowed))
    }

    /// As [`Self::parameter_or_built_in`].
    pub fn entry_or_built_in(&mut self, name: &str, allowed: ValidRange) -> ResponseCurve {
        self.ask_for(name);
        match self.built_in_for(name) {
            Some(built_in) => built_in.reader().curve_or_parameter(name, allowed),
            None => self.curve_or_parameter(name, allowed),
        }
    }

    fn ask_for(&mut self, name: &str) {
        self.asked_for.insert(name_key(name), name.to_owned());
    }

    fn built_in_for(&self, name: &str) -> Option<&'static Catalogue> {
        static BUILT_IN: LazyLock<Option<Catalogue>> =
            LazyLock::new(|| CurveFile::read_all(&DataSource::BuiltIn).and_then(Catalogue::new).ok());
        self.catalogue.find(name).map_or_else(|| BUILT_IN.as_ref(), |_| None)
    }

    /// Also refuses a misspelt entry of a gait, which would otherwise quietly leave the plain value in force.
    /// Returns the names that were asked for.
    pub fn finish(mut self) -> Result<Vec<String>, Problems> {
        let catalogue = self.catalogue;
        for (file, entry) in
            catalogue.entries().filter(|(_, entry)| !self.asked_for.contains_key(&name_key(&entry.name)))
        {
            if let Some((prefix, name)) = entry.name.split_once(':')
                && catalogue.prefixes(&[MAX_SPEED]).any(|known| same_name(known, prefix))
            {
                let plain_names = catalogue.entries().map(|(_, it)| &it.name).filter(|it| !it.contains(':'));
                let help = did_you_mean(name.trim(), plain_names);
                self.problems.push(complaint(file, entry, "is not a number of a gait").with_help(help));
            }
        }
        self.problems.or_value(self.asked_for.into_values().collect())
    }
}
