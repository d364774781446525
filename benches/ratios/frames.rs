//! A frame in the busiest room, with everyone on the move, beside the bare app.

use bevy::prelude::Result;
use second_wind::source::DataSource;
use second_wind::story::Story;

use crate::child::{Child, Role, Spell};
use crate::figures::{median, print_ratio};
use crate::puppet::Order;
use crate::scenes::{Scene, named_scenes};
use crate::size::Size;

const ROUNDS: usize = 9;
/// A glance at a scene is too noisy to pick the busiest, so this many are timed again, in turns.
const FINALISTS: usize = 8;
const HEATS: usize = 3;

fn crowded_game() -> Result<Child> {
    let mut game = Child::game(Size::SMALL)?;
    game.order(&Order::MoveEveryone)?;
    Ok(game)
}

/// The busiest first.
fn busiest_scenes() -> Result<Vec<(String, Scene)>> {
    let mut game = crowded_game()?;
    let mut scenes =
        Vec::from_iter(named_scenes(&Story::load_all(&DataSource::BuiltIn)?)?.into_iter().map(|it| (0.0, it)));
    for seconds in [0.4].into_iter().chain([1.0; HEATS]) {
        for (total, (_, scene)) in &mut scenes {
            game.show(scene)?;
            *total += seconds * game.watch(seconds)?.mean_frame();
        }
        scenes.sort_by(|a, b| b.0.total_cmp(&a.0));
        scenes.truncate(FINALISTS);
    }
    Ok(scenes.into_iter().map(|(_, scene)| scene).collect())
}

fn time(what: &str, scene: &Scene) -> Result {
    let watch = |child: Child| child.settle().and_then(|_| child.watch(0.5)).and_then(|_| child.watch(1.5));
    let round = |_| {
        let mut game = crowded_game()?;
        game.show(scene)?;
        Ok([watch(game)?, watch(Child::start(&Role::Bare { data: None, size: Size::SMALL })?)?])
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    let medians = |figure: fn(&Spell) -> f64| [0, 1].map(|side| median(rounds.iter().map(|it| figure(&it[side]))));
    print_ratio(&format!("a frame in {what}"), medians(Spell::mean_frame), "ms");
    print_ratio("its processor time", medians(|spell| spell.mean_frame() * spell.processor_share), "ms");
    Ok(())
}

pub fn run() -> Result {
    for (rank, (name, scene)) in ["busiest", "next busiest"].into_iter().zip(busiest_scenes()?) {
        time(&format!("the {rank} room ({name})"), &scene)?;
    }
    Ok(())
}
