//! The figures of `docs/performance.md`, each a ratio within one run: `cargo bench --features polyanya -- [topic]...`.

mod bare;
mod child;
mod figures;
mod frames;
mod generated;
#[path = "../../tests/game/harness/grown.rs"]
mod grown;
mod idle;
mod launch;
mod memory;
mod paths;
mod puppet;
mod reload;
mod rooms;
mod scale;
mod scenes;
mod screen;
mod size;

use bevy::prelude::Result;

type Topic = fn() -> Result;

const TOPICS: [(&str, Topic); 8] = [
    ("paths", paths::run),
    ("scale", scale::run),
    ("reload", reload::run),
    ("launch", launch::run),
    ("frames", frames::run),
    ("memory", memory::run),
    ("rooms", rooms::run),
    ("idle", idle::run),
];

fn main() -> Result {
    if let Some(role) = child::Role::of_this_process()? {
        return role.play();
    }
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let names = TOPICS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|topic| !names.contains(&topic.as_str())) {
        return Err(format!("there is no topic \"{unknown}\"; the topics are {}", names.join(", ")).into());
    }
    for (name, run) in TOPICS {
        if wanted.is_empty() || wanted.iter().any(|topic| topic == name) {
            println!("\n== {name}");
            run()?;
        }
    }
    Ok(())
}
