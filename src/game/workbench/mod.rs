//! The designer's tools, over the running game. `docs/designer.md` is their manual.
//!
//! Each frame the open tool looks at the [`Desk`]'s hand and sketches itself anew, so it keeps no nodes of its own.

mod curves;
mod desk;
mod display;
mod floor;
mod hand;
mod story;
mod widgets;

use bevy::{app::RunFixedMainLoopSystems, prelude::*};
pub use curves::CurveEditor;
use desk::Desk;

use super::schedule::{Heed, Screen, Show, has_loaded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Curves,
    Floor,
    Story,
}

impl Tool {
    const ALL: [Self; 3] = [Self::Curves, Self::Floor, Self::Story];

    fn key(self) -> KeyCode {
        match self {
            Self::Curves => KeyCode::F1,
            Self::Floor => KeyCode::F2,
            Self::Story => KeyCode::F3,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Curves => "F1 Curves",
            Self::Floor => "F2 Walk areas",
            Self::Story => "F3 Story",
        }
    }

    fn is_open(self) -> impl Fn(Res<Desk>) -> bool {
        move |desk| desk.tool == Some(self)
    }
}

/// The tools run one after the other, since they share the desk.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Bench {
    Curves,
    Floor,
    Story,
    Display,
}

pub fn plugin(app: &mut App) {
    let sets = (Bench::Curves, Bench::Floor, Bench::Story, Bench::Display).chain();
    let listening = hand::listen.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).before(Heed::Input);
    app.init_resource::<Desk>()
        .configure_sets(Update, sets.after(Show::Sound).before(Show::Paint).run_if(has_loaded))
        .add_systems(RunFixedMainLoop, listening)
        .add_systems(OnExit(Screen::Playing), |mut desk: ResMut<Desk>| desk.open(None))
        .add_plugins((display::plugin, curves::plugin, floor::plugin, story::plugin));
}
