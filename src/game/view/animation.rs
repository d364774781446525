//! Picks each character's clip and frame from what they are doing.

use bevy::prelude::*;

use crate::{
    game::{
        play::{Actor, Beat, Body, Control, Status},
        schedule::Show,
    },
    motion::Facing,
    story::{Id, Limit, Sheet},
};

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Appearance {
    pub sheet: Option<Id<Sheet>>,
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

pub fn plugin(app: &mut App) {
    app.register_required_components::<Actor, Appearance>().add_systems(Update, animate.in_set(Show::Scene));
}

pub(super) fn animate(status: Status, time: Res<Time>, mut actors: Query<(&Actor, &Body, &mut Appearance)>) {
    for (actor, body, mut appearance) in actors.iter_mut().filter(|(actor, ..)| actor.is_on_stage) {
        let sheet_id = status.story.characters[actor.who].sheet_in(status.shown());
        let (names, clock) = doing(&status, actor, body, time.elapsed_secs_f64());
        let facing = body.walker.facing;
        let mut names = names.iter().map(String::as_str).chain(["idle"]);
        let Some((name, clip)) = names.find_map(|name| status.story.sheets[sheet_id].clip(name, facing)) else {
            continue;
        };
        let cell = match clock {
            Clock::Strides(strides) => clip.frame(strides),
            Clock::Seconds(seconds) => clip.frame_after(seconds),
        };
        appearance.set_if_neq(Appearance {
            sheet: Some(sheet_id),
            clip: name.to_owned(),
            cell,
            is_mirrored: facing == Facing::Left,
        });
    }
}

/// The clips that would do, the best first.
fn doing(status: &Status, actor: &Actor, body: &Body, now: f64) -> (Vec<String>, Clock) {
    let (story, walker, staging) = (&status.story, &body.walker, &status.tuning.staging);
    let is_hero = actor.who == story.hero;
    let carrying =
        status.shown().progress.trial.filter(|_| is_hero).and_then(|trial| match &story.trials[trial].limit {
            Limit::NoRunning { clip, .. } => clip.as_deref(),
            _ => None,
        });
    let is_below = |stamina| is_hero && status.control() != Control::Scene && walker.stamina < stamina;
    let list = |names: &[Option<&str>]| names.iter().flatten().map(|&name| name.to_owned()).collect();
    match status.script.beat() {
        _ if walker.is_moving() => {
            let (running, tired) =
                (walker.is_running().then_some("run"), is_below(staging.tired_below).then_some("tired"));
            (list(&[running, carrying, tired, Some("walk")]), Clock::Strides(walker.strides()))
        }
        Some(Beat::Gesture(who, clip)) if *who == actor.who => {
            (list(&[Some(clip)]), Clock::Seconds(status.script.elapsed()))
        }
        Some(Beat::Line(line)) if story.lines[*line].who == actor.who && status.script.is_mouthing() => {
            let posed = actor.pose.as_ref().map(|pose| format!("{pose}-talk"));
            (list(&[posed.as_deref(), actor.pose.as_deref(), Some("talk")]), Clock::Seconds(status.script.elapsed()))
        }
        _ => {
            let (held, winded) =
                (carrying.map(|clip| format!("{clip}-idle")), is_below(staging.winded_below).then_some("winded"));
            (list(&[actor.pose.as_deref(), held.as_deref(), winded]), Clock::Seconds(now))
        }
    }
}
