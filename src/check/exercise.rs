//! How the hero brings a stamina to an action: he rests until fresh, runs laps, and stands until it is right.

use std::cell::OnceCell;

use glam::DVec2;

use super::bands::Band;
use super::course::Course;
use super::durations::LONGEST_COMMAND;
use crate::motion::{Exertion, Pace, TICK, ticks};
use crate::replay::{Command, Instruction};
use crate::story::Breath;

/// He runs up to this many laps for a margin, and more only while he needs them.
const USUAL_LAPS: usize = 12;
const MAX_LAPS: usize = 300;
/// A lap that tires him less than this is not worth running for a margin.
const LEAST_GAIN: f64 = 0.005;

/// What comes between the last command of a preparation and its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The way to the standing point, which may be the end of a lap.
    OnFoot,
    /// One tick of standing.
    InPlace,
    /// Nothing that changes his stamina.
    Held,
}

#[derive(Clone, Debug)]
pub struct Preparation {
    pub breath: Breath,
    pub commands: Vec<Command>,
    /// That of the action itself.
    pub pace: Pace,
}

pub struct Exercise<'a> {
    pub course: Course<'a>,
    /// The far end of a lap.
    turn: DVec2,
    /// His stamina after each lap, until it stops falling.
    laps: OnceCell<Vec<f64>>,
}

impl<'a> Exercise<'a> {
    pub fn new(course: Course<'a>, turn: DVec2) -> Self {
        Self { course, turn, laps: OnceCell::new() }
    }

    /// Long enough to be fresh, however spent he was.
    pub fn rest(&self) -> f64 {
        self.course.gait().seconds_to_recover().ceil()
    }

    pub fn fresh(&self, arrival: Arrival) -> Option<Preparation> {
        // A slope on the way could cost him the breath that he has rested for.
        let goes_first = arrival != Arrival::Held && !self.course.ground.slopes.is_empty();
        let walk = goes_first.then(|| Instruction::Walk(self.course.start).into());
        let commands = walk.into_iter().chain([Instruction::Wait(self.rest()).into()]).collect();
        (self.rest() <= LONGEST_COMMAND).then_some(Preparation { breath: Breath::FRESH, commands, pace: Pace::Walk })
    }

    /// As near to the aim as he can come within the band. None if he cannot come into the band at all.
    pub fn reach(&self, band: Band, aim: Breath, arrival: Arrival) -> Option<Preparation> {
        let fresh = self.fresh(arrival)?;
        if aim == Breath::FRESH || !self.course.is_steady() {
            return band.contains(fresh.breath).then_some(fresh);
        }
        let (laps, lowest) = self.laps_down_to(aim.0, Breath::at_level(band.high).0)?;
        let stand = |&stamina: &f64| {
            (stamina < 1.0).then(|| self.course.gait().next_stamina(Exertion::level(stamina), None, TICK))
        };
        let rising = std::iter::successors(Some(lowest), stand).map(Breath).take(ticks(self.rest()) as usize + 1);
        let choices = rising.enumerate().skip(usize::from(arrival == Arrival::InPlace));
        let choices = choices.take_while(|(_, it)| it.level() <= band.high).filter(|&(_, it)| band.contains(it));
        let (standing, breath) = choices.min_by(|a, b| (a.1.0 - aim.0).abs().total_cmp(&(b.1.0 - aim.0).abs()))?;

        let runs_in = standing == 0 && arrival == Arrival::OnFoot;
        let lap = [self.turn, self.course.start].map(|point| Instruction::Walk(point).at(Pace::Run));
        let mut commands = vec![Instruction::Walk(self.course.start).into(), Instruction::Wait(self.rest()).into()];
        commands.extend(lap.into_iter().cycle().take(2 * laps - usize::from(runs_in)));
        let waiting = standing.saturating_sub(usize::from(arrival != Arrival::Held));
        commands.extend((waiting > 0).then(|| Instruction::Wait(waiting as f64 * TICK).into()));
        Some(Preparation { breath, commands, pace: if runs_in { Pace::Run } else { Pace::Walk } })
    }

    /// The fewest laps that take him to the aim, or as near as is worth it, and the stamina that they leave.
    fn laps_down_to(&self, aim: f64, needed: f64) -> Option<(usize, f64)> {
        let mut best: Option<(usize, f64)> = None;
        for (laps, &stamina) in (1..).zip(self.laps()) {
            let least = best.map_or(f64::MAX, |(_, least)| least);
            if least <= aim || (laps > USUAL_LAPS && least <= needed) {
                break;
            } else if stamina < least - LEAST_GAIN || (stamina <= needed && least > needed) {
                best = Some((laps, stamina));
            }
        }
        best
    }

    fn laps(&self) -> &[f64] {
        let (course, turn) = (&self.course, self.turn);
        let lap = |&before: &f64| {
            let after =
                course.travel(turn, course.start, Pace::Run, course.travel(course.start, turn, Pace::Run, before)?);
            after.filter(|&after| after < before)
        };
        self.laps.get_or_init(|| std::iter::successors(Some(1.0), lap).skip(1).take(MAX_LAPS).collect())
    }
}
