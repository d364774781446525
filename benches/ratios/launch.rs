//! From starting the process to the title's picture, beside the bare app.

use bevy::prelude::Result;

use crate::child::{Child, Role};
use crate::figures::{median, print_ratio};
use crate::screen::{Row, Screen};
use crate::size::Size;

const ROUNDS: usize = 21;

/// To the first picture on the screen, and to the game's having the sharp one.
fn times(role: &Role, screen: &Screen) -> Result<[f64; 2]> {
    screen.rows_until(|row| !row.has_picture())?;
    let child = Child::start(role)?;
    let first = screen.rows_until(Row::has_picture)?.last().ok_or("no row")?.at;
    let sharp = child.frames_until(|frame| frame.is_settled)?.last().ok_or("no frame")?.at;
    Ok([first, sharp].map(|at| at - child.started_at))
}

pub fn run() -> Result {
    for size in Size::BOTH {
        let (game, bare) = (Role::Game { data: None, size }, Role::Bare { data: None, size });
        let screen = Screen::open(size)?;
        let rounds: Vec<_> =
            (0..ROUNDS).map(|_| Ok([times(&game, &screen)?, times(&bare, &screen)?])).collect::<Result<_>>()?;
        for (index, which) in ["first", "sharp"].into_iter().enumerate() {
            let medians = [0, 1].map(|side| median(rounds.iter().map(|round| round[side][index])));
            print_ratio(&format!("launch to the title's {which} picture at {size}"), medians, "ms");
        }
    }
    Ok(())
}
