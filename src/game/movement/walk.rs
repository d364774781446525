//! From a speed and a path to a position and a facing.

use crate::game::prelude::*;
use crate::motion::GaitEntry;

pub fn remember_positions(mut actors: Query<(&Position, &mut PreviousPosition)>) {
    actors.iter_mut().for_each(|(position, mut previous)| previous.0 = position.0);
}

pub fn turn(
    (story, tuning, room): (Res<LoadedStory>, Res<LoadedTuning>, Single<&Room>),
    mut actors: Query<(&Position, &Stamina, &Effort, &Gait, &mut Path, &mut Facing), With<OnStage>>,
) {
    let ground = story.rooms[room.0].ground(&tuning);
    for (position, stamina, effort, gait, mut path, mut facing) in &mut actors {
        let shortest_leg = gait.at(GaitEntry::ShortestTurningLeg, effort.input(stamina));
        if let Some(direction) = path.turn(position.0, shortest_leg, ground) {
            facing.0 = direction;
        }
    }
}

pub fn advance(
    (story, tuning, room): (Res<LoadedStory>, Res<LoadedTuning>, Single<&Room>),
    mut actors: Query<
        (Entity, (&Speed, &Stamina, &Effort, &Gait), &mut Path, &mut Position, &mut Strides),
        With<OnStage>,
    >,
    mut commands: Commands,
) {
    let ground = story.rooms[room.0].ground(&tuning);
    for (actor, (speed, stamina, effort, gait), mut path, mut position, mut strides) in &mut actors {
        let metres = path.advance(&mut position.0, speed.0 * effort.seconds(), ground);
        strides.0 += gait.strides(metres, effort.input(stamina), path.pace, effort.seconds());
        if path.is_finished() {
            commands.trigger(Arrived(actor));
        }
    }
}

pub fn teleport(teleport: On<Teleport>, mut commands: Commands) {
    let Teleport { entity, to, facing } = *teleport;
    commands.entity(entity).remove::<Moving>().insert((Position(to), PreviousPosition(to), Facing(facing)));
}

pub fn interpolate_positions(
    tick: Res<Time<Fixed>>,
    mut actors: Query<(&PreviousPosition, &Position, &mut DrawnPosition)>,
) {
    for (previous, position, mut drawn) in &mut actors {
        drawn.set_if_neq(DrawnPosition(previous.0.lerp(position.0, tick.overstep_fraction_f64()).as_vec2()));
    }
}
