//! Picks each actor's clip and frame from what they are doing.

use bevy::ecs::query::QueryData;

use crate::game::prelude::*;
use crate::game::story::CutscenePlayer;
use crate::story::{Limit, SheetId};

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Appearance {
    pub sheet: Option<SheetId>,
    /// With its direction, where the sheet has one: `walk-right`.
    pub clip: String,
    pub cell: usize,
    pub is_mirrored: bool,
}

/// What drives a clip's frames.
enum Clock {
    Strides(f64),
    Seconds(f64),
}

#[derive(QueryData)]
pub struct ClipInputs {
    path: Option<&'static Path>,
    strides: &'static Strides,
    stamina: &'static Stamina,
    pose: &'static Pose,
    gesture: Option<&'static Gesture>,
    is_speaking: Has<Speaking>,
    is_hero: Has<Hero>,
}

pub fn choose_clips(
    (story, tuning, shown, state): (Res<LoadedStory>, Res<LoadedTuning>, Res<ShownState>, Res<StoryState>),
    (mode, cutscene, time): (Res<InputMode>, Res<CutscenePlayer>, Res<Time>),
    mut actors: Query<(&Character, &Facing, ClipInputs, &mut Appearance), With<OnStage>>,
) {
    let staging = &tuning.staging;
    // What he carries leaves his hand as the scene that ends the trial begins.
    let trial_clip = shown.progress.trial.filter(|_| state.progress.trial.is_some()).and_then(|trial| {
        match &story.trials[trial].limit {
            Limit::NoRunning { clip, .. } => clip.as_deref(),
            _ => None,
        }
    });
    for (&Character(who), &Facing(facing), doing, mut appearance) in &mut actors {
        let (pose, carrying) = (doing.pose.0.as_deref(), trial_clip.filter(|_| doing.is_hero));
        let is_below = |stamina| *mode != InputMode::Cutscene && doing.stamina.0 < stamina;
        let (pose_talk, carry_idle) = (pose.map(|it| format!("{it}-talk")), carrying.map(|it| format!("{it}-idle")));
        // The clips that would do, the best first.
        let (names, clock) = if let Some(path) = doing.path {
            let (run, tired) =
                ((path.pace == Pace::Run).then_some("run"), is_below(staging.tired_below).then_some("tired"));
            (vec![run, carrying, tired, Some("walk")], Clock::Strides(doing.strides.0))
        } else if let Some(Gesture(clip)) = doing.gesture {
            (vec![Some(&**clip)], Clock::Seconds(cutscene.elapsed()))
        } else if doing.is_speaking && cutscene.share_done() < staging.talking_share {
            (vec![pose_talk.as_deref(), pose, Some("talk")], Clock::Seconds(cutscene.elapsed()))
        } else {
            let winded = is_below(staging.winded_below).then_some("winded");
            (vec![pose, carry_idle.as_deref(), winded], Clock::Seconds(time.elapsed_secs_f64()))
        };
        let sheet = story.characters[who].sheet_in(&shown);
        let found = names.into_iter().flatten().chain(["idle"]).find_map(|name| story.sheets[sheet].clip(name, facing));
        let Some((name, clip)) = found else { continue };
        let cell = match clock {
            Clock::Strides(strides) => clip.frame(strides),
            Clock::Seconds(seconds) => clip.frame_after(seconds),
        };
        let is_mirrored = facing == Direction::Left;
        appearance.set_if_neq(Appearance { sheet: Some(sheet), clip: name.to_owned(), cell, is_mirrored });
    }
}
