//! The engine panics on a sound that it cannot decode, so each is tried here first.

use std::collections::HashSet;
use std::io::Cursor;

use lewton::inside_ogg::OggStreamReader;
use ogg::{Packet, PacketReader, PacketWriteEndInfo, PacketWriter};

use crate::source::Problem;

pub const MAX_SOUND_BYTES: usize = 32 << 20;

pub struct Sound {
    /// Vorbis alone, since the decoder gives up at any other stream, such as a Skeleton.
    pub bytes: Vec<u8>,
    /// Says that it is cut short. What there is of it plays.
    pub warning: Option<Problem>,
}

impl Sound {
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let refuse =
            |why: String| Problem::in_file(name, format!("this is not Ogg Vorbis sound that can be played: {why}"));
        let packets = vorbis_packets(bytes);
        let is_whole = packets.last().ok_or_else(|| refuse("there is no Vorbis in it".into()))?.last_in_stream();
        let bytes = written(packets).map_err(|error| refuse(error.to_string()))?;
        let mut stream = OggStreamReader::new(Cursor::new(&bytes)).map_err(|error| refuse(error.to_string()))?;
        // The first packet of a stream is always empty.
        for _ in 0..2 {
            let packet = stream.read_dec_packet_itl().map_err(|error| refuse(error.to_string()))?;
            packet.ok_or_else(|| refuse("it is empty".into()))?;
        }
        let cut_short = || {
            Problem::in_file(name, "the sound is cut short or damaged before its end")
                .with_help("export or copy it again".to_owned())
        };
        Ok(Self { bytes, warning: (!is_whole).then(cut_short) })
    }
}

/// Up to the first damage.
fn vorbis_packets(bytes: &[u8]) -> Vec<Packet> {
    let (mut reader, mut streams) = (PacketReader::new(Cursor::new(bytes)), HashSet::new());
    let is_vorbis = |packet: &Packet| {
        streams.extend(
            (packet.first_in_stream() && packet.data.starts_with(b"\x01vorbis")).then(|| packet.stream_serial()),
        );
        streams.contains(&packet.stream_serial())
    };
    std::iter::from_fn(|| reader.read_packet().ok()?).filter(is_vorbis).collect()
}

fn written(packets: Vec<Packet>) -> std::io::Result<Vec<u8>> {
    let mut writer = PacketWriter::new(Vec::new());
    for packet in packets {
        let end = match (packet.last_in_stream(), packet.last_in_page()) {
            (true, _) => PacketWriteEndInfo::EndStream,
            (_, true) => PacketWriteEndInfo::EndPage,
            _ => PacketWriteEndInfo::NormalPacket,
        };
        let (stream, position) = (packet.stream_serial(), packet.absgp_page());
        writer.write_packet(packet.data.into(), stream, end, position)?;
    }
    Ok(writer.into_inner())
}
