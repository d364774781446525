//! The sounds that play once.

use std::collections::HashMap;
use std::time::Duration;

use bevy::audio::Volume;

use super::loops::gain;
use crate::game::prelude::*;
use crate::game::story::Preferences;
use crate::game::ui::MenuAction;
use crate::source::{CLICK_SOUND, PICK_UP_SOUND, SOLVED_SOUND};

/// A sound that cannot be loaded never finishes, so each is also given a time to live.
const TIME_TO_LIVE: Duration = Duration::from_secs(12);

#[derive(Component, Debug)]
pub struct OneShot {
    pub path: String,
    until: Duration,
}

#[derive(Resource, Default)]
struct SoundEffects {
    /// Paths with their pitches.
    queued: Vec<(String, f32)>,
    /// Effects stay loaded once they have been heard, so that a footstep is not read from disk anew each time.
    loaded: HashMap<String, Handle<AudioSource>>,
}

pub fn plugin(app: &mut App) {
    let systems = (queue_footsteps, play_effects, expire_effects).chain();
    app.init_resource::<SoundEffects>()
        .add_observer(|cue: On<SoundCued>, mut it: ResMut<SoundEffects>| it.queued.push((cue.0.to_string(), 1.0)))
        .add_observer(|_: On<StoryReloaded>, mut effects: ResMut<SoundEffects>| effects.loaded.clear())
        .add_observer(play_on::<ItemGained>(PICK_UP_SOUND))
        .add_observer(play_on::<PuzzleSolved>(SOLVED_SOUND))
        .add_observer(play_on::<MenuAction>(CLICK_SOUND))
        .add_systems(Update, systems.in_set(PresentationSystems::Sound));
}

fn play_on<E: Event>(path: &'static str) -> impl Fn(On<E>, ResMut<SoundEffects>) {
    move |_, mut effects| effects.queued.push((path.to_owned(), 1.0))
}

/// A foot lands at the start and the middle of each stride. Pitch varies, so that it does not sound like a clock.
fn queue_footsteps(
    (story, room, strides): (Res<LoadedStory>, Single<&Room>, Single<&Strides, With<Hero>>),
    (mut steps_taken, mut effects): (Local<u64>, ResMut<SoundEffects>),
) {
    let steps = (strides.0 * 2.0) as u64;
    if std::mem::replace(&mut *steps_taken, steps) < steps {
        let pitch = [1.0, 0.9, 1.05, 0.94][steps as usize % 4];
        effects.queued.extend(story.rooms[room.0].footsteps.clone().map(|path| (path, pitch)));
    }
}

fn play_effects(
    (preferences, time, server): (Res<Preferences>, Res<Time<Real>>, Res<AssetServer>),
    mut effects: ResMut<SoundEffects>,
    mut commands: Commands,
) {
    // A skipped cutscene can give several items at once.
    effects.queued.dedup();
    for (path, pitch) in std::mem::take(&mut effects.queued) {
        let sound = effects.loaded.entry(path.clone()).or_insert_with(|| server.load(asset_path(&path)));
        let settings =
            PlaybackSettings::ONCE.with_volume(Volume::Linear(gain(preferences.effects_volume))).with_speed(pitch);
        let until = time.elapsed() + TIME_TO_LIVE;
        commands.spawn((OneShot { path, until }, AudioPlayer::new(sound.clone()), settings));
    }
}

fn expire_effects(time: Res<Time<Real>>, playing: Query<(Entity, &OneShot)>, mut commands: Commands) {
    for (entity, _) in playing.iter().filter(|(_, sound)| time.elapsed() > sound.until) {
        commands.entity(entity).try_despawn();
    }
}
