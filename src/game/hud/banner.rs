//! The top of the window: faults in the data, until they are mended, and notices that go by themselves.

use std::time::Duration;

use bevy::prelude::*;

use super::style::*;
use crate::game::{
    files::Faults,
    play::Notice,
    view::{CANVAS, Fonts},
};

const MOST_FAULTS_SHOWN: usize = 4;

#[derive(Component)]
pub struct FaultBanner;

#[derive(Component, Default)]
struct NoticeBanner {
    until: Duration,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (show_faults, show_notices).chain());
}

fn spawn(fonts: Res<Fonts>, mut commands: Commands) {
    let strip = || Node {
        display: Display::None,
        max_width: px(CANVAS.x - 24.0),
        margin: UiRect::top(px(8)),
        padding: UiRect::axes(px(16), px(7)),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    };
    let wrapping = TextLayout::linebreak(LineBreak::WordOrCharacter);
    commands.spawn((
        Node { justify_content: JustifyContent::Start, ..centred(whole_canvas()) },
        Tier::Banner.z(),
        children![
            (
                strip(),
                BackgroundColor(RED.with_alpha(0.95)),
                children![(FaultBanner, label("", fonts.bold(19.0), CREAM), wrapping)]
            ),
            (
                strip(),
                BackgroundColor(NIGHT.with_alpha(0.9)),
                children![(NoticeBanner::default(), label("", fonts.bold(22.0), CREAM), wrapping)]
            ),
        ],
    ));
}

fn display(strip: &ChildOf, nodes: &mut Query<&mut Node>, text: &str) {
    if let Ok(node) = nodes.get_mut(strip.parent()) {
        node.map_unchanged(|node| &mut node.display).set_if_neq(if text.is_empty() {
            Display::None
        } else {
            Display::Flex
        });
    }
}

fn show_faults(
    faults: Res<Faults>,
    mut banner: Single<(&mut Text, &ChildOf), With<FaultBanner>>,
    mut nodes: Query<&mut Node>,
) {
    if faults.is_changed() {
        let more = faults.all().count().checked_sub(MOST_FAULTS_SHOWN).filter(|&more| more > 0);
        let shown = faults.all().take(MOST_FAULTS_SHOWN).map(|problem| format!("{:.400}", problem.to_string()));
        let text = shown
            .chain(more.map(|more| format!("…and {more} more, listed in the terminal.")))
            .collect::<Vec<_>>()
            .join("\n");
        set_text(&mut banner.0, &text);
        display(banner.1, &mut nodes, &text);
    }
}

fn show_notices(
    mut notices: MessageReader<Notice>,
    time: Res<Time<Real>>,
    banner: Single<(&mut NoticeBanner, &mut Text, &ChildOf)>,
    mut nodes: Query<&mut Node>,
) {
    let (mut banner, mut text, strip) = banner.into_inner();
    if let Some(Notice(notice)) = notices.read().last() {
        banner.until = time.elapsed() + Duration::from_millis(2000 + 50 * notice.len() as u64);
        set_text(&mut text, notice);
    } else if time.elapsed() > banner.until {
        set_text(&mut text, "");
    }
    display(strip, &mut nodes, &text);
}
