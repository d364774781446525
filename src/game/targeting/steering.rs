//! Steering, as a series of walks to the floor a little way ahead. So it is recorded and replayed like any other walk.

use crate::game::input::{Device, HeldActions, PanelFocus, Steering};
use crate::game::prelude::*;
use crate::game::story::Intent;

/// In radians. A stick that trembles by less does not send him anew.
const SMALLEST_TURN: f32 = 0.1;
/// He is sent on after this share of the way, well before he would brake.
const RENEWED_AFTER: f64 = 1.0 / 3.0;

/// The walk that steering last asked for.
#[derive(Clone, Copy)]
struct Leg {
    from: DVec2,
    way: Dir2,
    pace: Pace,
}

#[derive(Resource, Default)]
struct LastLeg(Option<Leg>);

pub fn plugin(app: &mut App) {
    let may_steer = |mode: Res<InputMode>, panel: Res<PanelFocus>| mode.moves_hero() && !panel.0;
    let forget = |mut last: ResMut<LastLeg>| last.0 = None;
    let systems = ((change_pace, steer).chain().run_if(may_steer), forget.run_if(not(may_steer))).chain();
    app.init_resource::<LastLeg>()
        .add_systems(ReadInput, systems.after(InputSystems::Pointer).before(InputSystems::Session).run_if(is_unpaused));
}

fn steer(
    (story, tuning): (Res<LoadedStory>, Res<LoadedTuning>),
    (steering, held, mut last): (Res<Steering>, Res<HeldActions>, ResMut<LastLeg>),
    (room, hero): (Single<(&Room, &NavMesh)>, Single<(&Position, Has<PendingAction>), With<Hero>>),
    mut intents: MessageWriter<Intent>,
) {
    let ((&Position(from), is_busy), (&Room(room), nav_mesh), pace) = (*hero, *room, held.pace());
    let Some(way) = steering.0 else {
        intents.write_batch(last.0.take().filter(|_| !is_busy).map(|_| Intent::Walk(from, Pace::Walk)));
        return;
    };
    let reach = tuning.staging.steering_reach * tuning.pixels_per_metre * story.rooms[room].scale.at(from.y);
    // Holding the same way does not take him from something that he has been told to do meanwhile.
    let is_due = last.0.is_none_or(|leg| {
        let is_outdated = leg.pace != pace || leg.from.distance(from) > reach * RENEWED_AFTER;
        leg.way.angle_to(*way).abs() > SMALLEST_TURN || (is_outdated && !is_busy)
    });
    if is_due {
        let floor = &nav_mesh.open.floor;
        intents.write_batch(
            floor.nearest_point(from + way.as_dvec2() * reach, floor.island_at(from)).map(|to| Intent::Walk(to, pace)),
        );
        last.0 = Some(Leg { from, way, pace });
    }
}

/// On his way to a thing or to the finish, he runs for as long as the button is held.
fn change_pace(
    (device, held, last, mut earlier): (Res<Device>, Res<HeldActions>, Res<LastLeg>, Local<Pace>),
    hero: Single<(Option<&Destination>, Option<&PendingAction>), With<Hero>>,
    mut intents: MessageWriter<Intent>,
) {
    let (pace, (destination, pending)) = (held.pace(), *hero);
    let has_changed = std::mem::replace(&mut *earlier, pace) != pace && *device != Device::Pointer && last.0.is_none();
    if let Some(destination) = destination.filter(|_| has_changed) {
        intents.write(pending.map_or(Intent::Walk(destination.point, pace), |pending| Intent::Act(pending.0, pace)));
    }
}
