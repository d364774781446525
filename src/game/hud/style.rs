//! The interface's colours, drawing order and building blocks.

use bevy::{prelude::*, ui::UiSystems};

use crate::{
    game::view::{CANVAS, Fonts},
    media::palette::{self, Paint},
};

pub const INK: Color = colour_of(palette::INK);
pub const NIGHT: Color = colour_of(palette::NIGHT);
pub const CREAM: Color = colour_of(palette::CREAM);
pub const NAVY: Color = colour_of(palette::NAVY);
pub const RED: Color = colour_of(palette::RED);
pub const GOLD: Color = colour_of(palette::GOLD);
pub const FADED: Color = colour_of(palette::FADED);

pub const fn colour_of(Paint([red, green, blue, opacity]): Paint) -> Color {
    Color::srgba_u8(red, green, blue, opacity)
}

/// From the back to the front.
#[derive(Clone, Copy, Debug)]
pub enum Tier {
    Scene,
    Markers,
    Curtain,
    Panel,
    Replies,
    Speech,
    SkipCatcher,
    Card,
    Screen,
    Workbench,
    Menu,
    Banner,
}

impl Tier {
    pub fn z(self) -> GlobalZIndex {
        GlobalZIndex(self as i32)
    }
}

/// A node at a place within its parent.
pub fn at(x: f32, y: f32, width: f32, height: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(x),
        top: px(y),
        width: px(width),
        height: px(height),
        ..default()
    }
}

pub fn whole_canvas() -> Node {
    at(0.0, 0.0, CANVAS.x, CANVAS.y)
}

/// The same node, with its children one under the other in its middle.
pub fn centred(node: Node) -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..node
    }
}

pub fn label(text: impl Into<String>, font: TextFont, colour: Color) -> impl Bundle {
    (Text::new(text), font, TextColor(colour))
}

pub fn visible_if(condition: bool) -> Visibility {
    if condition { Visibility::Inherited } else { Visibility::Hidden }
}

/// Sets a text only if it differs, since any change lays it out again.
pub fn set_text(text: &mut Mut<impl std::ops::DerefMut<Target = String>>, wanted: &str) {
    if ***text != wanted {
        wanted.clone_into(text);
    }
}

/// Lettering with a dark edge, which reads on any background.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(Node)]
pub struct Outlined {
    pub text: String,
    pub size: f32,
    pub colour: Color,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, letter.before(UiSystems::Prepare));
}

/// Bevy has no stroked text, so the edge is the same text in ink, shifted all round.
fn letter(changed: Query<(Entity, &Outlined), Changed<Outlined>>, fonts: Res<Fonts>, mut commands: Commands) {
    const COPIES: usize = 10;
    for (entity, Outlined { text, size, colour }) in &changed {
        let words = |colour| {
            (label(text, fonts.bold(*size), colour), TextLayout::new(Justify::Center, LineBreak::WordOrCharacter))
        };
        commands.entity(entity).despawn_children().with_children(|parent| {
            for copy in (0..COPIES).filter(|_| !text.is_empty()) {
                let shift = Vec2::from_angle(copy as f32 / COPIES as f32 * std::f32::consts::TAU) * size / 10.0;
                let over_the_text = Node { position_type: PositionType::Absolute, width: percent(100), ..default() };
                parent.spawn((words(NIGHT), over_the_text, UiTransform::from_translation(Val2::px(shift.x, shift.y))));
            }
            parent.spawn((words(*colour), Node { width: percent(100), ..default() }));
        });
    }
}
