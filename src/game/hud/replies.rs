//! The replies of a conversation, which take the panel's place.

use std::time::Duration;

use bevy::{picking::hover::Hovered, prelude::*};

use super::{
    Scroller,
    panel::{arrows, panel_node},
    style::*,
};
use crate::game::{
    play::{Control, Intent, Status},
    schedule::{Heed, Menu, Screen, Show},
    view::{Fonts, InterfaceArt, Painting},
};

const ROWS: usize = 4;
const NUMBER_KEYS: [[KeyCode; 2]; 9] = {
    use KeyCode::*;
    [
        [Digit1, Numpad1],
        [Digit2, Numpad2],
        [Digit3, Numpad3],
        [Digit4, Numpad4],
        [Digit5, Numpad5],
        [Digit6, Numpad6],
        [Digit7, Numpad7],
        [Digit8, Numpad8],
        [Digit9, Numpad9],
    ]
};

#[derive(Component, Default)]
struct ReplyPanel {
    /// Until then a click is taken to have been meant for the line before.
    guarded_until: Duration,
}

#[derive(Component)]
#[require(Hovered, Pickable)]
pub struct ReplyRow {
    pub row: usize,
    pub reply: Option<usize>,
}

pub fn plugin(app: &mut App) {
    app.add_observer(choose)
        .add_systems(OnExit(Screen::Loading), spawn)
        .add_systems(RunFixedMainLoop, choose_by_key.in_set(Heed::Input).run_if(in_state(Menu::Closed)))
        .add_systems(Update, fill.in_set(Show::Interface));
}

fn spawn(art: Res<InterfaceArt>, fonts: Res<Fonts>, mut commands: Commands) {
    let root = (ReplyPanel::default(), Scroller::default(), panel_node(), Visibility::Hidden, Tier::Replies.z());
    commands.spawn((root, Painting::of(&art.replies).in_node())).with_children(|panel| {
        arrows(panel, &art);
        for row in 0..ROWS {
            let node = Node {
                align_items: AlignItems::Center,
                overflow: Overflow::clip(),
                ..at(56.0, 18.0 + 37.0 * row as f32, 1136.0, 37.0)
            };
            panel.spawn((
                ReplyRow { row, reply: None },
                node,
                children![(label("", fonts.bold(26.0), NAVY), TextLayout::no_wrap())],
            ));
        }
    });
}

fn fill(
    status: Status,
    (time, screen): (Res<Time<Real>>, Res<State<Screen>>),
    panel: Single<(&mut ReplyPanel, &mut Scroller, &mut Visibility)>,
    mut rows: Query<(&mut ReplyRow, &Hovered, &Children)>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) {
    let (mut panel, mut scroller, mut visibility) = panel.into_inner();
    visibility.set_if_neq(visible_if(*screen == Screen::Playing && status.shown().progress.topic.is_some()));
    let offered: Vec<_> =
        status.story.replies(status.shown()).filter(|_| status.control() == Control::Replies).collect();
    if offered.is_empty() {
        panel.guarded_until = time.elapsed() + Duration::from_secs_f64(status.tuning.staging.reply_guard_time);
    }
    scroller.fit(offered.len(), ROWS);
    for (mut row, hovered, children) in &mut rows {
        let position = scroller.first_row + row.row;
        row.reply = offered.get(position).map(|&(number, _)| number);
        if let Some((mut text, mut colour)) = children.first().and_then(|&text| texts.get_mut(text).ok()) {
            set_text(
                &mut text,
                &offered
                    .get(position)
                    .map(|(_, reply)| format!("{}.  {}", position + 1, reply.text))
                    .unwrap_or_default(),
            );
            colour.set_if_neq(TextColor(if hovered.get() { RED } else { NAVY }));
        }
    }
}

fn choose(
    press: On<Pointer<Press>>,
    rows: Query<&ReplyRow>,
    panel: Single<&ReplyPanel>,
    time: Res<Time<Real>>,
    mut intents: MessageWriter<Intent>,
) {
    let reply = rows.get(press.entity).ok().and_then(|row| row.reply);
    intents.write_batch(reply.filter(|_| time.elapsed() > panel.guarded_until).map(Intent::Reply));
}

fn choose_by_key(keys: Res<ButtonInput<KeyCode>>, status: Status, mut intents: MessageWriter<Intent>) {
    let position = NUMBER_KEYS.iter().position(|pair| keys.any_just_pressed(*pair));
    let reply = position.and_then(|position| status.story.replies(status.shown()).nth(position));
    intents.write_batch(reply.map(|(number, _)| Intent::Reply(number)));
}
