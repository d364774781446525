//! Turns the attributes of one `Curve` or `Parameter` element into an entry.

use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;
use quick_xml::events::attributes::AttrError;

use super::entry::{Entry, Value};
use super::numbers::{LoneComma, Number, read_list};
use super::response::{CurveError, Interpolation, ResponseCurve};
use crate::source::{Problem, SourceFile, did_you_mean};

type Span = std::ops::Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Curve,
    Parameter,
}

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Curve, Self::Parameter].into_iter().find(|kind| name.eq_ignore_ascii_case(&format!("{kind:?}")))
    }

    fn attributes(self) -> &'static [&'static str] {
        match self {
            Self::Curve => &["Name", "Input", "Output", "Interpolation", "InputUnit", "OutputUnit"],
            Self::Parameter => &["Name", "Value", "Unit"],
        }
    }
}

pub struct Element<'a> {
    file: &'a SourceFile,
    kind: Kind,
    span: Span,
    /// Where the text of each attribute stands, by its proper spelling.
    attributes: Vec<(&'static str, Span)>,
}

impl<'a> Element<'a> {
    pub fn carries_numbers(tag: &BytesStart) -> bool {
        let is_numeric = |key: &str| ["Input", "Output", "Value"].iter().any(|name| key.eq_ignore_ascii_case(name));
        tag.attributes().with_checks(false).map_while(Result::ok).any(|it| is_numeric(it.key.into_inner()))
    }

    /// `tag` borrows from `xml`, whose offsets are those of `file`.
    pub fn read(file: &'a SourceFile, xml: &str, kind: Kind, tag: &BytesStart, span: Span) -> Result<Self, Problem> {
        let span_of = |part: &str| {
            let start = part.as_ptr().addr().saturating_sub(xml.as_ptr().addr());
            start..start + part.len()
        };
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| file.problem(span.clone(), explain(&error, kind)))?;
            if attribute.key.as_namespace_binding().is_some() {
                continue;
            }
            let key = attribute.key.into_inner();
            let Some(&name) = kind.attributes().iter().find(|name| key.eq_ignore_ascii_case(name)) else {
                let choices = || format!("a {kind:?} has {}", kind.attributes().join(", "));
                let problem = file.problem(span_of(key), format!("unknown attribute \"{key:.40}\""));
                return Err(problem.with_help(did_you_mean(key, kind.attributes()).unwrap_or_else(choices)));
            };
            if attributes.iter().any(|(earlier, _)| *earlier == name) {
                return Err(file.problem(span_of(key), format!("{name} is there twice")));
            }
            attributes.push((name, span_of(&attribute.value)));
        }
        Ok(Self { file, kind, span, attributes })
    }

    pub fn entry(&self) -> Result<Entry, Problem> {
        let name = self.text("Name").filter(|name| !name.is_empty()).ok_or_else(|| self.lacks("Name"))?;
        let (value, output) = match self.kind {
            Kind::Curve => (Value::Curve(self.curve(&name)?), "Output"),
            Kind::Parameter => (Value::Parameter(self.parameter()?), "Value"),
        };
        Ok(Entry {
            name,
            value,
            span: self.span.clone(),
            input_unit: self.text("InputUnit"),
            output_unit: self.text("OutputUnit").or_else(|| self.text("Unit")),
            input_span: self.span_of("Input"),
            output_span: self.span_of(output).unwrap_or_default(),
            interpolation_span: self.span_of("Interpolation"),
        })
    }

    fn curve(&self, name: &str) -> Result<ResponseCurve, Problem> {
        let both = |comma| Ok::<_, Problem>((self.numbers("Input", comma)?, self.numbers("Output", comma)?));
        let (mut inputs, mut outputs) = both(LoneComma::Separates)?;
        if inputs.len() + outputs.len() == 3 {
            // One point after all: `Input="0" Output="2,5"`.
            (inputs, outputs) = both(LoneComma::IsDecimal)?;
        }
        let values = |numbers: &[Number]| numbers.iter().map(|number| number.value).collect::<Vec<_>>();
        let curve = ResponseCurve::new(name, values(&inputs), values(&outputs)).map_err(|error| {
            let culprit = match error {
                CurveError::Repeated(input) | CurveError::Falling { input, .. } => {
                    inputs.iter().rfind(|number| number.value == input).map(|number| number.span.clone())
                }
                _ => self.span_of("Output"),
            };
            self.file.problem(culprit.unwrap_or(self.span.clone()), error.to_string())
        })?;
        Ok(curve.with_interpolation(self.interpolation()?))
    }

    fn parameter(&self) -> Result<f64, Problem> {
        match &self.numbers("Value", LoneComma::IsDecimal)?[..] {
            [number] => Ok(number.value),
            list => Err(self.file.problem(self.span.clone(), format!("Value needs one number, not {}", list.len()))),
        }
    }

    fn interpolation(&self) -> Result<Interpolation, Problem> {
        let Some(typed) = self.text("Interpolation").filter(|typed| !typed.is_empty()) else {
            return Ok(Interpolation::Linear);
        };
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        Interpolation::ALL.into_iter().find(|kind| letters(kind.name()) == letters(&typed)).ok_or_else(|| {
            let cause = format!("unknown Interpolation \"{typed:.40}\"; the kinds are linear, smooth and catmull-rom");
            let problem = self.file.problem(self.span_of("Interpolation").unwrap_or_default(), cause);
            problem.with_help(did_you_mean(&typed, Interpolation::ALL.map(Interpolation::name)))
        })
    }

    /// The numbers, with their spans in the file.
    fn numbers(&self, attribute: &str, comma: LoneComma) -> Result<Vec<Number>, Problem> {
        numbers_in(self.file, self.span_of(attribute).ok_or_else(|| self.lacks(attribute))?, comma)
    }

    fn text(&self, attribute: &str) -> Option<String> {
        let text = replace_references(&self.file.text()[self.span_of(attribute)?], |_, letter| letter.to_owned());
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn span_of(&self, attribute: &str) -> Option<Span> {
        self.attributes.iter().find(|(name, _)| *name == attribute).map(|(_, span)| span.clone())
    }

    fn lacks(&self, attribute: &str) -> Problem {
        self.file.problem(self.span.clone(), format!("this {:?} has no {attribute}", self.kind))
    }
}

