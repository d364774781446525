//! Where the marks of a trail fall, by the real motion.

use glam::DVec2;

use super::{Progress, RoomId, Story, Trail};
use crate::motion::{Pace, TICK, Walker, ticks};
use crate::nav::Path;
use crate::tuning::Tuning;

const MAX_MARKS: usize = 1000;
const MAX_SECONDS: f64 = 600.0;

impl Trail {
    /// Each mark's place, and its seconds from the start, for someone who sets out fresh.
    pub fn marks(&self, story: &Story, room: RoomId, progress: &Progress, tuning: &Tuning) -> Vec<(DVec2, f64)> {
        let own = story.gait(self.who, room, progress, tuning);
        let gait = self.curves.iter().fold(own, |gait, prefix| tuning.changed_gait(gait, prefix));
        let (floor, ground) = (&story.rooms[room].widest_walkable_area().floor, story.rooms[room].ground(tuning));
        let legs = self.path.array_windows().map(|[from, to]| [story[*from].at, story[*to].at]);
        let points =
            Vec::from_iter(legs.flat_map(|[from, to]| floor.path(from, to).map_or(vec![from, to], |it| it.points)));
        let Some(&start) = points.first() else { return Vec::new() };

        let rests = self.rests.as_ref().map(|names| names.each_ref().map(|name| tuning.value(name)));
        let mut walker = Walker::at(start);
        walker.follow(Path { points }, self.pace);
        let positions = (0..ticks(MAX_SECONDS)).map_while(|tick| {
            let mark = (!walker.route.is_finished()).then_some((walker.position, f64::from(tick) * TICK));
            match rests {
                Some([low, _]) if walker.stamina <= low => walker.route.pace = Pace::Walk,
                Some([_, high]) if walker.stamina >= high => walker.route.pace = Pace::Run,
                _ => {}
            }
            walker.step(&gait, ground, TICK);
            mark
        });
        positions.step_by(ticks(tuning.value(&self.every)).max(1) as usize).take(MAX_MARKS).collect()
    }
}
