//! The game's states, and the order of a frame.

use bevy::{
    app::RunFixedMainLoopSystems,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use super::play::Stage;
use crate::motion::TICKS_PER_SECOND;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Title,
    Playing,
    Credits,
}

/// The sheet that lies over the screen. While there is one, play stands still.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    Closed,
    Pause,
    Save,
    Load,
    Settings,
    ConfirmNewGame,
    Hints,
    Log,
    Tasks,
    Map,
}

/// Once a frame, before the ticks: what the player did becomes something for the hero to do.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heed {
    Input,
    Menus,
    Session,
    Intent,
}

/// One fixed step of play. It reads neither pictures nor the frame rate.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tick {
    Walk,
    Story,
    Script,
    Settle,
}

/// Once a frame, after the ticks: the state of play becomes picture and sound.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Show {
    Pointer,
    Scene,
    Camera,
    Interface,
    Menus,
    Sound,
    /// Draws what the others have asked for. It runs on the loading screen too.
    Paint,
}

pub fn plugin(app: &mut App) {
    // The game's systems are many and small, and handing one to another thread costs more than running it.
    for schedule in [
        First.intern(),
        PreUpdate.intern(),
        RunFixedMainLoop.intern(),
        FixedFirst.intern(),
        FixedUpdate.intern(),
        FixedLast.intern(),
        Update.intern(),
        PostUpdate.intern(),
        Last.intern(),
    ] {
        app.edit_schedule(schedule, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    let heed = (Heed::Input, Heed::Menus, Heed::Session, Heed::Intent.run_if(in_state(Screen::Playing)));
    app.init_state::<Screen>()
        .init_state::<Menu>()
        .insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND))
        .configure_sets(
            RunFixedMainLoop,
            heed.chain().in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).run_if(has_loaded),
        )
        .configure_sets(FixedUpdate, (Tick::Walk, Tick::Story, Tick::Script, Tick::Settle).chain().run_if(is_playing))
        .configure_sets(
            Update,
            (
                (Show::Pointer, Show::Scene, Show::Camera, Show::Interface, Show::Menus, Show::Sound)
                    .chain()
                    .run_if(has_loaded),
                Show::Paint,
            )
                .chain(),
        );
}

pub fn has_loaded(screen: Res<State<Screen>>) -> bool {
    *screen != Screen::Loading
}

/// Time also stands still while a room is being drawn, so that a slow machine plays just as a fast one does.
pub fn is_playing(screen: Res<State<Screen>>, menu: Res<State<Menu>>, stage: Option<Res<Stage>>) -> bool {
    *screen == Screen::Playing && *menu == Menu::Closed && stage.is_some_and(|stage| !stage.awaits_picture)
}
