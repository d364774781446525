//! Changing rooms: its longest frame beside an ordinary one, and its wait in a large window beside a small one.

use bevy::prelude::Result;
use second_wind::source::DataSource;
use second_wind::story::Story;

use crate::child::{Child, lengths};
use crate::figures::{median, now, print_ratio, worst};
use crate::puppet::Order;
use crate::scenes::{Door, name};
use crate::size::Size;

struct Change {
    longest_frame: f64,
    /// Of the costlier room of the two.
    ordinary_frame: f64,
    /// From the double click to the new room's first picture.
    wait: f64,
}

fn go_through(game: &mut Child, door: &Door) -> Result<Change> {
    game.show(&door.before)?;
    let (before, clicked_at) = (game.watch(0.5)?.mean_frame(), now());
    game.order(&Order::Play { script: format!("run go {} for 1", door.exit), is_hurried: false })?;
    let mut frames = game.frames_until(|frame| frame.room_drawn.as_ref() == Some(&door.to))?;
    let wait = frames.last().ok_or("no frame")?.at - clicked_at;
    frames.extend(game.watch(0.5)?.frames);
    game.settle()?;
    let ordinary_frame = before.max(game.watch(0.5)?.mean_frame());
    Ok(Change { longest_frame: worst(lengths(&frames)), ordinary_frame, wait })
}

pub fn run() -> Result {
    let stories = Story::load_all(&DataSource::BuiltIn)?;
    let rooms = stories.iter().flat_map(|story| story.rooms.ids().map(move |room| (story, room)));
    let doors = Vec::from_iter(rooms.filter_map(|(story, room)| Some((story, Door::to(story, room)?))));
    let mut waits = Vec::new();
    for size in Size::BOTH {
        let (mut game, mut changes) = (Child::game(size)?, Vec::new());
        for (story, door) in &doors {
            let change = go_through(&mut game, door)?;
            let label = format!("  into {}, after {:.0} ms", name(story, &door.to), change.wait);
            print_ratio(&label, [change.longest_frame, change.ordinary_frame], "ms");
            changes.push(change);
        }
        let ratios = || changes.iter().map(|change| change.longest_frame / change.ordinary_frame);
        let (count, median, worst) = (changes.len(), median(ratios()), worst(ratios()));
        println!("the longest frame of {count} changes at {size}: median {median:.2} times, worst {worst:.2}");
        waits.insert(0, Vec::from_iter(changes.iter().map(|change| change.wait)));
    }
    let what = format!("double click to picture, {} beside {}", Size::LARGE, Size::SMALL);
    print_ratio(&format!("{what}, median"), [0, 1].map(|side| median(waits[side].clone())), "ms");
    print_ratio(&format!("{what}, worst"), [0, 1].map(|side| worst(waits[side].clone())), "ms");
    Ok(())
}
