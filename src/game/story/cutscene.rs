//! Hands out a step's cues one after another. The observers in `cues` carry them out.

use std::collections::VecDeque;
use std::sync::Arc;

use super::cast::PlaceCast;
use super::settings::Preferences;
use crate::game::prelude::*;
use crate::storage::TextSpeed;
use crate::story::{Change, Cue};

/// The cue that is taking time now. A `Pause` is a wait or a gesture, and a `FadeOut` comes before each cut.
#[derive(Clone, Debug, PartialEq)]
pub enum ActiveCue {
    Line,
    Walk(CharacterId, InRoom<SpotId>),
    Pause,
    Card { title: Arc<str>, subtitle: Arc<str> },
    FadeOut,
    FadeIn,
}

#[derive(Resource, Default, Debug)]
pub struct CutscenePlayer {
    cues: VecDeque<Cue>,
    active: Option<ActiveCue>,
    elapsed: f64,
    length: f64,
    is_playing: bool,
}

impl CutscenePlayer {
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn active(&self) -> Option<&ActiveCue> {
        self.active.as_ref()
    }

    /// How long the active cue has lasted, in seconds.
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// How much of the active cue is over, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        if self.elapsed < self.length { self.elapsed / self.length } else { 1.0 }
    }

    pub(super) fn queue(&mut self, cues: &[Cue]) {
        self.cues.extend(cues.iter().cloned());
        self.is_playing = true;
    }

    pub(super) fn hold(&mut self, cue: ActiveCue, seconds: f64) {
        (self.active, self.elapsed, self.length) = (Some(cue), 0.0, seconds);
    }

    pub(super) fn cues_left(&self) -> impl Iterator<Item = &Cue> {
        self.cues.iter()
    }

    /// Where the rest of the cutscene leaves the hero, if it moves him.
    pub(super) fn final_spot(&self, hero: CharacterId) -> Option<InRoom<SpotId>> {
        let later = self.cues.iter().rev().find_map(|cue| match cue {
            Cue::Change(Change::Stand(spot) | Change::Enter(spot)) => Some(*spot),
            _ => None,
        });
        later.or(if let Some(ActiveCue::Walk(who, to)) = self.active { (who == hero).then_some(to) } else { None })
    }
}

#[derive(Event)]
pub struct CueStarted(pub Cue);

#[derive(Event)]
pub struct CueEnded(pub ActiveCue);

/// The last cue is over, or a game has been loaded in its place.
#[derive(Event)]
pub struct CutsceneEnded;

/// Ends the line or the card that is showing.
#[derive(Event)]
pub struct SkipLine;

/// Plays every cue that is left in no time, so that the outcome is that of watching them.
#[derive(Event)]
pub struct SkipCutscene;

pub fn plugin(app: &mut App) {
    app.init_resource::<CutscenePlayer>()
        .add_observer(skip_line)
        .add_observer(skip_cutscene.run_if(in_cutscene))
        .add_systems(FixedUpdate, play_cues.in_set(SimulationSystems::Cutscene).run_if(in_cutscene));
}

pub fn in_cutscene(player: Res<CutscenePlayer>) -> bool {
    player.is_playing
}

/// Exclusive, because each cue must take effect before the next is looked at, and many take no time.
fn play_cues(world: &mut World) -> Result {
    world.resource_mut::<CutscenePlayer>().elapsed += TICK;
    while world.run_system_cached(start_next_cue)? {}
    Ok(())
}

/// Returns whether it started one.
fn start_next_cue(
    (tuning, preferences, actors): (Res<LoadedTuning>, Res<Preferences>, Res<Actors>),
    moving: Query<(), With<Path>>,
    mut player: ResMut<CutscenePlayer>,
    mut commands: Commands,
) -> bool {
    let is_over = match (&player.active, preferences.text_speed) {
        (None, _) => true,
        (Some(ActiveCue::Walk(who, _)), _) => !moving.contains(actors[*who]),
        (Some(ActiveCue::Line), TextSpeed::WaitForClick) => false,
        (Some(ActiveCue::Line), TextSpeed::Slow) => player.elapsed >= player.length * tuning.staging.slow_text_factor,
        (Some(ActiveCue::Line), TextSpeed::Fast) => player.elapsed >= player.length * tuning.staging.fast_text_factor,
        _ => player.elapsed >= player.length,
    };
    // People take their places before the new room fades in.
    let is_setting_up = |cue: &mut Cue| {
        matches!(cue, Cue::Put { .. } | Cue::Face(..) | Cue::Remove(_) | Cue::Camera { seconds: 0.0, .. })
    };
    if player.active == Some(ActiveCue::FadeIn)
        && let Some(cue) = player.cues.pop_front_if(is_setting_up)
    {
        commands.trigger(CueStarted(cue));
        return true;
    }
    if !is_over {
        return false;
    }
    let has_faded = player.active == Some(ActiveCue::FadeOut);
    player.active.take().into_iter().for_each(|cue| commands.trigger(CueEnded(cue)));
    match player.cues.pop_front() {
        Some(cue) if cue.is_cut() && !has_faded => {
            player.cues.push_front(cue);
            player.hold(ActiveCue::FadeOut, tuning.staging.fade_time);
        }
        // One cutaway goes straight on to the next.
        Some(Cue::CutBack) if let Some(Cue::CutAway(_)) = player.cues.front() => player.hold(ActiveCue::FadeOut, 0.0),
        Some(cue) => commands.trigger(CueStarted(cue)),
        None => {
            commands.trigger(CutsceneEnded);
            return false;
        }
    }
    true
}

fn end_active_cue(mut player: ResMut<CutscenePlayer>, mut commands: Commands) {
    player.active.take().into_iter().for_each(|cue| commands.trigger(CueEnded(cue)));
}

fn skip_line(_: On<SkipLine>, player: Res<CutscenePlayer>, mut commands: Commands) {
    if matches!(player.active, Some(ActiveCue::Line | ActiveCue::Card { .. })) {
        commands.run_system_cached(end_active_cue);
    }
}

fn skip_cutscene(_: On<SkipCutscene>, mut player: ResMut<CutscenePlayer>, mut commands: Commands) {
    commands.run_system_cached(end_active_cue);
    for cue in player.cues.drain(..).filter(|cue| !matches!(cue, Cue::Sound(_))) {
        commands.trigger(CueStarted(cue));
        commands.run_system_cached(end_active_cue);
        commands.trigger(PlaceCast::AtOnce);
    }
    commands.trigger(CutsceneEnded);
    commands.trigger(PlaceCast::AtOnce);
}
