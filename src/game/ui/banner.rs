//! The top of the window: problems in the data, until they are mended, and notices that go by themselves.

use std::time::Duration;

use crate::game::hot_reload::Diagnostics;
use crate::game::theme::prelude::*;

const AMBER: Color = Color::srgba(0.5, 0.3, 0.02, 0.92);
const MAX_PROBLEMS_SHOWN: usize = 4;
const MAX_WARNINGS_SHOWN: usize = 2;

#[derive(Component)]
enum ProblemBanner {
    Errors,
    Warnings,
}

#[derive(Component)]
struct Banners;

#[derive(Component, Default)]
struct NoticeBanner {
    since: Duration,
}

pub fn plugin(app: &mut App) {
    let systems = (
        keep_clear
            .run_if(state_changed::<Tool>.or_eager(resource_changed::<InputMode>).or_eager(resource_changed::<Device>)),
        show_problems.run_if(resource_changed::<Diagnostics>),
        show_notice,
        expire_notice.run_if(has_loaded),
    );
    app.add_systems(Startup, spawn_banners).add_systems(Update, systems.chain().after(PresentationSystems::Interface));
}

fn spawn_banners(mut commands: Commands) {
    let strip =
        || Node { max_width: px(CANVAS.x - 24.0), margin: UiRect::top(px(8)), ..rounded(8.0, padded(16.0, 7.0)) };
    let text = |size| (label("", bold(size), CREAM), TextLayout::linebreak(LineBreak::WordOrCharacter), HidesWhenEmpty);
    let problems = (strip(), BackgroundColor(RED.with_alpha(0.95)), children![(ProblemBanner::Errors, text(19.0))]);
    let warnings = (strip(), BackgroundColor(AMBER), children![(ProblemBanner::Warnings, text(16.0))]);
    // Clear of a Puff Card.
    let notice = (
        Node { max_width: px(700), ..strip() },
        BackgroundColor(NIGHT.with_alpha(0.9)),
        children![(NoticeBanner::default(), Worded(String::new().into()), text(22.0))],
    );
    let column = Node { justify_content: JustifyContent::Start, ..centred(whole_canvas()) };
    commands.spawn((Banners, column, UiLayer::Banner.z(), children![problems, warnings, notice]));
}

/// Of the curve editor's plots, a race's board, and the help for steering.
fn keep_clear(
    tool: Res<State<Tool>>,
    mode: Res<InputMode>,
    device: Res<Device>,
    mut column: Single<&mut Node, With<Banners>>,
) {
    column.top = px(match (**tool, *mode) {
        (Tool::Curves, _) => SCENE.center().y,
        (_, InputMode::Racing) => SCENE.max.y - 78.0,
        _ if *device != Device::Pointer => 28.0,
        _ => 0.0,
    });
}

fn show_problems(diagnostics: Res<Diagnostics>, mut banners: Query<(&ProblemBanner, &mut Text)>) {
    for (banner, mut text) in &mut banners {
        let (all, most, prefix): (Vec<_>, _, _) = match banner {
            ProblemBanner::Errors => (diagnostics.all().collect(), MAX_PROBLEMS_SHOWN, ""),
            ProblemBanner::Warnings => (diagnostics.warnings().collect(), MAX_WARNINGS_SHOWN, "Warning: "),
        };
        let shown = all.iter().take(most).map(|problem| format!("{prefix}{:.400}", problem.to_string()));
        let more = (all.len() > most).then(|| format!("…and {} more, listed in the terminal.", all.len() - most));
        set_text(&mut text, &Vec::from_iter(shown.chain(more)).join("\n"));
    }
}

fn show_notice(
    mut notices: MessageReader<Notice>,
    time: Res<Time<Real>>,
    mut banner: Single<(&mut NoticeBanner, &mut Worded)>,
) {
    if let Some(Notice(notice)) = notices.read().last() {
        banner.0.since = time.elapsed();
        banner.1.0 = notice.clone();
    }
}

fn expire_notice(
    tuning: Res<LoadedTuning>,
    time: Res<Time<Real>>,
    mut banner: Single<(Ref<NoticeBanner>, &Text, &mut Worded)>,
) {
    if !banner.0.is_changed()
        && (time.elapsed() - banner.0.since).as_secs_f64()
            > tuning.staging.notice_time.get_result(banner.1.len() as f64)
    {
        banner.2.set_if_neq(Worded(String::new().into()));
    }
}
