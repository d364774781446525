//! Changing rooms: its longest frame beside an ordinary one, and its wait in a large window beside a small one.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use bevy::prelude::Result;
use second_wind::source::DataSource;
use second_wind::story::Story;

use crate::child::{Child, Frame, lengths};
use crate::figures::{median, now, print_ratio, worst};
use crate::scenes::Door;
use crate::screen::{Row, Screen};
use crate::size::Size;

/// How many of the worst changes are made again, and how often.
const FINALISTS: usize = 3;
const ROUNDS: usize = 5;

struct Change {
    /// The length of each, by how many frames it comes after the one that sets up the new room.
    frames: BTreeMap<isize, f64>,
    /// Of the costlier room of the two.
    ordinary_frame: f64,
    /// Of the frames that the ordinary one is the mean of, which shows how uneven the machine is by itself.
    longest_ordinary_frame: f64,
    /// From the double click to the new room's first picture on the screen.
    wait: f64,
}

impl Change {
    fn longest_frame(&self) -> f64 {
        worst(self.frames.values().copied())
    }

    fn ratio(&self) -> f64 {
        self.longest_frame() / self.ordinary_frame
    }
}

fn go_through(game: &mut Child, door: &Door, screen: &Screen) -> Result<Change> {
    game.show(&door.before)?;
    let (before, old_room) = (game.watch(0.5)?, screen.row()?);
    // A click does not fall in step with frames.
    thread::sleep(Duration::from_secs_f64(fastrand::f64() * before.mean_frame() / 1e3));
    let (clicked_at, is_over) = (now(), AtomicBool::new(false));
    let (frames, rows) = thread::scope(|scope| {
        let rows = scope.spawn(|| screen.rows_until(|_| is_over.load(Ordering::Relaxed)));
        let frames = frames_of_change(game, door);
        is_over.store(true, Ordering::Relaxed);
        (frames, rows.join())
    });
    let (frames, rows) = (frames?, rows.map_err(|_| "the screen could not be read")??);
    game.rest()?;
    let after = game.watch(0.5)?;
    // The new room is known by how it looks just after the fade, before a scene can move the camera.
    let drawn_at = frames.iter().find(|frame| door.is_passed(frame)).ok_or("no frame")?.at;
    let new_room = rows.iter().find(|row| row.at > drawn_at + 200.0 + 4.0 * before.mean_frame()).or(rows.last());
    let is_new = |row: &&Row| new_room.is_some_and(|new_room| row.likeness(new_room) > row.likeness(&old_room));
    let first = rows.iter().filter(|row| row.at > drawn_at).find(is_new);
    let set_up =
        frames.iter().position(|frame| frame.room_drawn.is_none() || door.is_passed(frame)).ok_or("no frame")?;
    Ok(Change {
        frames: (1 - set_up as isize..).zip(lengths(&frames)).collect(),
        ordinary_frame: before.mean_frame().max(after.mean_frame()),
        longest_ordinary_frame: worst(lengths(&before.frames).chain(lengths(&after.frames))),
        wait: first.ok_or(format!("{} has not been seen", door.name))?.at - clicked_at,
    })
}

/// From the double click until the fade is well over.
fn frames_of_change(game: &mut Child, door: &Door) -> Result<Vec<Frame>> {
    game.order(&door.double_click())?;
    let (mut drawn_at, mut since) = (None, 0);
    game.frames_until(|frame| {
        drawn_at = drawn_at.or(door.is_passed(frame).then_some(frame.at));
        since += usize::from(drawn_at.is_some());
        drawn_at.is_some_and(|at| frame.at > at + 800.0) && since > 6
    })
}

/// A frame that the change makes long is long each time. One that the machine makes long is not, and the median drops it.
fn repeat(game: &mut Child, door: &Door, screen: &Screen) -> Result {
    let changes: Vec<_> = (0..ROUNDS).map(|_| go_through(game, door, screen)).collect::<Result<_>>()?;
    let ratio_at = |place| median(changes.iter().map(|it| it.frames.get(place).unwrap_or(&0.0) / it.ordinary_frame));
    let ratios = changes.iter().flat_map(|change| change.frames.keys()).map(|place| (place, ratio_at(place)));
    let (place, ratio) = ratios.max_by(|a, b| a.1.total_cmp(&b.1)).ok_or("no frame")?;
    println!("  into {} {ROUNDS} more times, median frame by frame: longest {ratio:.2} times, at {place:+}", door.name);
    Ok(())
}

pub fn run() -> Result {
    let doors = Door::all(&Story::load_all(&DataSource::BuiltIn)?);
    let mut waits = Vec::new();
    for size in Size::BOTH {
        let (mut game, screen, mut changes) = (Child::game(size)?, Screen::open(size)?, Vec::new());
        for door in &doors {
            let change = go_through(&mut game, door, &screen)?;
            let label = format!("  into {}, after {:.0} ms", door.name, change.wait);
            print_ratio(&label, [change.longest_frame(), change.ordinary_frame], "ms");
            changes.push(change);
        }
        let summary = |what: &str, longest: fn(&Change) -> f64| {
            let ratios = || changes.iter().map(|change| longest(change) / change.ordinary_frame);
            println!("{what} at {size}: median {:.2} times, worst {:.2}", median(ratios()), worst(ratios()));
        };
        summary(&format!("the longest frame of {} changes", changes.len()), Change::longest_frame);
        summary("the longest frame with no change", |change| change.longest_ordinary_frame);
        println!("an ordinary frame at {size}: median {:.0} ms", median(changes.iter().map(|it| it.ordinary_frame)));
        let mut ranked = Vec::from_iter(doors.iter().zip(&changes));
        ranked.sort_by(|a, b| b.1.ratio().total_cmp(&a.1.ratio()));
        ranked.iter().take(FINALISTS).try_for_each(|(door, _)| repeat(&mut game, door, &screen))?;
        waits.insert(0, Vec::from_iter(changes.iter().map(|change| change.wait)));
    }
    let what = format!("double click to picture, {} beside {}", Size::LARGE, Size::SMALL);
    print_ratio(&format!("{what}, median"), [0, 1].map(|side| median(waits[side].clone())), "ms");
    print_ratio(&format!("{what}, worst"), [0, 1].map(|side| worst(waits[side].clone())), "ms");
    Ok(())
}
