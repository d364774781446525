//! The longest frame on changing rooms, beside an ordinary one.

use bevy::prelude::Result;
use second_wind::source::DataSource;
use second_wind::story::Story;

use crate::child::{Child, Role, lengths};
use crate::figures::{median, print_ratio, worst};
use crate::frames::late;
use crate::puppet::{Order, Scene};

/// Into and out of the widest room, which also has the most neighbours, and between two that are nearly as wide.
const DOORS: [(&str, &str); 8] = [
    ("post-office", "plaza"),
    ("plaza", "cafe"),
    ("cafe", "plaza"),
    ("plaza", "quay"),
    ("quay", "plaza"),
    ("plaza", "goat-path"),
    ("goat-path", "mill-yard"),
    ("mill-yard", "mill"),
];

pub fn run() -> Result {
    let story = Story::load(&DataSource::BuiltIn)?;
    let mut game = Child::start(&Role::Game { data: None })?;
    game.settle()?;
    let mut changes = Vec::new();
    for (from, to) in DOORS {
        let room = &story.rooms[story.rooms.id(from).ok_or("no such room")?];
        let door = room.things.values().find(|it| it.exit.is_some_and(|exit| story.rooms.name(exit.room) == to));
        let stand = door.and_then(|door| door.stand).ok_or(format!("{from} has no door to {to}"))?;
        game.show(&Scene::at(&story, stand, &late(&story)))?;
        let before = game.watch(0.5)?.mean_frame();
        game.order(&Order::Play { script: format!("go {to}\nexpect room {to}"), is_hurried: false })?;
        let longest = worst(lengths(&game.settle()?));
        let change = [longest, before.max(game.watch(0.5)?.mean_frame())];
        print_ratio(&format!("  {from} to {to}"), change, "ms");
        changes.push(change[0] / change[1]);
    }
    println!("the longest frame of a change: median {:.2} times, worst {:.2}", median(changes.clone()), worst(changes));
    Ok(())
}
