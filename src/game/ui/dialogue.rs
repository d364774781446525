//! The replies of a conversation, which take the verb panel's place.

use std::time::Duration;

use crate::game::story::Intent;
use crate::game::theme::prelude::*;
use crate::text::Cut;

const ROW_HEIGHT: f32 = 30.0;
const ROWS: usize = 5;
const WIDTH: f32 = 1136.0;

#[derive(Component)]
#[require(Name::new("reply panel"), SlidesAway, FocusScope::Always)]
struct ReplyPanel;

#[derive(Component, Default)]
struct ReplyList {
    shown_at: Duration,
}

#[derive(Component)]
struct ReplyRow;

/// Holds the way out of a conversation whose replies have to scroll.
#[derive(Component)]
struct LastRow;

pub fn plugin(app: &mut App) {
    let has_changed = resource_exists_and_changed::<ShownState>.or_eager(resource_changed::<InputMode>);
    let has_changed = has_changed
        .or_eager(resource_exists_and_changed::<LoadedTuning>)
        .or_eager(resource_changed::<LoadedTranslation>);
    let systems = (list_replies.run_if(has_changed.or_eager(state_changed::<Screen>)), enable_replies).chain();
    app.add_observer(choose_reply.run_if(is_unpaused))
        .add_systems(OnExit(Screen::Loading), spawn_panel)
        .add_systems(Update, systems.in_set(PresentationSystems::Interface));
}

fn spawn_panel(art: Res<InterfaceArt>, mut commands: Commands) {
    let root = (
        ReplyPanel,
        panel_node(),
        RasterRequest::of(&art.replies),
        PanelPicture,
        Visibility::Hidden,
        UiLayer::Replies.z(),
    );
    commands.spawn(root).with_children(|panel| {
        let overflow = Overflow { x: OverflowAxis::Clip, y: OverflowAxis::Scroll };
        let node = Node { overflow, ..scrolling(node_at(56.0, 18.0, WIDTH, ROWS as f32 * ROW_HEIGHT)) };
        let list = panel.spawn((ReplyList::default(), node, ScrollList::everywhere(ROW_HEIGHT))).id();
        spawn_scroll_arrows(panel, list, &art);
        panel.spawn((LastRow, node_at(56.0, 18.0 + (ROWS - 1) as f32 * ROW_HEIGHT, WIDTH, ROW_HEIGHT)));
    });
}

fn list_replies(
    (story, shown, mode, translation): (Res<LoadedStory>, Res<ShownState>, Res<InputMode>, Res<LoadedTranslation>),
    (tuning, screen, time): (Res<LoadedTuning>, Res<State<Screen>>, Res<Time<Real>>),
    mut panel: Single<&mut Visibility, With<ReplyPanel>>,
    (mut list, last_row): (Single<(Entity, &mut ReplyList, &mut Node)>, Single<Entity, With<LastRow>>),
    mut commands: Commands,
) {
    panel.set_if_neq(visible_if(*screen == Screen::Playing && shown.progress.topic.is_some()));
    // The list is also written again as he gets his breath back, which must not swallow a click.
    if mode.is_changed() {
        list.1.shown_at = time.elapsed();
    }
    commands.entity(list.0).despawn_children();
    commands.entity(*last_row).despawn_children();

    let replies = Vec::from_iter(story.replies(&shown).filter(|_| *mode == InputMode::Replies).map(|(_, reply)| reply));
    let way_out = replies.iter().rposition(|reply| reply.leaves()).unwrap_or(replies.len().saturating_sub(1));
    let pinned = (replies.len() > ROWS).then_some(way_out);
    list.2.height = px((ROWS - usize::from(pinned.is_some())) as f32 * ROW_HEIGHT);
    for (position, reply) in replies.into_iter().enumerate() {
        let text = translation.of(Some(story.characters.name(story.hero)), &reply.marked);
        let cut = Cut { marked: reply.marked.clone(), mark: reply.cut(shown.progress.body.breath, &tuning) };
        let (said, unsaid) = if reply.marks.is_empty() { (text.to_owned(), String::new()) } else { cut.split(text) };
        let is_used = position != way_out && reply.marks.is_empty() && shown.flavour.notes.contains(&*reply.used);
        let style = if is_used { ButtonStyle::plain(Color::NONE, FADED, RED) } else { ButtonStyle::ON_PAPER };
        let unsaid = (TextSpan::new(unsaid), italic(24.0), TextColor(FADED.with_alpha(0.6)));
        let text = (label(format!("{}.  {said}", position + 1), bold(24.0), style.rest[1]), TextLayout::no_wrap());
        let button = (triggers(InputAction::Reply(position)), style, InteractionDisabled);
        let parent = ChildOf(if pinned == Some(position) { *last_row } else { list.0 });
        commands.spawn((ReplyRow, row(sized(WIDTH, ROW_HEIGHT)), button, parent, children![(text, children![unsaid])]));
    }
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
