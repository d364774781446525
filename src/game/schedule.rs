//! The game's states, and the order of a frame.

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use crate::motion::TICKS_PER_SECOND;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Title,
    Playing,
    Credits,
}

/// The menu page that is open. Any page pauses the game.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    Closed,
    Pause,
    Save,
    Load,
    Settings,
    NewGame,
    ConfirmQuit,
    Keys,
    Hints,
    Log,
    Tasks,
    Map,
}

/// Runs once a frame, after picking and before the fixed ticks.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReadInput;

/// The parts of [`ReadInput`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InputSystems {
    Keys,
    Pointer,
    Session,
    Record,
    Intents,
}

/// One fixed tick of play. It reads neither pictures nor the frame rate.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Simulation;

/// The parts of [`Simulation`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SimulationSystems {
    Errands,
    Effort,
    Navigation,
    Movement,
    Trials,
    Actions,
    Cutscene,
    Cast,
}

/// Once a frame, after the ticks, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PresentationSystems {
    Hover,
    Scene,
    Fade,
    Camera,
    Interface,
    Sound,
    Workbench,
    /// The only one that also runs on the loading screen.
    Rasterise,
}

/// At the end of a frame, in order, so that the next frame runs wholly on the new data.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReloadSystems {
    Watch,
    Diagnose,
    Apply,
    Check,
}

pub(super) fn plugin(app: &mut App) {
    use {InputSystems::*, PresentationSystems::*, ReloadSystems::*, SimulationSystems::*};

    app.init_state::<Screen>().init_state::<Menu>().insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND));
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(StateTransition, ReadInput);
    // The game's systems are many and small, and handing one to another thread costs more than running it.
    let per_frame =
        [First.intern(), PreUpdate.intern(), ReadInput.intern(), Update.intern(), PostUpdate.intern(), Last.intern()];
    let per_tick = [RunFixedMainLoop.intern(), FixedFirst.intern(), FixedUpdate.intern(), FixedLast.intern()];
    for schedule in per_frame.into_iter().chain(per_tick) {
        app.edit_schedule(schedule, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    let show = (Hover, Scene, Fade, Camera, Interface, Sound, Workbench).chain().run_if(has_loaded);
    let tick = (Errands, Effort, Navigation, Movement, Trials, Actions, Cutscene, Cast).chain().in_set(Simulation);
    app.configure_sets(ReadInput, (Keys, Pointer, Session, Record, Intents).chain().run_if(has_loaded))
        .configure_sets(FixedUpdate, tick)
        .configure_sets(Update, (show, Rasterise).chain())
        .configure_sets(PostUpdate, (Watch, Diagnose, Apply, Check).chain().after(bevy::asset::AssetEventSystems));
}

pub fn has_loaded(screen: Res<State<Screen>>) -> bool {
    *screen != Screen::Loading
}

/// Whether a game is being played, with no menu over it.
pub fn is_unpaused(screen: Res<State<Screen>>, menu: Res<State<Menu>>) -> bool {
    *screen == Screen::Playing && *menu == Menu::Closed
}
