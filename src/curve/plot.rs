//! Draws a curve with its axes, for the curve editor and for `curve plot`.

use glam::{DVec2, Vec2};

use super::entry::Value;
use super::file::CurveFile;
use super::response::ResponseCurve;
use crate::media::palette::{CREAM, FADED, INK, NAVY, NIGHT, SAND};
use crate::media::sketch::{Align, Frame, Line, Sketch, TextStyle};

/// A range between round numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    step: f64,
}

impl Axis {
    pub fn covering(low: f64, high: f64) -> Self {
        const MAX_STEPS: f64 = 7.0;
        let is_flat = high - low <= (low.abs() * 1e-9).max(1e-100);
        let high = if is_flat { low + low.abs().max(1.0) } else { high };
        let least = (high - low) / MAX_STEPS;
        let power = 10_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().map(|times| times * power).find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power);
        Self { low: (low / step + 1e-9).floor() * step, high: (high / step - 1e-9).ceil() * step, step }
    }

    /// So many times as long, about a value that keeps its place.
    pub fn zoomed(self, about: f64, times: f64) -> Self {
        let [low, high] = [self.low, self.high].map(|end| about + (end - about) * times);
        Self { low, high, ..Self::covering(low, high) }
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        let (first, last) = ((self.low / self.step - 1e-6).ceil(), (self.high / self.step + 1e-6).floor());
        (0..=(last - first) as u32).map(move |tick| (first + f64::from(tick)) * self.step)
    }

    /// The smallest change worth making with a pointer: a power of ten near a hundredth of the range.
    pub fn grain(self) -> f64 {
        10_f64.powf(((self.high - self.low) / 50.0).log10().floor())
    }

    /// The nearest value within the range that is short to write.
    pub fn snap(self, value: f64) -> f64 {
        self.round(value.clamp(self.low, self.high))
    }

    pub fn round(self, value: f64) -> f64 {
        without_noise((value / self.grain()).round() * self.grain())
    }

    fn share(self, value: f64) -> f32 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) as f32
    }
}

/// Rounds to 13 significant digits, so that 12.5 is not written as 12.499999999999998.
pub fn without_noise(value: f64) -> f64 {
    format!("{value:.12e}").parse().unwrap_or(value) + 0.0
}

/// A number as a label shows it.
pub fn format_number(value: f64) -> String {
    let value = without_noise(value);
    if value == 0.0 || (1e-4..1e6).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// Maps a curve's numbers to a part of a sketch, and back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plot {
    pub frame: Frame,
    pub x: Axis,
    pub y: Axis,
}

