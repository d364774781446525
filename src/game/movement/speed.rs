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
    (shown, entities): (Res<ShownState>, Res<Actors>),
    actors: Query<(Entity, &Character, Ref<TimedGait>)>,
    mut commands: Commands,
) {
    let is_due = tuning.is_changed() || room.is_changed() || shown.is_changed();
    for (actor, &Character(who), timed) in actors.iter().filter(|(.., timed)| is_due || timed.is_changed()) {
        let gait = timed.over(story.gait(who, room.0, &shown.progress, &tuning), &tuning);
        let feeder = story.characters[who].fed_by(&shown.progress).map(|feeder| entities[feeder]);
        commands.entity(actor).insert((Gait(gait), FedBy(feeder)));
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
pub fn limit_speed_by_stamina(
    mut actors: Query<(&Stamina, &Effort, &Rise, &FedBy, &Gait, &mut MaxSpeed), With<OnStage>>,
    feeders: Query<&Stamina>,
) {
    for (stamina, effort, rise, fed_by, gait, mut max_speed) in &mut actors {
        let fed = fed_by.0.and_then(|feeder| feeders.get(feeder).ok()).map(|stamina| effort.input(stamina));
        max_speed.0 = gait.max_speed(Exertion { stamina: effort.input(stamina), rise: rise.0, fed });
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

pub fn spend_stamina(
    mut actors: Query<(Option<&Path>, &Effort, &Rise, &Gait, &mut Stamina), Or<(Without<Labour>, With<Scripted>)>>,
) {
    for (path, effort, rise, gait, mut stamina) in actors.iter_mut().filter(|(_, effort, ..)| **effort != Effort::Free)
    {
        let exertion = Exertion { rise: rise.0, ..Exertion::level(stamina.0) };
        stamina.set_if_neq(Stamina(gait.next_stamina(exertion, path.map(|path| path.pace), effort.seconds())));
    }
}

pub fn labour(mut actors: Query<(&mut Labour, &Effort, &Gait, &mut Stamina), Without<Scripted>>) {
    for (mut labour, effort, gait, mut stamina) in actors.iter_mut().filter(|(_, effort, ..)| **effort != Effort::Free)
    {
        stamina.0 = labour.0.next_stamina(gait, stamina.0, effort.seconds());
    }
}

/// Someone who leaves the stage in mid-stride does not walk on behind it.
pub fn stop_off_stage(remove: On<Remove, OnStage>, mut commands: Commands) {
    commands.entity(remove.entity).try_remove::<Moving>();
}

pub fn halt(remove: On<Remove, Path>, mut speeds: Query<&mut Speed>) {
    speeds.get_mut(remove.entity).into_iter().for_each(|mut speed| speed.0 = 0.0);
}
