//! Music, ambience, voices, breath, footsteps and effects. Nothing ever waits for a sound, so none is needed to play.

mod sources;

use std::{collections::HashMap, time::Duration};

use bevy::{audio::Volume, prelude::*};
pub use sources::Endless;

use super::{
    files::asset_path,
    menu::MenuAction,
    play::{Beat, Body, Control, Happening, Hero, Preferences, Status},
    schedule::{Menu, Screen, Show},
};
use crate::storage::Settings;

const BREATH: &str = "sound/breath.ogg";
const CLICK: &str = "sound/effects/click.ogg";
const PICK_UP: &str = "sound/effects/pick-up.ogg";
const SOLVED: &str = "sound/effects/solved.ogg";
/// Voices and breath start and stop this quickly, in seconds.
const QUICK_FADE: f32 = 0.12;
/// With no sound device a sound never finishes, so each is also given a time to live.
const LONGEST_EFFECT: Duration = Duration::from_secs(12);

/// A sound that loops while it is wanted, and fades in and out.
#[derive(Component, Debug)]
pub struct Loop {
    pub path: String,
    pub level: f32,
    pub is_fading: bool,
    fade_seconds: f32,
}

#[derive(Component, Debug)]
pub struct OneShot {
    pub path: String,
    until: Duration,
}

/// Effects stay loaded once they have been heard, so that a footstep is not read from disk anew each time.
#[derive(Resource, Default)]
struct Effects(HashMap<String, Handle<AudioSource>>);

pub fn plugin(app: &mut App) {
    app.add_plugins(sources::plugin)
        .init_resource::<Effects>()
        .add_systems(Update, (restart_changed, mix_loops, play_effects).chain().in_set(Show::Sound));
}

/// Squared, since loudness is not heard in proportion.
fn gain(tenths: u8) -> f32 {
    (f32::from(tenths) / f32::from(Settings::FULL_VOLUME)).min(1.0).powi(2) * 1.4
}

/// The loops that should be heard now.
fn wanted_loops(status: &Status, preferences: &Preferences, (screen, menu): (Screen, Menu), stamina: f64) -> Vec<Loop> {
    let (story, shown, staging) = (&status.story, status.shown(), &status.tuning.staging);
    let slow = staging.music_crossfade_time as f32;
    let sound = |path: Option<&str>, level, fade_seconds| {
        path.map(|path| Loop { path: path.to_owned(), level, is_fading: true, fade_seconds })
    };
    let music = story.music.iter().find(|music| music.when.holds(shown));
    let of_trial = shown.progress.trial.and_then(|trial| story.trials[trial].music.as_deref());
    let tune = if screen == Screen::Title {
        story.title_music.as_deref()
    } else {
        of_trial.or(music.map(|music| music.tune.as_str()))
    };
    let mut loops = vec![sound(tune, gain(preferences.music_volume), slow)];
    if screen == Screen::Playing {
        let ambience =
            music.and_then(|music| music.ambience.as_deref()).or(story.rooms[status.stage.room].ambience.as_deref());
        loops.push(sound(ambience, gain(preferences.effects_volume), slow / 2.0));
    }
    if screen == Screen::Playing && menu == Menu::Closed {
        if let Some(Beat::Line(line)) = status.script.beat().filter(|_| status.script.is_mouthing()) {
            loops.push(sound(
                story.characters[story.lines[*line].who].voice.as_deref(),
                gain(preferences.voice_volume),
                QUICK_FADE,
            ));
        }
        let breath = staging.breath_loudness.get_result(stamina) as f32 * gain(preferences.effects_volume);
        loops.push(sound((status.control() != Control::Scene).then_some(BREATH), breath, QUICK_FADE));
    }
    loops.into_iter().flatten().filter(|sound| sound.level > 0.0).collect()
}

fn mix_loops(
    status: Status,
    (preferences, screen, menu): (Res<Preferences>, Res<State<Screen>>, Res<State<Menu>>),
    (hero, time, server): (Single<&Body, With<Hero>>, Res<Time<Real>>, Res<AssetServer>),
    mut playing: Query<(Entity, &mut Loop, Option<&mut AudioSink>)>,
    mut commands: Commands,
) {
    let mut wanted = wanted_loops(&status, &preferences, (**screen, **menu), hero.walker.stamina);
    for (entity, mut sound, sink) in &mut playing {
        let target =
            wanted.extract_if(.., |wanted| wanted.path == sound.path).last().map_or(0.0, |wanted| wanted.level);
        let step = time.delta_secs() / sound.fade_seconds;
        sound.is_fading = (target - sound.level).abs() > step;
        sound.level += (target - sound.level).clamp(-step, step);
        sink.into_iter().for_each(|mut sink| sink.set_volume(Volume::Linear(sound.level)));
        if target == 0.0 && sound.level <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
    for sound in wanted {
        let player = AudioPlayer::<Endless>(server.load(asset_path(&sound.path)));
        commands.spawn((Loop { level: 0.0, ..sound }, player, PlaybackSettings::ONCE.with_volume(Volume::SILENT)));
    }
}

/// A loop whose file has changed starts again with the new sound.
fn restart_changed(
    mut events: MessageReader<AssetEvent<Endless>>,
    loops: Query<(Entity, &AudioPlayer<Endless>)>,
    mut commands: Commands,
) {
    for event in events.read() {
        loops
            .iter()
            .filter(|(_, player)| event.is_modified(&player.0))
            .for_each(|(entity, _)| _ = commands.entity(entity).remove::<AudioSink>());
    }
}

fn play_effects(
    (status, preferences): (Status, Res<Preferences>),
    (mut happenings, mut menu_actions): (MessageReader<Happening>, MessageReader<MenuAction>),
    (hero, mut steps_taken): (Single<&Body, With<Hero>>, Local<u64>),
    (time, server, mut effects): (Res<Time<Real>>, Res<AssetServer>, ResMut<Effects>),
    playing: Query<(Entity, &OneShot)>,
    mut commands: Commands,
) {
    let mut heard: Vec<(&str, f32)> = Vec::new();
    heard.extend(happenings.read().filter_map(|happening| match happening {
        Happening::Sound(path) => Some((&**path, 1.0)),
        Happening::GotItem => Some((PICK_UP, 1.0)),
        Happening::SolvedPuzzle => Some((SOLVED, 1.0)),
        _ => None,
    }));
    heard.extend(menu_actions.read().map(|_| (CLICK, 1.0)));
    heard.dedup();
    // A foot lands at the start and the middle of each stride. Pitch varies, so that one recording does not sound like a clock.
    let steps = (hero.walker.strides() * 2.0) as u64;
    if std::mem::replace(&mut *steps_taken, steps) < steps {
        let pitch = [1.0, 0.9, 1.05, 0.94][steps as usize % 4];
        heard.extend(status.story.rooms[status.stage.room].footsteps.as_deref().map(|path| (path, pitch)));
    }
    for (path, pitch) in heard {
        let sound = effects.0.entry(path.to_owned()).or_insert_with(|| server.load(asset_path(path)));
        let settings =
            PlaybackSettings::DESPAWN.with_volume(Volume::Linear(gain(preferences.effects_volume))).with_speed(pitch);
        commands.spawn((
            OneShot { path: path.to_owned(), until: time.elapsed() + LONGEST_EFFECT },
            AudioPlayer::new(sound.clone()),
            settings,
        ));
    }
    playing
        .iter()
        .filter(|(_, sound)| time.elapsed() > sound.until)
        .for_each(|(entity, _)| commands.entity(entity).try_despawn());
}
