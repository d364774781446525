//! The real game in its window, taking orders from standard input and reporting each frame.

use std::path::PathBuf;
use std::time::Duration;

use async_channel::Receiver;
use bevy::time::TimeUpdateStrategy;
use second_wind::game::launch::windowed_app;
use second_wind::game::loading::Waker;
use second_wind::game::prelude::*;
use second_wind::game::render::{RasterCache, RasterPriority, RasterRequest};
use second_wind::game::replay::Replay;
use second_wind::game::story::{EnableAutosave, Intent, StartGame};
use second_wind::source::{DataSource, SourceLocation};
use second_wind::storage::Storage;
use serde::{Deserialize, Serialize};

use crate::child::{Frame, tell_parent};
use crate::figures::now;
use crate::scenes::Scene;
use crate::size::Size;

/// The game time that a frame stands for in a hurried script.
const HURRIED_FRAME: Duration = Duration::from_secs(8);
const RESTING_FRAME: Duration = Duration::from_millis(300);
/// The floor is cut into stretches this wide, and a restless actor keeps to one.
const STRETCH: f64 = 240.0;

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// A new game, past its opening.
    Begin(StoryId),
    Show(Scene),
    /// From now on, nobody stands still.
    MoveEveryone,
    /// A replay script, as fast as it can be drawn.
    Hurry(String),
    /// On the exit with this id. Like a real one, it counts in the frame that hears of it.
    DoubleClick(String),
    Attend(Attention),
    /// Few frames until it has settled, which leaves the time to prefetching.
    Rest,
}

#[derive(Resource, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Attention {
    Playing,
    Paused,
    Unfocused,
}

#[derive(Resource)]
struct Restless;

#[derive(Resource)]
struct Resting;

#[derive(Resource)]
struct Orders {
    waiting: Receiver<String>,
    taken: usize,
}

pub fn data_source(folder: Option<PathBuf>) -> Result<DataSource> {
    Ok(folder.map_or(Ok(DataSource::BuiltIn), |folder| DataSource::folder(&folder))?)
}

pub fn play(data: Option<PathBuf>, size: Size) -> Result {
    let mut app = windowed_app(data_source(data)?, Storage::at("saves".as_ref()))?;
    let ((sender, waiting), waker) = (async_channel::unbounded(), app.world().resource::<Waker>().clone());
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.try_send(line).map(|()| waker.wake()))
    });
    size.apply(&mut app);
    app.insert_resource(Orders { waiting, taken: 0 })
        .insert_resource(Attention::Playing)
        .add_systems(OnEnter(Screen::Playing), |mut commands: Commands| commands.trigger(EnableAutosave(true)))
        .add_systems(First, (obey.run_if(resource_exists::<LoadedStory>), hold_focus))
        .add_systems(PreUpdate, move_everyone.run_if(resource_exists::<Restless>))
        .add_systems(Last, report)
        .run();
    Ok(())
}

