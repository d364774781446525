//! From starting the process to the title's picture, beside the bare app.

use bevy::prelude::Result;

use crate::child::{Child, Role};
use crate::figures::{median, print_ratio};
use crate::size::Size;

const ROUNDS: usize = 7;

/// A frame reaches the screen while the next is made, so this is the time of the third frame that has the picture.
fn time_to_picture(role: &Role) -> Result<f64> {
    let child = Child::start(role)?;
    Ok(child.settle()?.last().ok_or("no frame")?.at - child.started_at)
}

pub fn run() -> Result {
    for size in Size::BOTH {
        let (game, bare) = (Role::Game { data: None, size }, Role::Bare { data: None, size });
        let round = |_| Ok([time_to_picture(&game)?, time_to_picture(&bare)?]);
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
        let medians = [0, 1].map(|side| median(rounds.iter().map(|round| round[side])));
        print_ratio(&format!("launch to the title's picture at {size}"), medians, "ms");
    }
    Ok(())
}
