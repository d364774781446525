//! The replies of a conversation, which take the verb panel's place.

use std::time::Duration;

use crate::game::story::Intent;
use crate::game::theme::prelude::*;

const ROW_HEIGHT: f32 = 37.0;

#[derive(Component)]
#[require(Name::new("reply panel"))]
struct ReplyPanel;

#[derive(Component, Default)]
struct ReplyList {
    shown_at: Duration,
}

#[derive(Component)]
struct ReplyRow;

pub fn plugin(app: &mut App) {
    let has_changed = resource_exists_and_changed::<ShownState>.or_eager(resource_changed::<InputMode>);
    let systems = (list_replies.run_if(has_changed.or_eager(state_changed::<Screen>)), enable_replies).chain();
    app.add_observer(choose_reply.run_if(is_unpaused))
        .add_systems(OnExit(Screen::Loading), spawn_panel)
        .add_systems(Update, systems.in_set(PresentationSystems::Interface));
}

fn spawn_panel(art: Res<InterfaceArt>, mut commands: Commands) {
    let root =
        (ReplyPanel, panel_node(), RasterRequest::of(&art.replies).in_node(), Visibility::Hidden, UiLayer::Replies.z());
    commands.spawn(root).with_children(|panel| {
        let overflow = Overflow { x: OverflowAxis::Clip, y: OverflowAxis::Scroll };
        let node = Node { overflow, ..scrolling(node_at(56.0, 18.0, 1136.0, 4.0 * ROW_HEIGHT)) };
        let list = panel.spawn((ReplyList::default(), node, ScrollList::everywhere(ROW_HEIGHT))).id();
        spawn_scroll_arrows(panel, list, &art);
    });
}

fn list_replies(
    (story, shown, mode): (Res<LoadedStory>, Res<ShownState>, Res<InputMode>),
    (screen, time): (Res<State<Screen>>, Res<Time<Real>>),
    mut panel: Single<&mut Visibility, With<ReplyPanel>>,
    mut list: Single<(Entity, &mut ReplyList)>,
    mut commands: Commands,
) {
    panel.set_if_neq(visible_if(*screen == Screen::Playing && shown.progress.topic.is_some()));
    list.1.shown_at = time.elapsed();
    commands.entity(list.0).despawn_children().with_children(|list| {
        for (position, (_, reply)) in story.replies(&shown).filter(|_| *mode == InputMode::Replies).enumerate() {
            let text = (label(format!("{}.  {}", position + 1, reply.text), bold(26.0), NAVY), TextLayout::no_wrap());
            let button = (triggers(InputAction::Reply(position)), ButtonStyle::ON_PAPER, InteractionDisabled);
            list.spawn((ReplyRow, row(sized(1136.0, ROW_HEIGHT)), button, children![text]));
        }
    });
}

/// At first, a click is taken to have been meant for the line before.
fn enable_replies(
    (tuning, time, list): (Res<LoadedTuning>, Res<Time<Real>>, Single<&ReplyList>),
    rows: Query<Entity, (With<ReplyRow>, With<InteractionDisabled>)>,
    mut commands: Commands,
) {
    if (time.elapsed() - list.shown_at).as_secs_f64() >= tuning.staging.reply_guard_time {
        rows.iter().for_each(|row| _ = commands.entity(row).remove::<InteractionDisabled>());
    }
}

fn choose_reply(
    action: On<InputAction>,
    (story, shown): (Res<LoadedStory>, Res<ShownState>),
    mut intents: MessageWriter<Intent>,
) {
    if let InputAction::Reply(position) = *action {
        intents.write_batch(story.replies(&shown).nth(position).map(|(number, _)| Intent::Reply(number)));
    }
}
