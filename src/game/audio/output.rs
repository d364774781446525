//! Plays the sounds. Bevy opens its device once and for all, so unplugged headphones would mean silence until a restart.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::audio::Decodable;
use bevy::time::common_conditions::on_real_timer;
use rodio::cpal::StreamError;
use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Player};

use super::effects::OneShot;
use super::sources::LoopingSound;
use crate::game::prelude::*;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Resource)]
pub struct SoundDevice {
    pub mixer: Mixer,
    /// Set from the device's own thread.
    pub is_lost: Arc<AtomicBool>,
    /// Sound lasts as long as this does.
    pub stream: Option<MixerDeviceSink>,
}

/// Opens the system's present device.
#[derive(Resource)]
pub struct OpenDevice(pub fn() -> Option<SoundDevice>);

impl Default for OpenDevice {
    fn default() -> Self {
        Self(|| {
            let is_lost = Arc::new(AtomicBool::new(false));
            let flag = is_lost.clone();
            let on_error = move |error| _ = flag.fetch_or(error != StreamError::BufferUnderrun, Ordering::Relaxed);
            let mut stream = DeviceSinkBuilder::from_default_device()
                .ok()?
                .with_error_callback(on_error)
                .open_sink_or_fallback()
                .ok()?;
            stream.log_on_drop(false);
            Some(SoundDevice { mixer: stream.mixer().clone(), is_lost, stream: Some(stream) })
        })
    }
}

/// Present from the loss of a device until another is open. With none at launch, none is looked for.
#[derive(Resource)]
struct Reconnecting;

pub fn output_plugin(app: &mut App) {
    let retry = open_device.run_if(resource_exists::<Reconnecting>.and_then(on_real_timer(RETRY_INTERVAL)));
    let play = (drop_lost_device, start::<AudioSource>, start::<LoopingSound>).run_if(resource_exists::<SoundDevice>);
    app.init_resource::<OpenDevice>().add_systems(
        PostUpdate,
        (open_device.run_if(run_once), retry, play.chain_ignore_deferred(), end_effects).chain(),
    );
}

fn open_device(open: Res<OpenDevice>, mut commands: Commands) {
    if let Some(device) = open.0() {
        commands.insert_resource(device);
        commands.remove_resource::<Reconnecting>();
    }
}

fn drop_lost_device(device: Res<SoundDevice>, playing: Query<Entity, With<AudioSink>>, mut commands: Commands) {
    if device.is_lost.load(Ordering::Relaxed) {
        playing.iter().for_each(|sound| _ = commands.entity(sound).try_remove::<AudioSink>());
        commands.remove_resource::<SoundDevice>();
        commands.insert_resource(Reconnecting);
    }
}

fn start<A: Asset + Decodable>(
    (device, sources): (Res<SoundDevice>, Res<Assets<A>>),
    waiting: Query<(Entity, &AudioPlayer<A>, &PlaybackSettings), Without<AudioSink>>,
    mut commands: Commands,
) {
    for (entity, source, settings) in waiting.iter().filter(|_| !device.is_lost.load(Ordering::Relaxed)) {
        let Some(source) = sources.get(&source.0) else { continue };
        let player = Player::connect_new(&device.mixer);
        player.set_volume(settings.volume.to_linear());
        player.set_speed(settings.speed);
        player.append(source.decoder());
        commands.entity(entity).try_insert(AudioSink::new(player));
    }
}

/// Those with no device go too, or they would all sound at once when one comes.
fn end_effects(
    device: Option<Res<SoundDevice>>,
    effects: Query<(Entity, Option<&AudioSink>), With<OneShot>>,
    mut commands: Commands,
) {
    for (effect, _) in effects.iter().filter(|(_, sink)| device.is_none() || sink.is_some_and(AudioSinkPlayback::empty))
    {
        commands.entity(effect).try_despawn();
    }
}
