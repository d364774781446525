//! The real game in its window, taking orders from standard input and reporting each frame.

use std::path::{Path, PathBuf};
use std::time::Duration;

use async_channel::Receiver;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use second_wind::game::launch::windowed_app;
use second_wind::game::loading::{LoadedStory, LoadedTuning, Waker};
use second_wind::game::render::{RasterCache, RasterPriority, Rasterised};
use second_wind::game::replay::Replay;
use second_wind::game::schedule::{Menu, Screen};
use second_wind::game::story::{EnableAutosave, StartGame};
use second_wind::game::world::Rasterising;
use second_wind::source::{DataSource, SourceLocation};
use second_wind::storage::Storage;
use second_wind::story::{Change, InRoom, RoomId, SpotId, StateRecord, Story};
use serde::{Deserialize, Serialize};

use crate::child::{Frame, tell_parent};
use crate::figures::now;

/// The game time that a frame stands for in a hurried script.
const HURRIED_FRAME: Duration = Duration::from_secs(8);

#[derive(Serialize, Deserialize)]
pub enum Order {
    Show(Scene),
    /// A replay script. From then on the game never idles.
    Play {
        script: String,
        is_hurried: bool,
    },
    Attend(Attention),
}

#[derive(Serialize, Deserialize, Clone)]
pub struct Scene(Box<StateRecord>);

impl Scene {
    /// A room as it is when the game begins.
    pub fn early(story: &Story, room: RoomId) -> Result<Self> {
        Ok(Self::at(story, story.way_into(room).ok_or("a room has no floor")?, &[]))
    }

    pub fn at(story: &Story, spot: InRoom<SpotId>, changes: &[Change]) -> Self {
        let mut state = story.begin().state;
        changes.iter().chain([&Change::Enter(spot)]).for_each(|change| state.apply(story, change));
        Self(Box::new(StateRecord::new(story, &state)))
    }
}

#[derive(Resource, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Attention {
    Playing,
    Paused,
    Unfocused,
}

#[derive(Resource)]
struct Orders {
    waiting: Receiver<String>,
    taken: usize,
}

pub fn data_source(folder: Option<PathBuf>) -> Result<DataSource> {
    Ok(folder.map_or(Ok(DataSource::BuiltIn), |folder| DataSource::folder(&folder))?)
}

pub fn play(data: Option<PathBuf>) -> Result {
    let mut app = windowed_app(data_source(data)?, Storage::at(Path::new("saves")))?;
    let ((sender, waiting), waker) = (async_channel::unbounded(), app.world().resource::<Waker>().clone());
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.try_send(line).map(|()| waker.wake()))
    });
    app.insert_resource(Orders { waiting, taken: 0 })
        .insert_resource(Attention::Playing)
        .add_systems(Startup, |mut commands: Commands| commands.trigger(EnableAutosave(true)))
        .add_systems(First, (obey.run_if(resource_exists::<LoadedStory>), hold_focus))
        .add_systems(Last, report)
        .run();
    Ok(())
}

fn obey(world: &mut World) -> Result {
    let Ok(line) = world.resource::<Orders>().waiting.try_recv() else { return Ok(()) };
    world.resource_mut::<Orders>().taken += 1;
    world.insert_resource(TimeUpdateStrategy::Automatic);
    match ron::from_str(&line)? {
        Order::Show(Scene(record)) => {
            let state = record.restore(world.resource::<LoadedStory>()).ok_or("no such scene")?;
            world.write_message(StartGame::From(Box::new(state)));
        }
        Order::Play { script, is_hurried } => {
            let (sender, lines) = async_channel::unbounded();
            script
                .lines()
                .try_for_each(|line| sender.try_send(Ok((SourceLocation::whole_file("script"), line.to_owned()))))?;
            let replay = Replay::new(lines, std::io::sink());
            let is_at_title = *world.resource::<State<Screen>>() == Screen::Title;
            world.insert_resource(if is_at_title { replay } else { replay.continuing() });
            if is_hurried {
                world.insert_resource(TimeUpdateStrategy::ManualDuration(HURRIED_FRAME));
                world.resource_mut::<Time<Virtual>>().set_max_delta(HURRIED_FRAME);
            }
        }
        Order::Attend(attention) => {
            let menu = if attention == Attention::Paused { Menu::Pause } else { Menu::Closed };
            world.resource_mut::<NextState<Menu>>().set(menu);
            world.insert_resource(attention);
        }
    }
    Ok(())
}

/// The figures must not depend on which window the desktop favours, or on there being a window manager.
fn hold_focus(attention: Res<Attention>, window: Single<&mut Window>) {
    window.into_inner().map_unchanged(|window| &mut window.focused).set_if_neq(*attention != Attention::Unfocused);
}

fn report(
    (orders, replay, screen): (Res<Orders>, Option<Res<Replay>>, Res<State<Screen>>),
    tuning: Option<Res<LoadedTuning>>,
    rasterising: Query<(), With<Rasterising>>,
    (cache, rasterised): (Res<RasterCache>, Query<&RasterPriority, With<Rasterised>>),
) -> Result {
    let mut frame =
        Frame { at: now(), takes_clicks: *screen != Screen::Loading, orders_taken: orders.taken, ..default() };
    if let Some(tuning) = tuning {
        let is_script_over = replay.is_none_or(|replay| replay.outcome().cloned().map(Result::unwrap).is_some());
        frame.top_speed = tuning.gait(None).at(second_wind::motion::GaitEntry::MaxSpeed, 1.0);
        frame.is_settled = is_script_over
            && match **screen {
                Screen::Loading => false,
                Screen::Playing => rasterising.is_empty() && cache.is_done(),
                Screen::Title => rasterised.iter().any(|priority| *priority == RasterPriority::Urgent),
                Screen::Credits => true,
            };
    }
    tell_parent(&frame)
}
