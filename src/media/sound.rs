//! The engine panics on a sound that it cannot decode, so each is tried here first.

use std::io::Cursor;

use lewton::inside_ogg::OggStreamReader;

use crate::source::Problem;

pub fn check_sound(name: &str, bytes: &[u8]) -> Result<(), Problem> {
    let refuse =
        |why: String| Problem::in_file(name, format!("this is not Ogg Vorbis sound that can be played: {why}"));
    let mut stream = OggStreamReader::new(Cursor::new(bytes)).map_err(|error| refuse(error.to_string()))?;
    // The first packet of a stream is always empty.
    for _ in 0..2 {
        let packet = stream.read_dec_packet_itl().map_err(|error| refuse(error.to_string()))?;
        packet.ok_or_else(|| refuse("it is empty".into()))?;
    }
    Ok(())
}
