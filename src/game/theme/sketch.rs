//! Shows a `Sketch`, such as a plot, as interface nodes. It keeps those whose marks have not changed.

use bevy::prelude::*;

use super::layout::{colour_of, node_at, rounded};
use super::text::{bold, italic, label, text_cell};
use crate::game::render::{CANVAS, Canvas, Picture};
use crate::game::schedule::PresentationSystems;
use crate::media::sketch::{Align, Frame, Mark, Sketch};

/// The marks are placed from this node's corner.
#[derive(Component, Default, PartialEq)]
#[require(Node, ShownMarks)]
pub struct SketchView(pub Sketch);

#[derive(Component, Default)]
struct ShownMarks(Vec<(Mark, Entity)>);

pub(super) fn plugin(app: &mut App) {
    // Any later, and a mark that lasts one frame would miss both its visibility and its texture.
    app.add_systems(Update, show_sketches.after(PresentationSystems::Workbench));
}

fn show_sketches(
    mut views: Query<(Entity, Ref<SketchView>, &mut ShownMarks)>,
    (canvas, mut images): (Res<Canvas>, ResMut<Assets<Image>>),
    mut depths: Query<&mut ZIndex>,
    mut commands: Commands,
) {
    for (parent, view, mut shown) in views.iter_mut().filter(|(_, view, _)| view.is_changed() || canvas.is_changed()) {
        let mut earlier: Vec<_> = shown.0.drain(..).rev().collect();
        for (depth, mark) in (0..).map(ZIndex).zip(&view.0.0) {
            let kept = earlier.iter().rposition(|(old, _)| old == mark).filter(|_| !canvas.is_changed());
            let entity = kept.map(|index| earlier.remove(index).1).unwrap_or_else(|| {
                let mut entity = commands.spawn((Node::default(), depth, ChildOf(parent)));
                insert_mark(&mut entity, mark, &mut images, canvas.scale());
                entity.id()
            });
            depths.get_mut(entity).into_iter().for_each(|mut old| _ = old.set_if_neq(depth));
            shown.0.push((mark.clone(), entity));
        }
        earlier.into_iter().for_each(|(_, entity)| commands.entity(entity).despawn());
    }
}

fn insert_mark(entity: &mut EntityCommands, mark: &Mark, images: &mut Assets<Image>, scale: f32) {
    let node = |frame: &Frame| node_at(frame.x, frame.y, frame.width, frame.height);
    match mark {
        Mark::Rect { frame, paint, radius } => {
            _ = entity.insert((rounded(*radius, node(frame)), BackgroundColor(colour_of(*paint))))
        }
        Mark::Text { frame, text, style } => {
            let justify_content = match style.align {
                Align::Left => JustifyContent::Start,
                Align::Centre => JustifyContent::Center,
                Align::Right => JustifyContent::End,
            };
            let font = if style.is_italic { italic(style.size) } else { bold(style.size) };
            let text = label(format!("{text:.240}"), font, colour_of(style.paint));
            entity.insert(text_cell(Node { justify_content, ..node(frame) }, text));
        }
        Mark::Line(line) => {
            let Some(raster) = line.rasterise(Frame::new(0.0, 0.0, CANVAS.x, CANVAS.y), scale) else { return };
            let Picture { image, region, .. } = Picture::upload(raster, images);
            let place = node_at(region.min.x, region.min.y, region.width(), region.height());
            entity.insert((place, ImageNode::new(image).with_mode(NodeImageMode::Stretch)));
        }
    }
}
