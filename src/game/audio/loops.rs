//! The sounds that loop while they are wanted, and fade in and out.

use bevy::audio::Volume;

use super::sources::LoopingSound;
use crate::game::prelude::*;
use crate::game::story::{CutscenePlayer, Preferences};
use crate::source::BREATH_SOUND;
use crate::storage::Settings;

/// Voices and breath start and stop this quickly, in seconds, so that they do not click.
const QUICK_FADE: f32 = 0.12;

#[derive(Component, Debug)]
pub struct Loop {
    pub path: String,
    pub level: f32,
    pub is_fading: bool,
    fade_seconds: f32,
}

/// The loops that should be heard in this frame, each at its full level.
#[derive(Resource, Default)]
struct WantedLoops(Vec<Loop>);

impl WantedLoops {
    fn add(&mut self, path: Option<&str>, level: f32, fade_seconds: f32) {
        let sound = path.map(|path| Loop { path: path.to_owned(), level, is_fading: true, fade_seconds });
        self.0.extend(sound.filter(|_| level > 0.0));
    }
}

pub fn plugin(app: &mut App) {
    let systems = (restart_changed, want_music, want_voices.run_if(is_unpaused), mix_loops).chain();
    app.init_resource::<WantedLoops>().add_systems(Update, systems.in_set(PresentationSystems::Sound));
}

/// Squared, since loudness is not heard in proportion.
pub fn gain(tenths: u8) -> f32 {
    (f32::from(tenths) / f32::from(Settings::FULL_VOLUME)).min(1.0).powi(2) * 1.4
}

fn want_music(
    (story, tuning, shown): (Res<LoadedStory>, Res<LoadedTuning>, Res<ShownState>),
    (screen, preferences, room): (Res<State<Screen>>, Res<Preferences>, Single<&Room>),
    mut wanted: ResMut<WantedLoops>,
) {
    let (music, fade) =
        (story.music.iter().find(|music| music.when.holds(&shown)), tuning.staging.music_crossfade_time as f32);
    let of_trial = shown.progress.trial.and_then(|trial| story.trials[trial].music.as_deref());
    let of_play = of_trial.or(music.map(|music| music.tune.as_str()));
    let tune = if *screen == Screen::Title { story.title_music.as_deref() } else { of_play };
    let ambience = music.and_then(|music| music.ambience.as_deref()).or(story.rooms[room.0].ambience.as_deref());
    wanted.add(tune, gain(preferences.music_volume), fade);
    wanted.add(ambience.filter(|_| *screen == Screen::Playing), gain(preferences.effects_volume), fade / 2.0);
}

fn want_voices(
    (story, tuning, preferences): (Res<LoadedStory>, Res<LoadedTuning>, Res<Preferences>),
    (mode, cutscene): (Res<InputMode>, Res<CutscenePlayer>),
    (speakers, stamina): (Query<&Character, With<Speaking>>, Single<&Stamina, With<Hero>>),
    mut wanted: ResMut<WantedLoops>,
) {
    for speaker in speakers.iter().filter(|_| cutscene.share_done() < tuning.staging.talking_share) {
        wanted.add(story.characters[speaker.0].voice.as_deref(), gain(preferences.voice_volume), QUICK_FADE);
    }
    let breath = tuning.staging.breath_loudness.get_result(stamina.0) as f32 * gain(preferences.effects_volume);
    wanted.add((*mode != InputMode::Cutscene).then_some(BREATH_SOUND), breath, QUICK_FADE);
}

fn mix_loops(
    (time, server, mut wanted): (Res<Time<Real>>, Res<AssetServer>, ResMut<WantedLoops>),
    mut playing: Query<(Entity, &mut Loop, Option<&mut AudioSink>)>,
    mut commands: Commands,
) {
    for (entity, mut sound, sink) in &mut playing {
        let target = wanted.0.extract_if(.., |wanted| wanted.path == sound.path).last().map_or(0.0, |it| it.level);
        let step = time.delta_secs() / sound.fade_seconds;
        sound.is_fading = (target - sound.level).abs() > step;
        sound.level += (target - sound.level).clamp(-step, step);
        sink.into_iter().for_each(|mut sink| sink.set_volume(Volume::Linear(sound.level)));
        if target == 0.0 && sound.level <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
    for sound in wanted.0.drain(..) {
        let player = AudioPlayer::<LoopingSound>(server.load(asset_path(&sound.path)));
        commands.spawn((Loop { level: 0.0, ..sound }, player, PlaybackSettings::ONCE.with_volume(Volume::SILENT)));
    }
}

/// A loop whose file has changed starts again with the new sound.
fn restart_changed(
    mut events: MessageReader<AssetEvent<LoopingSound>>,
    loops: Query<(Entity, &AudioPlayer<LoopingSound>)>,
    mut commands: Commands,
) {
    for event in events.read() {
        for (entity, _) in loops.iter().filter(|(_, player)| event.is_modified(&player.0)) {
            commands.entity(entity).remove::<AudioSink>();
        }
    }
}
