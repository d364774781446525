//! A diagram as a list of marks, which the window shows and an SVG file holds alike.

use glam::Vec2;
use resvg::tiny_skia::{self, FillRule, LineCap, LineJoin, PathBuilder, Stroke, StrokeDash};

use super::canvas::Canvas;
use super::palette::Paint;
use super::raster::Raster;
use super::svg::svg_text;

const DASH: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Frame {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn around(centre: Vec2, width: f32, height: f32) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    /// A frame placed from this one's corner.
    pub fn part(self, x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::new(self.x + x, self.y + y, width, height)
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        self.part(x, y, self.width - 2.0 * x, self.height - 2.0 * y)
    }

    /// The point at these shares of its width and height.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        Vec2::new(self.x + across * self.width, self.y + down * self.height)
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.at(0.0, 0.0)).all() && point.cmplt(self.at(1.0, 1.0)).all()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub size: f32,
    pub paint: Paint,
    pub align: Align,
    pub is_italic: bool,
}

impl TextStyle {
    pub const fn bold(size: f32, paint: Paint) -> Self {
        Self { size, paint, align: Align::Left, is_italic: false }
    }

    pub const fn italic(size: f32, paint: Paint) -> Self {
        Self { is_italic: true, ..Self::bold(size, paint) }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub points: Vec<Vec2>,
    pub paint: Paint,
    pub width: f32,
    pub is_dashed: bool,
    /// A filled line is closed.
    pub fill: Option<Paint>,
}

impl Line {
    pub fn new(points: impl IntoIterator<Item = Vec2>, paint: Paint, width: f32) -> Self {
        Self { points: points.into_iter().collect(), paint, width, is_dashed: false, fill: None }
    }

    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }

    pub fn filled(self, fill: Paint) -> Self {
        Self { fill: Some(fill), ..self }
    }

    /// The pixels of as much of it as lies within a frame.
    pub fn rasterise(&self, within: Frame, scale: f32) -> Option<Raster> {
        let margin = self.width + 1.0;
        let low = (self.points.iter().copied().reduce(Vec2::min)? - margin).max(within.at(0.0, 0.0));
        let high = (self.points.iter().copied().reduce(Vec2::max)? + margin).min(within.at(1.0, 1.0));
        let mut canvas = low.cmplt(high).all().then(|| Canvas::covering(low, high, scale))??;
        let mut path = PathBuilder::new();
        path.move_to(self.points[0].x, self.points[0].y);
        self.points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
        if self.fill.is_some() {
            path.close();
        }
        let (path, transform) = (path.finish()?, canvas.transform());
        let brush = |Paint([red, green, blue, opacity]): Paint| {
            let mut brush = tiny_skia::Paint::default();
            brush.set_color_rgba8(red, green, blue, opacity);
            brush
        };
        if let Some(fill) = self.fill {
            canvas.pixmap.fill_path(&path, &brush(fill), FillRule::EvenOdd, transform, None);
        }
        let dash = StrokeDash::new(vec![DASH; 2], 0.0).filter(|_| self.is_dashed);
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: self.width, line_cap, line_join, dash, ..Stroke::default() };
        canvas.pixmap.stroke_path(&path, &brush(self.paint), &stroke, transform, None);
        Some(canvas.finish())
    }
}

/// A text is one line, halfway down its frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Rect { frame: Frame, paint: Paint, radius: f32 },

    Text { frame: Frame, text: String, style: TextStyle },
    Line(Line),
}

/// Marks from the back to the front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch(pub Vec<Mark>);

impl Sketch {
    pub fn rect(&mut self, frame: Frame, paint: Paint, radius: f32) {
        self.0.push(Mark::Rect { frame, paint, radius });
    }

    pub fn text(&mut self, frame: Frame, text: impl Into<String>, style: TextStyle) {
        self.0.push(Mark::Text { frame, text: text.into(), style });
    }

    pub fn line(&mut self, line: Line) {
        self.0.push(Mark::Line(line));
    }

    pub fn dot(&mut self, centre: Vec2, radius: f32, paint: Paint, rim: Paint) {
        for (radius, paint) in [(radius + 2.0, rim), (radius, paint)] {
            self.rect(Frame::around(centre.round(), 2.0 * radius, 2.0 * radius), paint, radius);
        }
    }

    pub fn to_svg(&self, size: Vec2) -> String {
        let marks: String = self.0.iter().map(|mark| format!("  {}\n", element(mark))).collect();
        let (width, height) = size.into();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"Libertinus Serif, Georgia, serif\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{marks}</svg>\n"
        )
    }
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Rect { frame: Frame { x, y, width, height }, paint, radius } => {
            let fill = paint.attribute("fill");
            format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" {fill}/>"#)
        }
        Mark::Text { frame, text, style } => {
            let (across, anchor) = match style.align {
                Align::Left => (0.0, "start"),
                Align::Centre => (0.5, "middle"),
                Align::Right => (1.0, "end"),
            };
            let Vec2 { x, y } = frame.at(across, 0.5) + Vec2::Y * style.size * 0.3;
            let face = if style.is_italic { r#"font-style="italic""# } else { r#"font-weight="bold""# };
            let (size, fill, text) = (style.size, style.paint.attribute("fill"), svg_text(text));
            format!(
                r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" text-anchor="{anchor}" {face} {fill}>{text}</text>"#
            )
        }
        Mark::Line(line) => {
            let points: Vec<_> = line.points.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect();
            let (tag, fill) =
                line.fill.map_or(("polyline", r#"fill="none""#.into()), |fill| ("polygon", fill.attribute("fill")));
            let dash = if line.is_dashed { format!(r#" stroke-dasharray="{DASH}""#) } else { String::new() };
            let (points, stroke, width) = (points.join(" "), line.paint.attribute("stroke"), line.width);
            format!(r#"<{tag} points="{points}" {fill} {stroke} stroke-width="{width}"{dash}/>"#)
        }
    }
}
