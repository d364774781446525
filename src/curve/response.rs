//! A curve through a designer's points.

use std::ops::RangeInclusive;

/// How a curve runs between its points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// Straight lines.
    #[default]
    Linear,
    /// A monotone cubic (PCHIP), which never overshoots its points.
    Smooth,
    /// A cubic whose slope at each point is that between its neighbours. It may overshoot.
    CatmullRom,
}

impl Interpolation {
    pub(crate) const ALL: [Self; 3] = [Self::Linear, Self::Smooth, Self::CatmullRom];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Smooth => "smooth",
            Self::CatmullRom => "catmull-rom",
        }
    }
}

/// Why some points make no curve.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CurveError {
    /// There are no points.
    #[error("a curve needs at least one point")]
    Empty,
    /// There are more than 10,000 points.
    #[error("{0} points are more than the limit of 10,000")]
    TooManyPoints(usize),
    /// The two lists differ in length.
    #[error("{inputs} inputs but {outputs} outputs; each input needs one output")]
    Uneven {
        /// How many inputs there are.
        inputs: usize,
        /// How many outputs there are.
        outputs: usize,
    },
    /// A number is infinite, not a number, or too large to calculate with.
    #[error("{0:e} is not a number that a curve can use")]
    Unusable(f64),
    /// An input is there twice.
    #[error("the input {0} is there twice; inputs must rise")]
    Repeated(f64),
    /// An input is lower than the one before.
    #[error("the input {input} comes after {previous}; inputs must rise")]
    Falling {
        /// The input that is out of order.
        input: f64,
        /// The one before it.
        previous: f64,
    },
}

/// A named function through a list of points, such as stamina to top speed.
///
/// ```
/// use second_wind::ResponseCurve;
///
/// let speed = ResponseCurve::new("Max speed per stamina", [0.0, 0.4, 1.0], [10.0, 12.0, 30.0])?;
/// assert_eq!(speed.get_result(0.1), 10.5);
/// # Ok::<(), second_wind::CurveError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ResponseCurve {
    name: String,
    inputs: Vec<f64>,
    outputs: Vec<f64>,
    interpolation: Interpolation,
}

impl ResponseCurve {
    const MAX_POINTS: usize = 10_000;
    /// Leaves room to take differences and slopes without overflow.
    const LARGEST: f64 = 1e100;

    /// A linear curve. The inputs must rise, and each needs one output.
    pub fn new(
        name: impl Into<String>,
        inputs: impl Into<Vec<f64>>,
        outputs: impl Into<Vec<f64>>,
    ) -> Result<Self, CurveError> {
        let (inputs, outputs) = (inputs.into(), outputs.into());
        if inputs.len() != outputs.len() {
            return Err(CurveError::Uneven { inputs: inputs.len(), outputs: outputs.len() });
        } else if inputs.is_empty() {
            return Err(CurveError::Empty);
        } else if inputs.len() > Self::MAX_POINTS {
            return Err(CurveError::TooManyPoints(inputs.len()));
        } else if let Some(&number) = inputs.iter().chain(&outputs).find(|n| n.is_nan() || n.abs() > Self::LARGEST) {
            return Err(CurveError::Unusable(number));
        }
        match inputs.array_windows().find(|[previous, input]| input - previous < 1.0 / Self::LARGEST) {
            Some(&[previous, input]) if input < previous => Err(CurveError::Falling { input, previous }),
            Some(&[_, input]) => Err(CurveError::Repeated(input)),
            None => Ok(Self { name: name.into(), inputs, outputs, interpolation: Interpolation::Linear }),
        }
    }

    /// Stands in for a faulty curve while the rest of a file is checked.
    pub(crate) fn placeholder() -> Self {
        Self { name: String::new(), inputs: vec![0.0], outputs: vec![1.0], interpolation: Interpolation::Linear }
    }

    /// The same points, joined another way.
    #[must_use]
    pub fn with_interpolation(self, interpolation: Interpolation) -> Self {
        Self { interpolation, ..self }
    }

