//! Colours, drawing order and the placing of nodes.

use bevy::prelude::*;

use crate::game::render::{CANVAS, SCENE};
use crate::media::palette::{self, Paint};

pub const INK: Color = colour_of(palette::INK);
pub const NIGHT: Color = colour_of(palette::NIGHT);
pub const CREAM: Color = colour_of(palette::CREAM);
pub const NAVY: Color = colour_of(palette::NAVY);
pub const RED: Color = colour_of(palette::RED);
pub const GOLD: Color = colour_of(palette::GOLD);
pub const FADED: Color = colour_of(palette::FADED);
pub const PLUM: Color = colour_of(palette::PLUM);
pub const LILAC: Color = colour_of(palette::LILAC);
pub const SEA: Color = colour_of(palette::SEA);
pub const CORAL: Color = colour_of(palette::CORAL);

pub const fn colour_of(Paint([red, green, blue, opacity]): Paint) -> Color {
    Color::srgba_u8(red, green, blue, opacity)
}

/// From the back to the front.
#[derive(Clone, Copy, Debug)]
pub enum UiLayer {
    Markers,
    CloseUp,
    Labels,
    Panel,
    Replies,
    Speech,
    SkipSurface,
    Card,
    Screen,
    Workbench,
    Sketches,
    Menu,
    Banner,
}

impl UiLayer {
    pub fn z(self) -> GlobalZIndex {
        GlobalZIndex(self as i32)
    }
}

/// A node at a fixed place within its parent.
pub fn node_at(x: f32, y: f32, width: f32, height: f32) -> Node {
    Node { position_type: PositionType::Absolute, left: px(x), top: px(y), ..sized(width, height) }
}

pub fn sized(width: f32, height: f32) -> Node {
    Node { width: px(width), height: px(height), flex_shrink: 0.0, ..default() }
}

pub fn padded(x: f32, y: f32) -> Node {
    Node { padding: UiRect::axes(px(x), px(y)), flex_shrink: 0.0, ..default() }
}

pub fn whole_canvas() -> Node {
    node_at(0.0, 0.0, CANVAS.x, CANVAS.y)
}

/// The strip under the scene.
pub fn panel_node() -> Node {
    node_at(0.0, SCENE.max.y, CANVAS.x, CANVAS.y - SCENE.max.y)
}

/// A panel that slides away while a scene has the whole screen.
#[derive(Component, Default)]
pub struct SlidesAway;

/// The same node, with its children one under the other in its middle.
pub fn centred(node: Node) -> Node {
    Node { flex_direction: FlexDirection::Column, justify_content: JustifyContent::Center, ..row(node) }
}

/// The same node, with its children side by side, halfway down.
pub fn row(node: Node) -> Node {
    Node { align_items: AlignItems::Center, ..node }
}

/// The same node, with its children in rows that wrap, and these gaps between them.
pub fn wrapping(across: f32, down: f32, node: Node) -> Node {
    let (column_gap, row_gap) = (px(across), px(down));
    Node { flex_wrap: FlexWrap::Wrap, align_content: AlignContent::Start, column_gap, row_gap, ..node }
}

pub fn rounded(radius: f32, node: Node) -> Node {
    Node { border_radius: BorderRadius::all(px(radius)), ..node }
}

pub fn displayed_if(condition: bool) -> Display {
    if condition { Display::Flex } else { Display::None }
}
