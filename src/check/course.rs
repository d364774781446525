//! Someone on a room's floor, moved tick by tick with the game's own motion.

use glam::DVec2;

use crate::motion::{Gait, Ground, Labour, Pace, Route, TICK, Walker, ticks};
use crate::nav::{Floor, TOLERANCE};
use crate::replay::{Command, Instruction};
use crate::story::{CharacterId, InRoom, Progress, SpotId, Story};
use crate::tuning::Tuning;

/// A walk or run that takes longer than this counts as one that cannot be finished.
const MAX_SECONDS: f64 = 600.0;

/// How things stand at the end of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// What he was told to do in it. None is to stand.
    pub pace: Option<Pace>,
    pub is_moving: bool,
    pub position: DVec2,
    pub stamina: f64,
    /// In metres a second.
    pub speed: f64,
    pub metres_left: f64,
}

/// One moment for each tick.
#[derive(Clone, Debug, Default)]
pub struct Run(pub Vec<Moment>);

impl Run {
    pub fn ticks(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks()) * TICK
    }

    /// He is stopped by being sent to where he is.
    pub fn commands(&self, goal: DVec2) -> Vec<Command> {
        let leg = |leg: &[Moment]| Command {
            instruction: Instruction::Walk(if leg[0].pace.is_some() { goal } else { leg[0].position }),
            pace: leg[0].pace.unwrap_or_default(),
            limit: Some(leg.len() as f64 * TICK),
        };
        let mut commands = Vec::from_iter(self.0.chunk_by(|a, b| a.pace == b.pace).map(leg));
        if let Some((last, _)) = commands.last_mut().zip(self.0.last().filter(|end| end.is_moving)) {
            last.limit = None;
        }
        commands
    }
}

struct TimedGait {
    gait: Gait,
    ticks_left: u32,
    /// If not, it may last longer, and nothing can be planned past its end.
    is_exact: bool,
}

pub struct Course<'a> {
    pub floor: &'a Floor,
    pub ground: Ground<'a>,
    pub start: DVec2,
    pub stamina: f64,
    gait: Gait,
    timed: Option<TimedGait>,
    /// For each tick, the stamina of whoever feeds their speed.
    fed: Vec<f64>,
}

impl<'a> Course<'a> {
    /// From a spot, and fresh. If the hero's is off the open floor, he starts where the game would put him.
    pub fn new(story: &'a Story, tuning: &Tuning, progress: &Progress, who: CharacterId, from: InRoom<SpotId>) -> Self {
        let (room, spot) = (&story.rooms[from.room], story[from].at);
        let area = room.walkable_area(progress);
        let nearest = area.floor.nearest_point(spot, area.island(area.on_floor(from.id)));
        let start = nearest.filter(|nearest| who == story.hero && nearest.distance(spot) > TOLERANCE).unwrap_or(spot);
        let gait = story.gait(who, from.room, progress, tuning);
        let timed = progress.body.timed_gait.filter(|_| who == story.hero).map(|age| TimedGait {
            gait: tuning.changed_gait(gait.clone(), &story.timed_gaits[age.id].curves),
            ticks_left: ticks(tuning.value(&story.timed_gaits[age.id].seconds)).saturating_sub(age.ticks),
            is_exact: age.actions == 0,
        });
        // A race begins with everyone else fresh, and only labour tires those who are not in it.
        let fed = story.characters[who].fed_by(progress).map(|feeder| {
            let (gait, mut labour) = (story.gait(feeder, from.room, progress, tuning), Labour::default());
            let labours = story.characters[feeder].labours.allows(progress);
            let next = |&stamina: &f64| labours.then(|| labour.next_stamina(&gait, stamina, TICK));
            std::iter::successors(Some(1.0), next).take(ticks(tuning.trials.longest_race) as usize).collect()
        });
        let (floor, ground) = (&area.floor, room.ground(tuning));
        Self { floor, ground, start, stamina: 1.0, gait, timed, fed: fed.unwrap_or_default() }
    }

    pub fn feed_from(&mut self, run: &Run) {
        self.fed = std::iter::once(1.0).chain(run.0.iter().map(|moment| moment.stamina)).collect();
    }

    /// The gait that he sets out with.
    pub fn gait(&self) -> &Gait {
        self.timed.as_ref().map_or(&self.gait, |timed| &timed.gait)
    }

    pub fn lasting_gait(&self) -> &Gait {
        &self.gait
    }

    /// Whether his motion is the same whenever he sets out.
    pub fn is_steady(&self) -> bool {
        self.timed.is_none() && self.fed.is_empty()
    }

    /// Goes towards a goal for ever, at the pace that the pilot gives from the moment before and the tick.
    pub fn moments(
        &self,
        goal: DVec2,
        mut pilot: impl FnMut(&Moment, u32) -> Option<Pace>,
    ) -> impl Iterator<Item = Moment> {
        let route = move |from, pace| self.floor.path_towards(from, goal).map(|path| Route::new(path, from, pace));
        let (mut walker, stamina) = (Walker::at(self.start), self.stamina);
        walker.stamina = stamina;
        let metres_left = route(self.start, Pace::Run).map_or(0.0, |it| it.metres_left(self.start, self.ground));
        let mut last = Moment { pace: None, is_moving: false, position: self.start, stamina, speed: 0.0, metres_left };
        (0..).map_while(move |tick| {
            let pace = pilot(&last, tick);
            if pace != last.pace {
                walker.route = pace.and_then(|pace| route(walker.position, pace)).unwrap_or_default();
            }
            let gait = match &self.timed {
                Some(timed) if tick < timed.ticks_left => &timed.gait,
                Some(timed) if !timed.is_exact && pace.is_some() => return None,
                _ => &self.gait,
            };
            walker.fed = self.fed.get(tick as usize).or(self.fed.last()).copied();
            walker.step(gait, self.ground, TICK);
            let metres_left = if pace.is_some() { walker.metres_left(self.ground) } else { last.metres_left };
            let Walker { position, stamina, speed, .. } = walker;
            last = Moment { pace, is_moving: !walker.route.is_finished(), position, stamina, speed, metres_left };
            Some(last)
        })
    }

    /// Goes to a point until at rest, and returns the stamina left.
    pub fn travel(&self, from: DVec2, to: DVec2, pace: Pace, stamina: f64) -> Option<f64> {
        let mut walker = Walker::at(from);
        walker.stamina = stamina;
        walker.follow(self.floor.path(from, to)?, pace);
        for _ in 0..ticks(MAX_SECONDS) {
            if walker.route.is_finished() {
                return Some(walker.stamina);
            }
            walker.step(&self.gait, self.ground, TICK);
        }
        None
    }
}
