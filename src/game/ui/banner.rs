//! The top of the window: problems in the data, until they are mended, and notices that go by themselves.

use std::time::Duration;

use crate::game::hot_reload::Diagnostics;
use crate::game::theme::prelude::*;

const MAX_PROBLEMS_SHOWN: usize = 4;

#[derive(Component)]
struct ProblemBanner;

#[derive(Component, Default)]
struct NoticeBanner {
    since: Duration,
}

pub fn plugin(app: &mut App) {
    let systems =
        (show_problems.run_if(resource_changed::<Diagnostics>), show_notice, expire_notice.run_if(has_loaded));
    app.add_systems(Startup, spawn_banners).add_systems(Update, systems.chain().after(PresentationSystems::Interface));
}

fn spawn_banners(mut commands: Commands) {
    let strip =
        || Node { max_width: px(CANVAS.x - 24.0), margin: UiRect::top(px(8)), ..rounded(8.0, padded(16.0, 7.0)) };
    let text = |size| (label("", bold(size), CREAM), TextLayout::linebreak(LineBreak::WordOrCharacter), HidesWhenEmpty);
    let problems = (strip(), BackgroundColor(RED.with_alpha(0.95)), children![(ProblemBanner, text(19.0))]);
    let notice = (strip(), BackgroundColor(NIGHT.with_alpha(0.9)), children![(NoticeBanner::default(), text(22.0))]);
    let column = Node { justify_content: JustifyContent::Start, ..centred(whole_canvas()) };
    commands.spawn((column, UiLayer::Banner.z(), children![problems, notice]));
}

fn show_problems(diagnostics: Res<Diagnostics>, mut banner: Single<&mut Text, With<ProblemBanner>>) {
    let more = diagnostics.all().count().checked_sub(MAX_PROBLEMS_SHOWN).filter(|&more| more > 0);
    let shown = diagnostics.all().take(MAX_PROBLEMS_SHOWN).map(|problem| format!("{:.400}", problem.to_string()));
    let lines: Vec<_> = shown.chain(more.map(|more| format!("…and {more} more, listed in the terminal."))).collect();
    set_text(&mut banner, &lines.join("\n"));
}

fn show_notice(
    mut notices: MessageReader<Notice>,
    time: Res<Time<Real>>,
    mut banner: Single<(&mut NoticeBanner, &mut Text)>,
) {
    if let Some(Notice(notice)) = notices.read().last() {
        banner.0.since = time.elapsed();
        set_text(&mut banner.1, notice);
    }
}

fn expire_notice(tuning: Res<LoadedTuning>, time: Res<Time<Real>>, mut banner: Single<(&NoticeBanner, &mut Text)>) {
    if (time.elapsed() - banner.0.since).as_secs_f64() > tuning.staging.notice_time.get_result(banner.1.len() as f64) {
        set_text(&mut banner.1, "");
    }
}
