//! Changes a value in a curve file's text, and nothing else in it.

use std::ops::Range;

use quick_xml::escape::escape;

use super::element::numbers_in;
use super::entry::{Entry, Value};
use super::file::CurveFile;
use super::numbers::LoneComma;
use super::response::Interpolation;
use crate::source::{Problem, Splice};

/// How to write numbers into a list, from the closest to the designer's own way to the plainest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    AsTyped,
    DecimalPoints,
    WholeList,
}

/// The points that two versions of a curve have in common at either end.
#[derive(Clone, Copy)]
struct Kept {
    before: usize,
    after: usize,
}

impl CurveFile {
    /// The same file with another value for one entry.
    pub fn with_value(&self, name: &str, value: &Value) -> Result<Self, Problem> {
        let entry = self.entry(name)?;
        // Commas can mean several things, so each attempt is read back, and counts only if it says what was meant.
        let attempt = |style| {
            let edited = Self::parse(self.source.spliced(self.splices(entry, value, style)?)).ok()?;
            edited.entry(name).is_ok_and(|entry| entry.value.is_same_as(value)).then_some(edited)
        };
        let refuse =
            || self.source.problem(entry.output_span.clone(), format!("\"{}\" cannot hold that value", entry.name));
        [Style::AsTyped, Style::DecimalPoints, Style::WholeList].into_iter().find_map(attempt).ok_or_else(refuse)
    }

    fn splices(&self, entry: &Entry, value: &Value, style: Style) -> Option<Vec<Splice>> {
        let (old, new) = match (&entry.value, value) {
            (Value::Curve(old), Value::Curve(new)) => (old, new),
            (&Value::Parameter(old), &Value::Parameter(new)) => {
                return self.relist(&entry.output_span, [&[old], &[new]], Kept { before: 0, after: 0 }, style);
            }
            _ => return self.retag(entry, value),
        };
        let (was, is) = (old.inputs().len(), new.inputs().len());
        let is_same = |a: usize, b: usize| (old.inputs()[a], old.outputs()[a]) == (new.inputs()[b], new.outputs()[b]);
        let before = (0..was.min(is)).take_while(|&at| is_same(at, at)).count();
        let after = (1..=was.min(is) - before).take_while(|&back| is_same(was - back, is - back)).count();
        let kept = Kept { before, after };
        let mut splices = self.relist(entry.input_span.as_ref()?, [old.inputs(), new.inputs()], kept, style)?;
        splices.extend(self.relist(&entry.output_span, [old.outputs(), new.outputs()], kept, style)?);
        if old.interpolation() != new.interpolation() {
            let name = new.interpolation().name();
            splices.push(match &entry.interpolation_span {
                Some(span) => Splice::new(span.clone(), name),
                None => {
                    let quote = self.source.text()[entry.output_span.end..].chars().next()?;
                    let end = entry.output_span.end + quote.len_utf8();
                    Splice::new(end..end, format!(" Interpolation=\"{name}\""))
                }
            });
        }
        Some(splices)
    }

    /// A parameter becomes a curve over stamina, or goes back. The tag is written anew, on the line that it had.
    fn retag(&self, entry: &Entry, value: &Value) -> Option<Vec<Splice>> {
        let list = |numbers: &[f64]| Vec::from_iter(numbers.iter().map(f64::to_string)).join(" ");
        let (kind, numbers, unit) = match value {
            Value::Parameter(value) => ("Parameter", format!("Value=\"{value}\""), "Unit"),
            Value::Curve(it) => {
                let shape = (it.interpolation() != Interpolation::Linear)
                    .then(|| format!(" Interpolation=\"{}\"", it.interpolation().name()));
                let (inputs, outputs, shape) = (list(it.inputs()), list(it.outputs()), shape.unwrap_or_default());
                ("Curve", format!("Input=\"{inputs}\" Output=\"{outputs}\"{shape} InputUnit=\"stamina\""), "OutputUnit")
            }
        };
        let unit = entry.output_unit.as_ref().map(|it| format!(" {unit}=\"{}\"", escape(it))).unwrap_or_default();
        let (tag, rest) = (&self.source.text()[entry.span.clone()], &self.source.text()[entry.span.end..]);
        // The end tag of `<Parameter ...></Parameter>` goes too.
        let extra =
            if tag.ends_with("/>") { 0 } else { rest.find('>').filter(|_| rest.trim_start().starts_with("</"))? + 1 };
        let written = format!("<{kind} Name=\"{}\" {numbers}{unit} />", escape(&entry.name));
        Some(vec![Splice::new(entry.span.start..entry.span.end + extra, written)])
    }

    fn relist(&self, list: &Range<usize>, lists: [&[f64]; 2], kept: Kept, style: Style) -> Option<Vec<Splice>> {
        let [old, new] = lists;
        if style == Style::WholeList {
            let numbers: Vec<_> = new.iter().map(f64::to_string).collect();
            return Some(vec![Splice::new(list.clone(), numbers.join(" "))]);
        }
        let comma = if old.len() == 1 { LoneComma::IsDecimal } else { LoneComma::Separates };
        let numbers =
            numbers_in(&self.source, list.clone(), comma).ok().filter(|numbers| numbers.len() == old.len())?;
        let (text, span) = (self.source.text(), |at: usize| numbers[at].span.clone());
        let has_comma = |at| text.get(span(at)).is_some_and(|number| number.contains(','));
        let point = if style == Style::AsTyped && (0..old.len()).any(has_comma) { "," } else { "." };
        let written = |at: usize| new[at].to_string().replace('.', point);

        let (old_end, new_end) = (old.len() - kept.after, new.len() - kept.after);
        let paired_end = old_end.min(new_end);
        let changed = (kept.before..paired_end).filter(|&at| old[at] != new[at]);
        let mut splices: Vec<_> = changed.map(|at| Splice::new(span(at), written(at))).collect();
        if old_end > paired_end {
            let removed = match paired_end.checked_sub(1) {
                Some(previous) => span(previous).end..span(old_end - 1).end,
                None => span(0).start..span(old_end).start,
            };
            splices.push(Splice::new(removed, ""));
        }
        let gap = match paired_end.max(1).min(old.len() - 1) {
            0 => " ",
            next => text.get(span(next - 1).end..span(next).start)?,
        };
        splices.extend((paired_end..new_end).map(|at| match paired_end.checked_sub(1) {
            Some(previous) => Splice::new(span(previous).end..span(previous).end, format!("{gap}{}", written(at))),
            None => Splice::new(span(0).start..span(0).start, format!("{}{gap}", written(at))),
        }));
        Some(splices)
    }
}

impl Value {
    /// Whether the two give the same numbers, however a curve's name is spelt.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Curve(a), Self::Curve(b)) => {
                (a.inputs(), a.outputs(), a.interpolation()) == (b.inputs(), b.outputs(), b.interpolation())
            }
            _ => self == other,
        }
    }
}
