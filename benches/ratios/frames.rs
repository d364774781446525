//! A frame in the busiest view of any room, with everyone on the move, beside the bare app.

use bevy::prelude::Result;
use second_wind::source::DataSource;
use second_wind::story::Story;

use crate::child::{Child, Role, Spell};
use crate::figures::{median, print_ratio};
use crate::puppet::Order;
use crate::scenes::{Scene, named_scenes};
use crate::size::Size;

const ROUNDS: usize = 7;
/// How many of the busiest scenes are timed beside the bare app.
const FINALISTS: usize = 3;

fn crowded_game() -> Result<Child> {
    let mut game = Child::game(Size::SMALL)?;
    game.order(&Order::MoveEveryone)?;
    Ok(game)
}

/// The busiest first. The machine has slow spells, so a scene counts by its best time, and each round drops only half.
fn busiest_scenes() -> Result<Vec<(String, Scene)>> {
    let (mut game, scenes) = (crowded_game()?, named_scenes(&Story::load_all(&DataSource::BuiltIn)?));
    let mut timed = Vec::from_iter(scenes.into_iter().map(|scene| (f64::INFINITY, scene)));
    while timed.len() > FINALISTS {
        for (best, (_, scene)) in &mut timed {
            game.show(scene)?;
            *best = best.min(game.watch(0.4)?.mean_frame());
        }
        timed.sort_by(|a, b| b.0.total_cmp(&a.0));
        timed.truncate(FINALISTS.max(timed.len() / 2));
    }
    Ok(timed.into_iter().map(|(_, scene)| scene).collect())
}

fn time(name: &str, scene: &Scene) -> Result {
    let watch = |child: Child| child.settle().and_then(|_| child.watch(0.5)).and_then(|_| child.watch(1.5));
    let round = |_| {
        let mut game = crowded_game()?;
        game.show(scene)?;
        Ok([watch(game)?, watch(Child::start(&Role::Bare { data: None, size: Size::SMALL })?)?])
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    let medians = |figure: fn(&Spell) -> f64| [0, 1].map(|side| median(rounds.iter().map(|it| figure(&it[side]))));
    print_ratio(&format!("a frame in {name}"), medians(Spell::mean_frame), "ms");
    print_ratio("its processor time", medians(|spell| spell.mean_frame() * spell.processor_share), "ms");
    Ok(())
}

pub fn run() -> Result {
    for (name, scene) in busiest_scenes()? {
        time(&name, &scene)?;
    }
    Ok(())
}
