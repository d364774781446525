//! `check` on the real game; and `check`, loading and paths at ten times the usual size, beside the usual size.

use std::path::PathBuf;

use bevy::prelude::Result;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use second_wind::check::{Moves, Report, check_assets, open_puzzles, puzzle_start};
use second_wind::nav::{ConvexPolygon, Floor};
use second_wind::source::DataSource;
use second_wind::story::Story;
use second_wind::tuning::Tuning;
use serde::{Deserialize, Serialize};

use crate::child::{Child, Role, tell_parent};
use crate::figures::{median, peak_memory, print_ratio, timed};
use crate::generated;
use crate::grown::Grower;
use crate::paths::Course;
use crate::puppet::data_source;
use crate::reload::unpacked;

const ROUNDS: usize = 7;
const USUAL_ROOMS: usize = 16;

#[derive(Serialize, Deserialize, Default)]
struct Costs {
    /// The memory that the process had before either.
    at_start: f64,
    load: f64,
    memory_to_load: f64,
    check: f64,
    memory_to_check: f64,
    states: f64,
    hints: f64,
    jump: f64,
}

pub fn play(data: Option<PathBuf>) -> Result {
    let (data, process) = (data_source(data)?, std::process::id());
    let at_start = peak_memory(process)?;
    let (_, load) = timed(|| Story::load(&data));
    let memory_to_load = peak_memory(process)? - at_start;
    let ((report, story), check) = timed(|| Report::of_files(&data));
    let memory_to_check = peak_memory(process)? - at_start;
    let (states, story) = (report.errors.or_value(report.proof)?.ok_or("not proved")?.states, story.ok_or("no story")?);
    let (tuning, last) = (Tuning::load(&data)?, story.puzzles.ids().last().ok_or("no puzzle")?);
    let (_, hints) = timed(|| open_puzzles(&story, &tuning, &story.begin().state.progress));
    let (_, jump) = timed(|| puzzle_start(&story, &tuning, last));
    tell_parent(&Costs { load, memory_to_load, check, memory_to_check, at_start, states, hints, jump })
}

/// The yardstick: loading the real game, checking its art and sound, and listing its states one by one.
pub fn search_plainly() -> Result {
    let (data, process) = (DataSource::BuiltIn, std::process::id());
    let search = || -> Result<usize> {
        let (story, tuning) = (Story::load(&data)?, Tuning::load(&data)?);
        check_assets(&story, &data).errors.or_value(())?;
        let (mut moves, mut worth_trying) = (Moves::new(&story, &tuning), FxHashMap::default());
        let mut states = IndexSet::<_, FxBuildHasher>::from_iter([story.begin().state.progress]);
        let mut next = 0;
        while let Some(state) = states.get_index(next).cloned() {
            let situation = (state.place, state.topic, state.trial, state.ended);
            let tried = worth_trying.entry(situation).or_insert_with(|| moves.worth_trying(&state));
            states.extend(tried.iter().filter_map(|&by| Some(moves.make(by, &state)?.progress)));
            next += 1;
        }
        Ok(next)
    };
    let (states, check) = timed(search);
    tell_parent(&Costs { check, at_start: peak_memory(process)?, states: states? as f64, ..Costs::default() })
}

pub fn run() -> Result {
    let games =
        [generated::game(10 * USUAL_ROOMS)?, generated::game(USUAL_ROOMS)?, unpacked()?, unpacked()?, unpacked()?];
    Grower::new(games[3].path()).pick_ups(30).side_puzzles(30);
    Grower::new(games[4].path()).required_chains(10);
    let roles =
        Vec::from_iter(games.iter().map(|it| Role::Check { data: Some(it.path().into()) }).chain([Role::PlainSearch]));
    let round = |_| roles.iter().map(|role| Child::start(role)?.hear()).collect::<Result<Vec<Costs>>>();
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    let of = |side: usize, figure: fn(&Costs) -> f64| median(rounds.iter().map(|round| figure(&round[side])));
    for (side, name) in
        [(2, "the real game"), (3, "with 30 pick-ups and 30 side puzzles"), (4, "with 10 required chains")]
    {
        let beside_plain = |figure| [of(side, figure), of(5, figure)];
        println!("{name}: {:.2e} states", rounds[0][side].states);
        print_ratio("  check, beside a plain search of the real game", beside_plain(|it| it.check), "ms");
        print_ratio("  its memory", beside_plain(|it| it.at_start + it.memory_to_check), "MB");
        print_ratio("  hints at the start, beside that search", [of(side, |it| it.hints), of(5, |it| it.check)], "ms");
        print_ratio(
            "  a jump to the last puzzle, beside that search",
            [of(side, |it| it.jump), of(5, |it| it.check)],
            "ms",
        );
    }
    let compare = |what: &str, figure, unit| print_ratio(what, [of(0, figure), of(1, figure)], unit);
    compare("ten times the rooms: loading", |it| it.load, "ms");
    compare("  its memory", |it| it.memory_to_load, "MB");
    compare("ten times the rooms: states", |it| it.states, "states");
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