fn obey(world: &mut World) -> Result {
    let Ok(line) = world.resource::<Orders>().waiting.try_recv() else { return Ok(()) };
    world.resource_mut::<Orders>().taken += 1;
    world.insert_resource(TimeUpdateStrategy::Automatic);
    world.remove_resource::<Replay>();
    match ron::from_str(&line)? {
        Order::Begin(story) => {
            choose_story(world, &story)?;
            world.write_message(StartGame::PastOpening(None));
        }
        Order::Rest => world.insert_resource(Resting),
        Order::MoveEveryone => world.insert_resource(Restless),
        Order::Show(Scene { story, record }) => {
            choose_story(world, &story)?;
            let state = record.restore(world.resource::<LoadedStory>()).ok_or("no such scene")?;
            world.write_message(StartGame::From(Box::new(state)));
        }
        Order::Hurry(script) => {
            let (sender, lines) = async_channel::unbounded();
            script
                .lines()
                .try_for_each(|line| sender.try_send(Ok((SourceLocation::whole_file("script"), line.to_owned()))))?;
            world.insert_resource(Replay::new(lines, std::io::sink()).continuing());
            world.insert_resource(TimeUpdateStrategy::ManualDuration(HURRIED_FRAME));
            world.resource_mut::<Time<Virtual>>().set_max_delta(HURRIED_FRAME);
        }
        Order::DoubleClick(exit) => {
            let room = world.resource::<StoryState>().progress.place.room;
            let id = world.resource::<LoadedStory>().rooms[room].things.id(&exit).ok_or("no such exit")?;
            world.write_message(Intent::Act(Sentence::new(Verb::Go, Noun::Thing(InRoom { room, id })), Pace::Run));
        }
        Order::Attend(attention) => {
            let menu = if attention == Attention::Paused { Menu::Pause } else { Menu::Closed };
            world.resource_mut::<NextState<Menu>>().set(menu);
            world.insert_resource(attention);
        }
    }
    Ok(())
}

fn choose_story(world: &mut World, id: &StoryId) -> Result {
    if world.resource::<LoadedStory>().id != *id {
        world.insert_resource(LoadedStory(world.resource::<LoadedStories>().find(id).ok_or("no such story")?.clone()));
        world.trigger(StoryReloaded { earlier: None });
        world.flush();
    }
    Ok(())
}

/// Each walks to and fro about where they stand, so that a scene keeps its view.
fn move_everyone(standing: Query<(Entity, &Position), (With<OnStage>, Without<Destination>)>, mut commands: Commands) {
    for (actor, &Position(at)) in &standing {
        let share = if (at.x / STRETCH).fract() < 0.5 { 0.9 } else { 0.1 };
        let point = at.with_x(((at.x / STRETCH).floor() + share) * STRETCH);
        // Unless they are `Scripted`, the cast is sent straight back to its places.
        commands.entity(actor).insert((Scripted, Destination { point, pace: Pace::Walk, routing: Routing::Scripted }));
    }
}

/// The figures must not depend on which window the desktop favours, or on there being a window manager.
fn hold_focus(attention: Res<Attention>, window: Single<&mut Window>) {
    window.into_inner().map_unchanged(|window| &mut window.focused).set_if_neq(*attention != Attention::Unfocused);
}

fn report(
    (orders, replay, screen): (Res<Orders>, Option<Res<Replay>>, Res<State<Screen>>),
    tuning: Option<Res<LoadedTuning>>,
    (rasterising, room): (Query<(), With<Rasterising>>, Query<&Name, With<Room>>),
    (cache, pictures): (Res<RasterCache>, Query<(&RasterPriority, &RasterRequest), With<ImageNode>>),
    (resting, mut commands): (Option<Res<Resting>>, Commands),
) -> Result {
    let room_drawn = room.iter().next().filter(|_| rasterising.is_empty()).map(Name::to_string);
    let mut frame = Frame { at: now(), room_drawn, orders_taken: orders.taken, ..default() };
    if let Some(tuning) = tuning {
        let is_script_over = replay.is_none_or(|replay| replay.outcome().cloned().map(Result::unwrap).is_some());
        frame.top_speed = tuning.gait(None).at(second_wind::motion::GaitEntry::MaxSpeed, 1.0);
        frame.is_settled = is_script_over
            && match **screen {
                Screen::Loading => false,
                Screen::Playing => rasterising.is_empty() && cache.is_done(),
                Screen::Title => {
                    pictures.iter().any(|(&soon, it)| soon == RasterPriority::Urgent && cache.is_sharp(it))
                }
                Screen::Credits => true,
            };
    }
    match resting {
        Some(_) if frame.is_settled => commands.remove_resource::<Resting>(),
        Some(_) if rasterising.is_empty() => std::thread::sleep(RESTING_FRAME),
        _ => {}
    }
    tell_parent(&frame)
}
