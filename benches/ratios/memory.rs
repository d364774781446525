//! Peak memory over both stories, beside the bare app.

use bevy::prelude::Result;
use second_wind::check::Report;
use second_wind::replay::script;
use second_wind::source::DataSource;
use second_wind::story::Story;
use second_wind::tuning::Tuning;

use crate::child::{Child, Role};
use crate::figures::print_ratio;
use crate::puppet::Order;
use crate::scenes::Door;
use crate::size::Size;

pub fn run() -> Result {
    let (stories, tuning) = (Story::load_all(&DataSource::BuiltIn)?, Tuning::load(&DataSource::BuiltIn)?);
    for size in Size::BOTH {
        let mut game = Child::game(size)?;
        for story in &stories {
            let solution = Report::of_story(story, &tuning).proof.and_then(|proof| proof.solution);
            game.order(&Order::Begin(story.id.clone()))?;
            game.rest()?;
            game.order(&Order::Hurry(script(&solution.ok_or("the game is broken")?)))?;
            game.settle()?;
        }
        // A hurried player leaves a room before its neighbours are drawn, so the same process then takes each door, and lingers.
        for door in Door::all(&stories) {
            game.show(&door.before)?;
            game.order(&door.double_click())?;
            game.frames_until(|frame| door.is_passed(frame))?;
            game.rest()?;
        }
        let ours = game.peak_memory()?;
        drop(game);
        let bare = Child::start(&Role::Bare { data: None, size })?;
        bare.settle()?;
        bare.watch(2.0)?;
        print_ratio(&format!("peak memory at {size}"), [ours, bare.peak_memory()?], "MB");
    }
    Ok(())
}
