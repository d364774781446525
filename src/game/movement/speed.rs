//! From stamina and the curves to a speed.

use crate::game::prelude::*;
use crate::motion::Exertion;

impl Effort {
    /// The stamina that the curves are read at.
    pub(super) fn input(self, stamina: &Stamina) -> f64 {
        if self == Self::Free { Stamina::default().0 } else { stamina.0 }
    }

    /// How much time one tick is for this actor.
    pub(super) fn seconds(self) -> f64 {
        if let Self::Tiring { slowdown } = self { TICK / slowdown } else { TICK }
    }
}

pub fn select_gaits(
    (story, tuning, room): (Res<LoadedStory>, Res<LoadedTuning>, Single<Ref<Room>>),
    shown: Res<ShownState>,
    actors: Query<(Entity, &Character)>,
    mut commands: Commands,
) {
    if tuning.is_changed() || room.is_changed() || shown.is_changed() {
        for (actor, &Character(who)) in &actors {
            commands.entity(actor).insert(Gait(story.gait(who, room.0, &shown.progress, &tuning)));
        }
    }
}

pub fn feel_slopes(
    (story, tuning, room): (Res<LoadedStory>, Res<LoadedTuning>, Single<&Room>),
    mut actors: Query<(&Position, Option<&Path>, &mut Rise), With<OnStage>>,
) {
    let ground = story.rooms[room.0].ground(&tuning);
    for (position, path, mut rise) in &mut actors {
        rise.0 = path.and_then(|path| path.rise(position.0, ground));
    }
}

/// Runs every tick, so a saved curve is felt in mid-stride.
pub fn limit_speed_by_stamina(mut actors: Query<(&Stamina, &Effort, &Rise, &Gait, &mut MaxSpeed), With<OnStage>>) {
    for (stamina, effort, rise, gait, mut max_speed) in &mut actors {
        max_speed.0 = gait.max_speed(Exertion { stamina: effort.input(stamina), rise: rise.0 });
    }
}

pub fn accelerate(
    (story, tuning, room): (Res<LoadedStory>, Res<LoadedTuning>, Single<&Room>),
    mut actors: Query<(&Position, &Path, &Stamina, &Effort, &Gait, &MaxSpeed, &mut Speed), With<OnStage>>,
) {
    let ground = story.rooms[room.0].ground(&tuning);
    for (position, path, stamina, effort, gait, max_speed, mut speed) in &mut actors {
        let metres_left = path.metres_left(position.0, ground);
        speed.0 =
            gait.next_speed(speed.0, max_speed.0, effort.input(stamina), path.pace, metres_left, effort.seconds());
    }
}

pub fn spend_stamina(mut actors: Query<(Option<&Path>, &Effort, &Rise, &Gait, &mut Stamina), With<OnStage>>) {
    for (path, effort, rise, gait, mut stamina) in actors.iter_mut().filter(|(_, effort, ..)| **effort != Effort::Free)
    {
        let exertion = Exertion { stamina: stamina.0, rise: rise.0 };
        stamina.set_if_neq(Stamina(gait.next_stamina(exertion, path.map(|path| path.pace), effort.seconds())));
    }
}

pub fn halt(remove: On<Remove, Path>, mut speeds: Query<&mut Speed>) {
    speeds.get_mut(remove.entity).into_iter().for_each(|mut speed| speed.0 = 0.0);
}
