//! The loading screen.

use bevy::prelude::*;
use iyes_progress::ProgressTracker;

use super::style::*;
use crate::game::{schedule::Screen, view::Fonts};

#[derive(Component)]
struct Bar;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, fill.run_if(in_state(Screen::Loading)));
}

fn spawn(fonts: Res<Fonts>, mut commands: Commands) {
    let trough = Node {
        width: px(420),
        height: px(14),
        margin: UiRect::top(px(18)),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let bar = Node { width: percent(0), border_radius: BorderRadius::MAX, ..default() };
    commands.spawn((
        centred(whole_canvas()),
        BackgroundColor(NIGHT),
        Tier::Screen.z(),
        DespawnOnExit(Screen::Loading),
        children![
            label("Sorting the post…", fonts.italic(34.0), CREAM),
            (trough, BackgroundColor(INK), children![(Bar, bar, BackgroundColor(GOLD))])
        ],
    ));
}

fn fill(tracker: Res<ProgressTracker<Screen>>, mut bar: Single<&mut Node, With<Bar>>) {
    let progress = tracker.get_global_progress();
    bar.width = percent(100.0 * progress.done as f32 / progress.total.max(1) as f32);
}