pub fn numbers_in(file: &SourceFile, list: Span, comma: LoneComma) -> Result<Vec<Number>, Problem> {
    let in_file = |span: Span| list.start + span.start..list.start + span.end;
    // A tool may write a line break or a minus sign as a character reference. Padding keeps the offsets.
    let text = replace_references(&file.text()[list.clone()], |reference, letter| match letter.trim() {
        "" => " ".repeat(reference.len()),
        _ => " ".repeat(reference.len().saturating_sub(letter.len())) + letter,
    });
    let numbers = read_list(&text, comma).map_err(|bad| file.problem(in_file(bad.span), bad.cause))?;
    Ok(numbers.into_iter().map(|number| Number { span: in_file(number.span), ..number }).collect())
}

/// Replaces XML's own references. A bare `&`, or an entity from a DOCTYPE, stays as it was typed.
fn replace_references(text: &str, replace: impl Fn(&str, &str) -> String) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once(';').unwrap_or(("", piece));
        let reference = format!("&{name};");
        match unescape(&reference) {
            Ok(letter) if !name.is_empty() => plain.extend([&replace(&reference, &letter), rest]),
            _ => plain.extend(["&", piece]),
        }
    }
    plain
}

fn explain(error: &AttrError, kind: Kind) -> String {
    match error {
        AttrError::UnquotedValue(_) => format!("a value in this {kind:?} needs quotes around it"),
        _ => format!("this {kind:?} is not a list of Attribute=\"value\"; a quote, an = or its closing /> is missing"),
    }
}
