//! The loading screen.

use iyes_progress::ProgressTracker;

use crate::game::theme::prelude::*;

#[derive(Component)]
struct ProgressBar;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, fill.run_if(in_state(Screen::Loading)));
}

fn spawn(mut commands: Commands) {
    let trough = Node { margin: UiRect::top(px(18)), ..rounded(7.0, sized(420.0, 14.0)) };
    let trough =
        (trough, BackgroundColor(INK), children![(ProgressBar, rounded(7.0, default()), BackgroundColor(GOLD))]);
    let screen = (centred(whole_canvas()), UiLayer::Screen.z(), DespawnOnExit(Screen::Loading));
    commands.spawn((screen, children![worded(UiText::Loading, italic(34.0), CREAM), trough]));
}

fn fill(tracker: Res<ProgressTracker<Screen>>, mut bar: Single<&mut Node, With<ProgressBar>>) {
    let progress = tracker.get_global_progress();
    bar.width = percent(100.0 * progress.done as f32 / progress.total.max(1) as f32);
}
