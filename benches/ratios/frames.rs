//! A frame in the busiest room, with everyone on the move, beside the bare app.

use bevy::prelude::Result;
use second_wind::source::DataSource;
use second_wind::story::Story;

use crate::child::{Child, Role, Spell};
use crate::figures::{median, print_ratio};
use crate::puppet::Order;
use crate::scenes::named_scenes;
use crate::size::Size;

const ROUNDS: usize = 5;

fn crowded_game() -> Result<Child> {
    let mut game = Child::game(Size::SMALL)?;
    game.order(&Order::MoveEveryone)?;
    Ok(game)
}

pub fn run() -> Result {
    let (mut game, mut timed) = (crowded_game()?, Vec::new());
    for (name, scene) in named_scenes(&Story::load_all(&DataSource::BuiltIn)?)? {
        game.show(&scene)?;
        timed.push((game.watch(0.4)?.mean_frame(), name, scene));
    }
    drop(game);
    let (_, name, busiest) = timed.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).ok_or("no rooms")?;

    let watch = |child: Child| child.settle().and_then(|_| child.watch(0.5)).and_then(|_| child.watch(1.5));
    let round = |_| {
        let mut game = crowded_game()?;
        game.show(&busiest)?;
        Ok([watch(game)?, watch(Child::start(&Role::Bare { data: None, size: Size::SMALL })?)?])
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    let medians = |figure: fn(&Spell) -> f64| [0, 1].map(|side| median(rounds.iter().map(|it| figure(&it[side]))));
    print_ratio(&format!("a frame in the busiest room ({name})"), medians(Spell::mean_frame), "ms");
    print_ratio("its processor time", medians(|spell| spell.mean_frame() * spell.processor_share), "ms");
    Ok(())
}
