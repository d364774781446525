//! From starting the process to the title's picture, beside the bare app.

use bevy::prelude::Result;

use crate::child::{Child, Role};
use crate::figures::{median, print_ratio};
use crate::size::Size;

const ROUNDS: usize = 7;

/// To the first picture, and to the sharp one. A frame reaches the screen while the next is made, so each time is that
/// of the third frame that has it.
fn times(role: &Role) -> Result<[f64; 2]> {
    let child = Child::start(role)?;
    let frames = child.settle()?;
    let first = frames.iter().filter(|frame| frame.has_picture).nth(2).ok_or("no picture")?;
    Ok([first, frames.last().ok_or("no frame")?].map(|frame| frame.at - child.started_at))
}

pub fn run() -> Result {
    for size in Size::BOTH {
        let (game, bare) = (Role::Game { data: None, size }, Role::Bare { data: None, size });
        let rounds: Vec<_> = (0..ROUNDS).map(|_| Ok([times(&game)?, times(&bare)?])).collect::<Result<_>>()?;
        for (index, which) in ["first", "sharp"].into_iter().enumerate() {
            let medians = [0, 1].map(|side| median(rounds.iter().map(|round| round[side][index])));
            print_ratio(&format!("launch to the title's {which} picture at {size}"), medians, "ms");
        }
    }
    Ok(())
}