    /// The name that the curve was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The points' inputs, rising.
    pub fn inputs(&self) -> &[f64] {
        &self.inputs
    }

    /// The points' outputs.
    pub fn outputs(&self) -> &[f64] {
        &self.outputs
    }

    /// How the points are joined.
    pub fn interpolation(&self) -> Interpolation {
        self.interpolation
    }

    /// The curve's value. Outside its inputs a curve holds its end values.
    pub fn get_result(&self, input: f64) -> f64 {
        let after = self.inputs.partition_point(|&x| x <= input);
        if after == 0 || after == self.inputs.len() {
            return self.outputs[after.saturating_sub(1)];
        }
        let segment = after - 1;
        self.value_along(segment, (input - self.inputs[segment]) / self.width(segment))
    }

    /// The lowest and highest values anywhere on the curve, overshoot between the points included.
    pub(crate) fn output_range(&self) -> RangeInclusive<f64> {
        let turning_values = (0..self.inputs.len() - 1).flat_map(|segment| {
            let [_, b, c, d] = self.cubic(segment);
            // The roots of the derivative, in the form that holds up as `d` nears zero.
            let q = -(c + (c * c - 3.0 * d * b).sqrt().copysign(c));
            let turns = [q / (3.0 * d), b / q].into_iter().filter(|t| (0.0..1.0).contains(t));
            turns.map(move |t| self.value_along(segment, t))
        });
        let values = self.outputs.iter().copied().chain(turning_values);
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), y| (low.min(y), high.max(y)));
        low..=high
    }

    fn value_along(&self, segment: usize, t: f64) -> f64 {
        let [a, b, c, d] = self.cubic(segment);
        a + t * (b + t * (c + t * d))
    }

    /// The coefficients of a segment's polynomial over 0 to 1, lowest power first.
    fn cubic(&self, segment: usize) -> [f64; 4] {
        let (start, rise) = (self.outputs[segment], self.outputs[segment + 1] - self.outputs[segment]);
        let slope = match self.interpolation {
            Interpolation::Smooth if self.inputs.len() > 2 => Self::monotone_slope,
            Interpolation::CatmullRom => Self::central_slope,
            _ => return [start, rise, 0.0, 0.0],
        };
        let [leaving, arriving] = [segment, segment + 1].map(|point| slope(self, point) * self.width(segment));
        [start, leaving, 3.0 * rise - 2.0 * leaving - arriving, leaving + arriving - 2.0 * rise]
    }

    fn width(&self, segment: usize) -> f64 {
        self.inputs[segment + 1] - self.inputs[segment]
    }

    fn secant(&self, from: usize, to: usize) -> f64 {
        (self.outputs[to] - self.outputs[from]) / (self.inputs[to] - self.inputs[from])
    }

    fn central_slope(&self, point: usize) -> f64 {
        self.secant(point.saturating_sub(1), (point + 1).min(self.inputs.len() - 1))
    }

    /// Fritsch and Butland's weighted harmonic mean, and the three-point rule at the ends.
    fn monotone_slope(&self, point: usize) -> f64 {
        let last = self.inputs.len() - 1;
        let (near, far) = match point {
            0 => (0, 1),
            _ if point == last => (last - 1, last - 2),
            _ => (point - 1, point),
        };
        let (h0, h1) = (self.width(near), self.width(far));
        let (s0, s1) = (self.secant(near, near + 1), self.secant(far, far + 1));
        if point == 0 || point == last {
            let slope = ((2.0 * h0 + h1) * s0 - h0 * s1) / (h0 + h1);
            if slope * s0 > 0.0 { slope.clamp(-3.0 * s0.abs(), 3.0 * s0.abs()) } else { 0.0 }
        } else if s0 * s1 > 0.0 {
            3.0 * (h0 + h1) / ((2.0 * h1 + h0) / s0 + (h1 + 2.0 * h0) / s1)
        } else {
            0.0
        }
    }
}
