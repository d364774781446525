//! Keeps a raster in about a fifth of its memory. Unpacking is several times quicker than drawing it again.

use std::io::Cursor;

use super::raster::Raster;

/// A raster with its pixels as PNG.
#[derive(Debug)]
pub struct Packed {
    emptied: Raster,
    png: Box<[u8]>,
}

impl Packed {
    pub fn new(raster: &Raster) -> Option<Self> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, raster.size.x, raster.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header().ok()?.write_image_data(&raster.pixels).ok()?;
        let emptied = Raster { pixels: Vec::new(), patches: raster.patches.clone(), ..*raster };
        Some(Self { emptied, png: png.into() })
    }

    /// All but its pixels.
    pub fn layout(&self) -> &Raster {
        &self.emptied
    }

    pub fn unpack(&self) -> Raster {
        let mut pixels = vec![0; 4 * self.emptied.size.element_product() as usize];
        let decoded =
            png::Decoder::new(Cursor::new(&self.png)).read_info().and_then(|mut it| it.next_frame(&mut pixels));
        decoded.expect("it reads only what `new` has written");
        Raster { pixels, ..self.emptied.clone() }
    }
}
