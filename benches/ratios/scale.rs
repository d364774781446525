//! `check` on the real game; and `check`, loading and paths at ten times the usual size, beside the usual size.

use std::path::PathBuf;

use bevy::prelude::Result;
use second_wind::check::Report;
use second_wind::nav::{ConvexPolygon, Floor};
use second_wind::story::Story;
use serde::{Deserialize, Serialize};

use crate::child::{Child, Role, tell_parent};
use crate::figures::{median, peak_memory, print_ratio, timed};
use crate::generated;
use crate::paths::Course;
use crate::puppet::data_source;

const ROUNDS: usize = 3;
const USUAL_ROOMS: usize = 16;

#[derive(Serialize, Deserialize)]
struct Costs {
    /// The memory that the process had before either.
    at_start: f64,
    load: f64,
    memory_to_load: f64,
    check: f64,
    memory_to_check: f64,
    states: usize,
}

pub fn play(data: Option<PathBuf>) -> Result {
    let (data, process) = (data_source(data)?, std::process::id());
    let at_start = peak_memory(process)?;
    let (_, load) = timed(|| Story::load(&data));
    let memory_to_load = peak_memory(process)? - at_start;
    let ((report, _), check) = timed(|| Report::of_files(&data));
    let states = report.errors.or_value(report.proof)?.ok_or("not proved")?.states;
    tell_parent(&Costs {
        load,
        memory_to_load,
        check,
        memory_to_check: peak_memory(process)? - at_start,
        at_start,
        states,
    })
}

pub fn run() -> Result {
    let games = [generated::game(10 * USUAL_ROOMS)?, generated::game(USUAL_ROOMS)?];
    let costs = |data| Child::start(&Role::Check { data })?.hear::<Costs>();
    let round = |_| Ok([costs(Some(games[0].path().into()))?, costs(Some(games[1].path().into()))?, costs(None)?]);
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    let of = |side: usize, figure: fn(&Costs) -> f64| median(rounds.iter().map(|round| figure(&round[side])));
    let (time, memory) = (of(2, |it| it.check), of(2, |it| it.at_start + it.memory_to_check));
    println!("check of the real game: {time:.0} ms, {memory:.0} MB, {} states", rounds[0][2].states);
    let compare = |what: &str, figure, unit| print_ratio(what, [of(0, figure), of(1, figure)], unit);
    compare("ten times the rooms: loading", |it| it.load, "ms");
    compare("  its memory", |it| it.memory_to_load, "MB");
    compare("ten times the rooms: states", |it| it.states as f64, "states");
    compare("ten times the rooms: check", |it| it.check, "ms");
    compare("  its memory", |it| it.memory_to_check, "MB");

    let halls = [generated::hall(10, 14)?, generated::hall(3, 3)?];
    println!("floors of {} and {} polygons", halls[0].len(), halls[1].len());
    let first_path = |hall: &Vec<ConvexPolygon>| {
        Floor::new(hall.clone()).path(hall.first()?.corners()[0], hall.last()?.corners()[2])
    };
    let preparing = |hall| median((0..9).map(|_| timed(|| first_path(hall)).1));
    print_ratio("ten times the floor: preparing it, and a first path across", halls.each_ref().map(preparing), "ms");
    let [large, usual] = halls.map(|hall| Course::random(Floor::new(hall)).race());
    let (large, usual) = (large?, usual?);
    print_ratio("ten times the floor: a path", [large.times[0], usual.times[0]], "µs");
    large.print("  beside polyanya on that floor");
    Ok(())
}
