//! PNG and JPEG files.

use std::cell::OnceCell;
use std::io::Cursor;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use resvg::tiny_skia::{ColorU8, FilterQuality, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};

use crate::source::Problem;

/// In pixels, for a file and for anything that is drawn from one.
pub const MAX_PICTURE_SIDE: f32 = 8192.0;
const MAX_MEGAPIXELS: u64 = 36;

/// A file whose header has been read, and is within the limits.
#[derive(Debug)]
pub struct BitmapFile {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
    /// The right way up.
    pub size: UVec2,
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()
}

fn unreadable(name: &str, error: &ImageError) -> Problem {
    let cause = match error {
        ImageError::Unsupported(_) => "this is not a PNG or JPEG picture".to_owned(),
        other => format!("this is not a whole PNG or JPEG picture: {}", other.to_string().trim()),
    };
    Problem::in_file(name, cause).with_help("export it again".to_owned())
}

impl BitmapFile {
    pub fn new(name: &str, bytes: Arc<Vec<u8>>) -> Result<Self, Problem> {
        use image::metadata::Orientation::*;
        let header = decoder(&bytes).and_then(|mut decoder| Ok((decoder.dimensions(), decoder.orientation()?)));
        let ((x, y), orientation) = header.map_err(|error| unreadable(name, &error))?;
        if x.max(y) as f32 > MAX_PICTURE_SIDE || u64::from(x) * u64::from(y) > MAX_MEGAPIXELS * 1_000_000 {
            let limit = format!("{MAX_PICTURE_SIDE} pixels a side and {MAX_MEGAPIXELS} million in all");
            return Err(Problem::in_file(name, format!("the picture is {x} by {y}, past the limit of {limit}")));
        }
        let is_turned = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
        Ok(Self { name: name.to_owned(), bytes, size: if is_turned { UVec2::new(y, x) } else { UVec2::new(x, y) } })
    }

    pub fn is_png(&self) -> bool {
        image::guess_format(&self.bytes).is_ok_and(|format| format == ImageFormat::Png)
    }

    pub fn decode(&self) -> Result<Bitmap, Problem> {
        let upright = decoder(&self.bytes).and_then(|mut decoder| {
            let (orientation, mut image) = (decoder.orientation()?, DynamicImage::from_decoder(decoder)?);
            image.apply_orientation(orientation);
            Ok(image.into_rgba8())
        });
        let image = upright.map_err(|error| unreadable(&self.name, &error))?;
        let mut pixmap = Pixmap::new(image.width(), image.height())
            .ok_or_else(|| Problem::in_file(&self.name, "the picture is empty"))?;
        for (pixel, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(image.as_chunks().0) {
            *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        Ok(Bitmap { pixmap, half: OnceCell::new() })
    }
}

pub struct Bitmap {
    pixmap: Pixmap,
    /// Shrinking by more than half in one go would skip pixels, so it goes by way of this.
    half: OnceCell<Option<Box<Self>>>,
}

impl Bitmap {
    /// Stretches it over a rectangle of this size, which the transform places.
    pub fn draw(&self, size: Vec2, transform: Transform, quality: FilterQuality, onto: &mut Pixmap) {
        if size.x * transform.sx < self.pixmap.width() as f32 / 2.0
            && let Some(half) = self.half.get_or_init(|| self.halved())
        {
            return half.draw(size, transform, quality, onto);
        }
        self.fill(size, transform, quality, onto);
    }

    fn fill(&self, size: Vec2, transform: Transform, quality: FilterQuality, onto: &mut Pixmap) {
        let stretch = Transform::from_scale(size.x / self.pixmap.width() as f32, size.y / self.pixmap.height() as f32);
        let shader = Pattern::new(self.pixmap.as_ref(), SpreadMode::Pad, quality, 1.0, stretch);
        if let Some(whole) = Rect::from_xywh(0.0, 0.0, size.x, size.y) {
            onto.fill_rect(whole, &Paint { shader, anti_alias: false, ..Paint::default() }, transform, None);
        }
    }

    fn halved(&self) -> Option<Box<Self>> {
        let size = UVec2::new(self.pixmap.width(), self.pixmap.height()) / 2;
        let mut pixmap = Pixmap::new(size.x, size.y)?;
        self.fill(size.as_vec2(), Transform::identity(), FilterQuality::Bilinear, &mut pixmap);
        Some(Box::new(Self { pixmap, half: OnceCell::new() }))
    }
}
