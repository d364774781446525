//! Launch, a frame in the busiest room, and peak memory, beside the bare app.

use bevy::prelude::Result;
use second_wind::check::Report;
use second_wind::replay::script;
use second_wind::source::DataSource;
use second_wind::story::{Change, Story};

use crate::child::{Child, Role};
use crate::figures::{median, print_ratio};
use crate::puppet::{Order, Scene};

const ROUNDS: usize = 5;

struct Round {
    first_click: f64,
    picture: f64,
    frame: f64,
    processor_time: f64,
    memory: f64,
}

impl Round {
    fn of(role: &Role, scene: Option<&Scene>) -> Result<Self> {
        let mut child = Child::start(role)?;
        // A frame reaches the screen while the next is made, so both times are those of the third frame that fits.
        let frames = child.settle()?;
        let first_click =
            frames.iter().filter(|frame| frame.takes_clicks).nth(2).ok_or("no frame")?.at - child.started_at;
        let picture = frames.last().ok_or("no frame")?.at - child.started_at;
        scene.map(|scene| child.show(scene)).transpose()?;
        child.watch(0.5)?;
        let spell = child.watch(1.5)?;
        let frame = spell.mean_frame();
        Ok(Self {
            first_click,
            picture,
            frame,
            processor_time: frame * spell.processor_share,
            memory: child.peak_memory()?,
        })
    }
}

/// Every flag is set by the end of the story, and the most scenery moves.
pub fn late(story: &Story) -> Vec<Change> {
    story.flags.ids().map(Change::Set).collect()
}

pub fn run() -> Result {
    let (report, story) = Report::of_files(&DataSource::BuiltIn);
    let (story, solution) = story.zip(report.proof.and_then(|proof| proof.solution)).ok_or("the game is broken")?;
    let mut game = Child::start(&Role::Game { data: None })?;
    game.settle()?;
    game.order(&Order::Play { script: script(&solution), is_hurried: true })?;
    game.settle()?;

    // A hurried player leaves a room before its neighbours are drawn, so the same process then lingers in each.
    let mut scenes = Vec::new();
    for room in story.rooms.ids() {
        let spot = story.way_into(room).ok_or("a room has no floor")?;
        for (when, changes) in [("early", Vec::new()), ("late", late(&story))] {
            let scene = Scene::at(&story, spot, &changes);
            game.show(&scene)?;
            scenes.push((game.watch(0.3)?.mean_frame(), format!("{}, {when}", story.rooms.name(room)), scene));
        }
    }
    let memory = game.peak_memory()?;
    drop(game);
    let (_, name, busiest) = scenes.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).ok_or("no rooms")?;

    let round =
        |_| Ok([Round::of(&Role::Game { data: None }, Some(&busiest))?, Round::of(&Role::Bare { data: None }, None)?]);
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    let medians = |figure: fn(&Round) -> f64| [0, 1].map(|side| median(rounds.iter().map(|it| figure(&it[side]))));
    print_ratio(&format!("a frame in the busiest room ({name})"), medians(|round| round.frame), "ms");
    print_ratio("its processor time", medians(|round| round.processor_time), "ms");
    print_ratio("launch to a title that takes clicks", medians(|round| round.first_click), "ms");
    print_ratio("launch to the title's picture", medians(|round| round.picture), "ms");
    print_ratio("peak memory over a playthrough", [memory, medians(|round| round.memory)[1]], "MB");
    Ok(())
}
