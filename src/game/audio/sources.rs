//! The two kinds of sound asset, and their loader.

use std::time::Duration;

use bevy::audio::{ChannelCount, Sample, SampleRate, Source};

use crate::game::hot_reload::track_reloads;
use crate::game::loading::FileLoader;
use crate::game::prelude::*;
use crate::media::Sound;

/// A sound that is decoded again each time round. Bevy's own looping keeps every sample, some 20 MB for each minute.
#[derive(Asset, TypePath, Clone, derive_more::From)]
pub struct LoopingSound(pub AudioSource);

impl Decodable for LoopingSound {
    type Decoder = LoopingDecoder;

    fn decoder(&self) -> LoopingDecoder {
        LoopingDecoder { sound: self.0.clone(), this_time: self.0.decoder() }
    }
}

pub struct LoopingDecoder {
    sound: AudioSource,
    this_time: <AudioSource as Decodable>::Decoder,
}

impl Iterator for LoopingDecoder {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.this_time.next().or_else(|| {
            self.this_time = self.sound.decoder();
            self.this_time.next()
        })
    }
}

impl Source for LoopingDecoder {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.this_time.channels()
    }

    fn sample_rate(&self) -> SampleRate {
        self.this_time.sample_rate()
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

/// Takes the place of Bevy's loader, which accepts any bytes and panics when they are played.
fn parse_sound<A: From<AudioSource>>(name: &str, bytes: Vec<u8>) -> Result<A, Problems> {
    Ok(AudioSource { bytes: Sound::read(name, &bytes)?.bytes.into() }.into())
}

pub fn plugin(app: &mut App) {
    app.init_asset::<AudioSource>().init_asset::<LoopingSound>();
    let trackers = (track_reloads::<AudioSource, true>, track_reloads::<LoopingSound, true>);
    app.register_asset_loader(FileLoader { extension: "ogg", parse: parse_sound::<AudioSource> })
        .register_asset_loader(FileLoader { extension: "ogg", parse: parse_sound::<LoopingSound> })
        .add_systems(PostUpdate, trackers.chain().in_set(ReloadSystems::Diagnose));
}