impl Plot {
    /// Takes in zero, and leaves room above the curves to drag a point into.
    pub fn fitting<'a>(frame: Frame, curves: impl Iterator<Item = &'a ResponseCurve> + Clone) -> Self {
        let span = |values: &mut dyn Iterator<Item = f64>| {
            values.fold((0.0_f64, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
        };
        let (left, right) = span(&mut curves.clone().flat_map(|curve| curve.inputs().iter().copied()));
        let (bottom, top) = span(&mut curves.flat_map(|curve| <[f64; 2]>::from(curve.output_range().into_inner())));
        Self { frame, x: Axis::covering(left, right), y: Axis::covering(bottom, top + (top - bottom) * 0.1) }
    }

    pub fn shows(&self, point: DVec2) -> bool {
        [(self.x, point.x), (self.y, point.y)]
            .iter()
            .all(|(axis, value)| (axis.low - 1e-9..=axis.high + 1e-9).contains(value))
    }

    pub fn place(&self, point: DVec2) -> Vec2 {
        self.frame.at(self.x.share(point.x), 1.0 - self.y.share(point.y))
    }

    pub fn value_at(&self, place: Vec2) -> DVec2 {
        let share = ((place - self.frame.at(0.0, 1.0)) / Vec2::new(self.frame.width, -self.frame.height)).as_dvec2();
        DVec2::new(self.x.low, self.y.low) + share * DVec2::new(self.x.high - self.x.low, self.y.high - self.y.low)
    }

    /// The curve across the whole plot, with its corners exact.
    pub fn trace(&self, curve: &ResponseCurve) -> Vec<Vec2> {
        let samples = (self.frame.width / 4.0).max(1.0) as u32;
        let even = (0..=samples).map(|at| self.x.low + (self.x.high - self.x.low) * f64::from(at) / f64::from(samples));
        let mut inputs: Vec<f64> = even.chain(curve.inputs().iter().copied()).collect();
        inputs.sort_by(f64::total_cmp);
        inputs.into_iter().map(|input| self.place(DVec2::new(input, curve.get_result(input)))).collect()
    }

    /// The numbers stand outside the frame, to its left and below.
    pub fn draw_axes(&self, sketch: &mut Sketch, [input_unit, output_unit]: [Option<&str>; 2]) {
        let (frame, numbers, units) = (self.frame, TextStyle::bold(14.0, INK), TextStyle::italic(16.0, INK));
        for tick in self.x.ticks() {
            let foot = self.place(DVec2::new(tick, self.y.low));
            sketch.rect(Frame::new(foot.x, frame.y, 1.0, frame.height), SAND, 0.0);
            let label = Frame::around(foot + Vec2::Y * 14.0, 70.0, 18.0);
            sketch.text(label, format_number(tick), numbers.aligned(Align::Centre));
        }
        for tick in self.y.ticks() {
            let y = self.place(DVec2::new(self.x.low, tick)).y;
            sketch.rect(Frame::new(frame.x, y, frame.width, 1.0), SAND, 0.0);
            let label = Frame::new(frame.x - 54.0, y - 9.0, 44.0, 18.0);
            sketch.text(label, format_number(tick), numbers.aligned(Align::Right));
        }
        sketch.rect(frame.part(-1.0, 0.0, 2.0, frame.height), INK, 0.0);
        sketch.rect(frame.part(-1.0, frame.height - 1.0, frame.width + 2.0, 2.0), INK, 0.0);
        if let Some(unit) = output_unit {
            sketch.text(frame.part(8.0, 0.0, 200.0, 20.0), format!("{unit:.24}"), units);
        }
        if let Some(unit) = input_unit {
            let corner = frame.part(frame.width - 206.0, frame.height - 22.0, 200.0, 20.0);
            sketch.text(corner, format!("{unit:.24}"), units.aligned(Align::Right));
        }
    }

    pub fn draw_curve(&self, sketch: &mut Sketch, curve: &ResponseCurve) {
        // More than these would hide the line.
        const MAX_DOTS: usize = 100;
        let trace = self.trace(curve);
        let under = trace.iter().copied().chain([self.frame.at(1.0, 1.0), self.frame.at(0.0, 1.0)]);
        sketch.line(Line::new(under, NAVY.with_alpha(0.0), 1.0).filled(NAVY.with_alpha(0.14)));
        sketch.line(Line::new(trace, NAVY, 3.0));
        for point in points(curve).filter(|&point| curve.inputs().len() <= MAX_DOTS && self.shows(point)) {
            sketch.dot(self.place(point), 4.0, CREAM, NAVY);
        }
    }
}

pub fn points(curve: &ResponseCurve) -> impl Iterator<Item = DVec2> + '_ {
    curve.inputs().iter().zip(curve.outputs()).map(|(&input, &output)| DVec2::new(input, output))
}

/// A card for each curve of the file, two abreast, and its parameters below them.
pub fn to_svg(file: &CurveFile) -> String {
    const CARD: Vec2 = Vec2::new(600.0, 300.0);
    const GAP: f32 = 12.0;
    const ROW: f32 = 26.0;
    let (mut curves, mut parameters) = (Vec::new(), Vec::new());
    for entry in &file.entries {
        match &entry.value {
            Value::Curve(curve) => curves.push((entry, curve)),
            Value::Parameter(value) => parameters.push((entry, *value)),
        }
    }
    let columns = curves.len().clamp(1, 2);
    let cards = Vec2::new(columns as f32, curves.len().div_ceil(columns) as f32) * (CARD + GAP) + GAP;
    let size = cards + Vec2::Y * if parameters.is_empty() { 0.0 } else { parameters.len() as f32 * ROW + GAP };

    let mut sketch = Sketch::default();
    sketch.rect(Frame::new(0.0, 0.0, size.x, size.y), NIGHT, 0.0);
    for (index, (entry, curve)) in curves.into_iter().enumerate() {
        let corner = Vec2::new((index % columns) as f32, (index / columns) as f32) * (CARD + GAP) + GAP;
        let card = Frame::new(corner.x, corner.y, CARD.x, CARD.y);
        sketch.rect(card, CREAM, 10.0);
        let title = card.part(16.0, 8.0, CARD.x - 32.0, 26.0);
        sketch.text(title, format!("{:.56}", entry.name), TextStyle::bold(18.0, INK));
        sketch.text(title, curve.interpolation().name(), TextStyle::italic(15.0, FADED).aligned(Align::Right));
        let plot = Plot::fitting(card.part(58.0, 46.0, CARD.x - 84.0, CARD.y - 80.0), [curve].into_iter());
        plot.draw_axes(&mut sketch, entry.units());
        plot.draw_curve(&mut sketch, curve);
    }
    for (index, (entry, value)) in parameters.into_iter().enumerate() {
        let row = Frame::new(2.0 * GAP, cards.y + index as f32 * ROW, CARD.x - 2.0 * GAP, ROW);
        let value = format!("{} {:.24}", format_number(value), entry.output_unit.as_deref().unwrap_or_default());
        sketch.text(row, format!("{:.60}", entry.name), TextStyle::italic(16.0, CREAM));
        sketch.text(row, value.trim_end(), TextStyle::bold(16.0, CREAM).aligned(Align::Right));
    }
    sketch.to_svg(size)
}
