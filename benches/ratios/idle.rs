//! Processor use when paused or unfocused, beside playing.

use bevy::prelude::Result;
use second_wind::source::DataSource;
use second_wind::story::Story;

use crate::child::{Child, Role};
use crate::figures::{median, print_ratio};
use crate::puppet::{Attention, Order, Scene};

const ROUNDS: usize = 3;

pub fn run() -> Result {
    let story = Story::load(&DataSource::BuiltIn)?;
    let mut game = Child::start(&Role::Game { data: None })?;
    game.settle()?;
    game.show(&Scene::early(&story, story.start.room)?)?;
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
