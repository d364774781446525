//! The two typefaces, labels, and outlined text.

use bevy::asset::uuid_handle;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::text::{FontAtlasSet, TextLayoutInfo};
use bevy::ui::UiSystems;

use super::layout::{NIGHT, displayed_if, row};
use crate::game::schedule::{Menu, PresentationSystems, Screen};
use crate::media::font;
pub use crate::media::font::capitalised;

/// Built in, so that even the loading screen can say what is wrong.
const BOLD_FONT: Handle<Font> = uuid_handle!("6f1c0a52-93d4-4b0e-8a57-2d1e5c7b9f01");
const ITALIC_FONT: Handle<Font> = uuid_handle!("6f1c0a52-93d4-4b0e-8a57-2d1e5c7b9f02");

pub fn bold(size: f32) -> TextFont {
    TextFont::from_font_size(size).with_font(BOLD_FONT)
}

pub fn italic(size: f32) -> TextFont {
    TextFont::from_font_size(size).with_font(ITALIC_FONT)
}

pub fn label(text: impl Into<String>, font: TextFont, colour: Color) -> (Text, TextFont, TextColor) {
    (Text::new(text), font, TextColor(colour))
}

/// One line of text, halfway down a node.
pub fn text_cell(node: Node, text: impl Bundle) -> impl Bundle {
    let text = (text, TextLayout::no_wrap(), Node { flex_shrink: 0.0, ..default() });
    (Node { overflow: Overflow::clip_x(), ..row(node) }, children![text])
}

/// Sets a text only if it differs, since any change lays it out again.
pub fn set_text(text: &mut Mut<impl std::ops::DerefMut<Target = String>>, wanted: &str) {
    if ***text != wanted {
        wanted.clone_into(text);
    }
}

/// A text whose parent is displayed only while it says something.
#[derive(Component)]
pub struct HidesWhenEmpty;

/// Text with a dark edge, which reads on any background.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(Node)]
pub struct OutlinedText {
    pub text: String,
    pub size: f32,
    pub colour: Color,
}

pub(super) fn plugin(app: &mut App) {
    for (handle, face) in [(BOLD_FONT, font::BOLD), (ITALIC_FONT, font::ITALIC)] {
        // Inserting fails only for a handle that has been dropped, which a constant never is.
        let _ = app.world_mut().resource_mut::<Assets<Font>>().insert(&handle, Font::from_bytes(face.to_vec()));
    }
    app.add_systems(PostUpdate, hide_empty.before(UiSystems::Prepare));
    app.add_systems(Update, outline_text.after(PresentationSystems::Interface));
    app.add_systems(Last, drop_unused_font_atlases.run_if(state_changed::<Menu>.or_eager(state_changed::<Screen>)));
}

/// Bevy keeps a megabyte or more for each size of letter that it has ever set, and each menu has sizes of its own.
fn drop_unused_font_atlases(texts: Query<&TextLayoutInfo>, mut atlases: ResMut<FontAtlasSet>) {
    let in_use = HashSet::<_>::from_iter(texts.iter().flat_map(|text| &text.glyphs).map(|it| it.atlas_info.texture));
    atlases.retain(|_, of_size| of_size.iter().any(|atlas| in_use.contains(&atlas.texture.id())));
}

pub(super) fn hide_empty(
    texts: Query<(&Text, &ChildOf), (With<HidesWhenEmpty>, Changed<Text>)>,
    mut nodes: Query<&mut Node>,
) {
    for (text, parent) in &texts {
        nodes.get_mut(parent.0).into_iter().for_each(|mut node| node.display = displayed_if(!text.is_empty()));
    }
}

/// Bevy has no stroked text, so the edge is the same text in ink, shifted all round.
fn outline_text(changed: Query<(Entity, &OutlinedText), Changed<OutlinedText>>, mut commands: Commands) {
    const COPIES: usize = 10;
    for (entity, OutlinedText { text, size, colour }) in &changed {
        let words =
            |colour| (label(text, bold(*size), colour), TextLayout::new(Justify::Center, LineBreak::WordOrCharacter));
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
