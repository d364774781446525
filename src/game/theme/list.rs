//! Lists that scroll by the wheel, by arrows or by Bevy's scrollbar.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::ui::{UiStack, UiSystems};
use bevy::ui_widgets::{ControlOrientation, Scrollbar, ScrollbarThumb};

use super::button::triggers;
use super::layout::node_at;
use crate::game::render::Canvas;
use crate::game::render::{InterfaceArt, RasterRequest, visible_if};

/// The wheel scrolls the frontmost list that is under the pointer, or that takes the wheel from anywhere.
#[derive(Component)]
#[require(Hovered, Pickable)]
pub struct ScrollList {
    /// How far one notch of the wheel goes.
    pub row_height: f32,
    pub takes_wheel_anywhere: bool,
}

impl ScrollList {
    /// An empty list, which keeps the wheel from those behind it.
    pub const STILL: Self = Self { row_height: 0.0, takes_wheel_anywhere: false };

    pub fn everywhere(row_height: f32) -> Self {
        Self { row_height, takes_wheel_anywhere: true }
    }
}

/// Scrolls a list to its end, once that has been laid out.
pub const SCROLL_TO_END: ScrollPosition = ScrollPosition(Vec2::new(0.0, 1e9));

/// An image that scrolls a list, and is dimmed when it can go no further.
#[derive(Component, Clone, Copy, Event)]
pub(super) struct ScrollBy {
    pub list: Entity,
    pub rows: f32,
}

/// The same node, with its children in a column that scrolls.
pub fn scrolling(node: Node) -> Node {
    Node { flex_direction: FlexDirection::Column, overflow: Overflow::scroll_y(), ..node }
}

/// It shows only while the list is too long.
pub fn scrollbar(list: Entity, node: Node, colour: Color) -> impl Bundle {
    let thumb = ScrollbarThumb { border_radius: BorderRadius::MAX, ..default() };
    let bar = (Scrollbar::new(list, ControlOrientation::Vertical, 16.0), Pickable::default(), Visibility::Hidden);
    (bar, node, children![(thumb, BackgroundColor(colour), Pickable::default())])
}

/// The two arrows at the right of the panel.
pub fn spawn_scroll_arrows(panel: &mut ChildSpawnerCommands, list: Entity, art: &InterfaceArt) {
    for (rows, y, drawing) in [(-1.0, 50.0, &art.arrow_up), (1.0, 115.0, &art.arrow_down)] {
        let scroll = ScrollBy { list, rows };
        panel.spawn((scroll, triggers(scroll), node_at(1220.0, y, 52.0, 52.0), RasterRequest::of(drawing).in_node()));
    }
}

/// How many notches of the wheel some scrolling is worth, towards the end of a list. A trackpad gives physical pixels.
pub fn notches(unit: MouseScrollUnit, up: f32, canvas: &Canvas) -> f32 {
    const PIXELS_PER_NOTCH: f32 = 40.0;
    -up / if unit == MouseScrollUnit::Line { 1.0 } else { PIXELS_PER_NOTCH * canvas.window_scale }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(scroll)
        .add_systems(Update, turn_wheel.run_if(on_message::<MouseWheel>))
        .add_systems(PostUpdate, (clamp_lists, show_scrollbars, dim_arrows).chain().after(UiSystems::Layout));
}

fn max_scroll(node: &ComputedNode) -> f32 {
    ((node.content_size().y - node.size().y) * node.inverse_scale_factor()).round().max(0.0)
}

fn turn_wheel(
    (mut wheel, mut left_over): (MessageReader<MouseWheel>, Local<f32>),
    (stack, canvas): (Res<UiStack>, Res<Canvas>),
    lists: Query<(Entity, &ScrollList, &Hovered, &InheritedVisibility)>,
    mut commands: Commands,
) {
    let turned = *left_over + wheel.read().map(|turn| notches(turn.unit, turn.y, &canvas)).sum::<f32>();
    *left_over = turned.fract();
    let mut shown = lists.iter_many(stack.uinodes.iter().rev()).filter(|(.., seen)| seen.get());
    if let Some((list, ..)) = shown.find(|(_, list, hovered, _)| hovered.get() || list.takes_wheel_anywhere) {
        commands.trigger(ScrollBy { list, rows: turned.trunc() });
    }
}

fn scroll(by: On<ScrollBy>, mut lists: Query<(&ScrollList, &mut ScrollPosition)>) {
    lists.get_mut(by.list).into_iter().for_each(|(list, mut position)| position.y += by.rows * list.row_height);
}

/// Layout clamps what it shows, but not the position itself.
fn clamp_lists(mut lists: Query<(&ComputedNode, &mut ScrollPosition), With<ScrollList>>) {
    for (node, position) in &mut lists {
        let clamped = position.y.clamp(0.0, max_scroll(node));
        position.map_unchanged(|position| &mut position.y).set_if_neq(clamped);
    }
}

fn show_scrollbars(mut scrollbars: Query<(&Scrollbar, &mut Visibility)>, lists: Query<&ComputedNode>) {
    for (scrollbar, mut visibility) in &mut scrollbars {
        visibility.set_if_neq(visible_if(lists.get(scrollbar.target).is_ok_and(|list| max_scroll(list) > 1.0)));
    }
}

fn dim_arrows(mut arrows: Query<(&ScrollBy, &mut ImageNode)>, lists: Query<(&ComputedNode, &ScrollPosition)>) {
    for (by, image) in &mut arrows {
        let room_left =
            lists.get(by.list).map_or(0.0, |(list, at)| if by.rows < 0.0 { at.y } else { max_scroll(list) - at.y });
        let opacity = if room_left > 1.0 { 1.0 } else { 0.12 };
        image.map_unchanged(|image| &mut image.color).set_if_neq(Color::WHITE.with_alpha(opacity));
    }
}
