//! The two kinds of sound asset, and their loader.

use std::{marker::PhantomData, time::Duration};

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    audio::{AddAudioSource, AudioPlugin, ChannelCount, Sample, SampleRate, Source},
    prelude::*,
};

use crate::{
    game::files::{Faults, Reload, read_bytes},
    media::check_sound,
    source::Problems,
};

/// A sound that is decoded again each time round. Bevy's own looping keeps every sample, some 20 MB for each minute.
#[derive(Asset, TypePath, Clone)]
pub struct Endless(pub AudioSource);

impl From<AudioSource> for Endless {
    fn from(sound: AudioSource) -> Self {
        Self(sound)
    }
}

impl Decodable for Endless {
    type Decoder = EndlessDecoder;

    fn decoder(&self) -> EndlessDecoder {
        EndlessDecoder { sound: self.0.clone(), this_time: self.0.decoder() }
    }
}

pub struct EndlessDecoder {
    sound: AudioSource,
    this_time: <AudioSource as Decodable>::Decoder,
}

impl Iterator for EndlessDecoder {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.this_time.next().or_else(|| {
            self.this_time = self.sound.decoder();
            self.this_time.next()
        })
    }
}

impl Source for EndlessDecoder {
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
#[derive(TypePath)]
struct SoundLoader<A>(PhantomData<A>);

impl<A: Asset + From<AudioSource>> AssetLoader for SoundLoader<A> {
    type Asset = A;
    type Settings = ();
    type Error = Problems;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<A, Problems> {
        let (name, bytes) = read_bytes(reader, context).await?;
        check_sound(&name, &bytes)?;
        Ok(AudioSource { bytes: bytes.into() }.into())
    }

    fn extensions(&self) -> &[&str] {
        &["ogg"]
    }
}

pub fn plugin(app: &mut App) {
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_audio_source::<Endless>();
    } else {
        app.init_asset::<AudioSource>().init_asset::<Endless>();
    }
    let followers = (Faults::follow::<AudioSource, true>, Faults::follow::<Endless, true>);
    app.register_asset_loader(SoundLoader::<AudioSource>(PhantomData))
        .register_asset_loader(SoundLoader::<Endless>(PhantomData))
        .add_systems(PostUpdate, followers.chain().in_set(Reload::Notice));
}
