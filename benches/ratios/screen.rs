//! Reads the X screen, since a picture gets there some frames after the game has it. A window must open in its corner.

use std::thread::sleep;
use std::time::Duration;

use bevy::prelude::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, Window};
use x11rb::rust_connection::RustConnection;

use crate::figures::now;
use crate::size::Size;

const POLL: Duration = Duration::from_millis(4);
const PATIENCE: f64 = 60_000.0;
/// Between the brightest channel of a window's clear colour and that of any picture.
const DARK: u8 = 60;

pub struct Screen {
    connection: RustConnection,
    root: Window,
    size: Size,
}

/// A row of pixels across the scene.
pub struct Row {
    pub at: f64,
    channels: Vec<u8>,
}

impl Screen {
    pub fn open(size: Size) -> Result<Self> {
        let (connection, number) = x11rb::connect(None)?;
        Ok(Self { root: connection.setup().roots[number].root, connection, size })
    }

    pub fn row(&self) -> Result<Row> {
        let (y, width) = (self.size.1 as i16 / 3, self.size.0 as u16);
        let image = self.connection.get_image(ImageFormat::Z_PIXMAP, self.root, 0, y, width, 1, u32::MAX)?.reply()?;
        let channels = image.data.as_chunks().0.iter().flat_map(|&[blue, green, red, _]| [red, green, blue]);
        Ok(Row { at: now(), channels: channels.collect() })
    }

    /// The rows from now on, up to the first that fits.
    pub fn rows_until(&self, fits: impl Fn(&Row) -> bool) -> Result<Vec<Row>> {
        let mut rows = vec![self.row()?];
        while !rows.last().is_some_and(&fits) {
            if now() - rows[0].at > PATIENCE {
                return Err("the screen has not changed; it must be empty, with no window manager".into());
            }
            sleep(POLL);
            rows.push(self.row()?);
        }
        Ok(rows)
    }
}

impl Row {
    /// The words of the loading screen are too few to count.
    pub fn has_picture(&self) -> bool {
        self.channels.iter().filter(|&&channel| channel > DARK).count() > self.channels.len() / 4
    }

    /// Their correlation, which a fade hardly changes. Not a number for a black row.
    pub fn likeness(&self, other: &Self) -> f64 {
        let centred = |row: &Self| {
            let mean = row.channels.iter().map(|&it| f64::from(it)).sum::<f64>() / row.channels.len() as f64;
            Vec::from_iter(row.channels.iter().map(|&it| f64::from(it) - mean))
        };
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let (own, other) = (centred(self), centred(other));
        dot(&own, &other) / (dot(&own, &own) * dot(&other, &other)).sqrt()
    }
}
