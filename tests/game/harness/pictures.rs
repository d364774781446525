//! Pictures to feed the game, and ways to look at what it makes of them.

use std::io::Cursor;

use glam::{IVec2, UVec2, Vec2};
use image::{ImageFormat, Rgba, RgbaImage};
use second_wind::media::{Drawing, PictureFiles, Raster};
use second_wind::source::{DataSource, Problem};

pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];

/// A picture that is this one file.
pub fn picture(name: &str, bytes: impl Into<Vec<u8>>) -> Result<PictureFiles, Problem> {
    PictureFiles::from_bytes(&DataSource::BuiltIn, name, bytes.into())
}

pub fn svg(attributes: &str, content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' {attributes}>\n{content}</svg>")
}

pub fn painted(format: ImageFormat, width: u32, height: u32, colour: impl Fn(u32, u32) -> Pixel) -> Vec<u8> {
    let (image, mut bytes) = (RgbaImage::from_fn(width, height, |x, y| Rgba(colour(x, y))), Cursor::new(Vec::new()));
    image::DynamicImage::from(image).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(width: u32, height: u32, colour: impl Fn(u32, u32) -> Pixel) -> Vec<u8> {
    painted(ImageFormat::Png, width, height, colour)
}

pub fn pixel(raster: &Raster, at: UVec2) -> Pixel {
    raster.pixels.as_chunks().0[(at.y * raster.size.x + at.x) as usize]
}

/// At a point of the drawing. A raster is clear wherever it does not reach.
pub fn pixel_at(raster: &Raster, point: impl Into<Vec2>) -> Pixel {
    let at = ((point.into() - raster.origin) * raster.scale).floor();
    if at.min_element() < 0.0 || at.cmpge(raster.size.as_vec2()).any() {
        return CLEAR;
    }
    Some(pixel(raster, at.as_uvec2())).filter(|it| it[3] > 0).unwrap_or(CLEAR)
}

/// A room's drawing, taken apart as the game draws it.
pub struct Slices {
    pub backdrop: Option<Raster>,
    pub parts: Vec<Option<Raster>>,
}

pub trait Slice {
    fn slice(&self, scale: f32) -> Result<Slices, Problem>;
}

impl Slice for Drawing<'_> {
    fn slice(&self, scale: f32) -> Result<Slices, Problem> {
        let part = |number| Ok(joined(self.part_strips(number, scale)?.collect()));
        let parts = (0..self.part_count()).map(part).collect::<Result<_, _>>()?;
        Ok(Slices { backdrop: joined(self.backdrop_strips(scale).collect()), parts })
    }
}

/// Each pixel that the patches of a layer's strips put on the screen: its place in the drawing, and whether its patch is solid.
pub fn patched_pixels(strips: &[Raster]) -> impl Iterator<Item = (IVec2, Pixel, bool)> {
    let patches = strips.iter().flat_map(|strip| strip.patches.iter().map(move |patch| (strip, patch)));
    patches.flat_map(|(strip, patch)| {
        let corner = (patch.origin * strip.scale).round().as_ivec2();
        let steps = (0..patch.size.y).flat_map(|y| (0..patch.size.x).map(move |x| UVec2::new(x, y)));
        steps.map(move |step| (corner + step.as_ivec2(), pixel(strip, patch.corner + step), patch.is_solid))
    })
}

fn joined(strips: Vec<Raster>) -> Option<Raster> {
    let (origin, scale) = (strips.iter().map(|strip| strip.origin).reduce(Vec2::min)?, strips[0].scale);
    let corner = |strip: &Raster| ((strip.origin - origin) * scale).round().as_uvec2();
    let size = strips.iter().map(|strip| corner(strip) + strip.size).reduce(UVec2::max)?;
    let (mut pixels, first) = (vec![CLEAR; size.element_product() as usize], (origin * scale).round().as_ivec2());
    patched_pixels(&strips)
        .for_each(|(at, pixel, _)| pixels[(at - first).dot(IVec2::new(1, size.x as i32)) as usize] = pixel);
    Some(Raster { pixels: pixels.into_flattened(), size, origin, scale, patches: Vec::new() })
}
