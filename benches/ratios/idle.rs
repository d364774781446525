//! Processor use when paused or unfocused, beside playing.

use bevy::prelude::Result;
use second_wind::source::DataSource;
use second_wind::story::Story;

use crate::child::Child;
use crate::figures::{median, print_ratio};
use crate::puppet::{Attention, Order};
use crate::scenes::{Scene, When};
use crate::size::Size;

const ROUNDS: usize = 3;

pub fn run() -> Result {
    let story = Story::load(&DataSource::BuiltIn)?;
    let mut game = Child::game(Size::SMALL)?;
    game.show(&Scene::of(&story, story.start.room, When::Early)?)?;
    let mut shares = [Attention::Playing, Attention::Paused, Attention::Unfocused].map(|it| (it, Vec::new()));
    for _ in 0..ROUNDS {
        for (attention, shares) in &mut shares {
            game.order(&Order::Attend(*attention))?;
            game.watch(0.6)?;
            shares.push(game.watch(3.0)?.processor_share);
        }
    }
    let [playing, paused, unfocused] = shares.map(|(_, shares)| median(shares));
    print_ratio("processor use when paused", [paused, playing], "cores");
    print_ratio("processor use when unfocused", [unfocused, playing], "cores");
    Ok(())
}
