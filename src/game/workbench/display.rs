//! Turns the desk's sketch into interface nodes, keeping those whose marks have not changed.

use bevy::{asset::RenderAssetUsages, prelude::*};

use super::{Bench, Desk};
use crate::{
    game::{
        hud::{Scroller, style::*},
        view::{CANVAS, Canvas, Fonts, Picture},
    },
    media::sketch::{Align, Frame, Mark},
};

#[derive(Resource)]
struct Nodes {
    root: Entity,
    /// The frontmost list gets the wheel, so this empty one keeps it from the game while the pointer is on a tool.
    wheel_catcher: Entity,
    /// One for each of the desk's shown marks.
    marks: Vec<Entity>,
    covers: Vec<(Frame, Entity)>,
}

impl FromWorld for Nodes {
    fn from_world(world: &mut World) -> Self {
        let root = world.spawn((whole_canvas(), Tier::Workbench.z())).id();
        let wheel_catcher =
            world.spawn((Node::default(), Scroller::default(), Tier::Workbench.z(), Visibility::Hidden));
        Self { root, wheel_catcher: wheel_catcher.id(), marks: Vec::new(), covers: Vec::new() }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Nodes>().add_systems(Update, (cover, show).chain().in_set(Bench::Display));
}

fn node(frame: Frame) -> Node {
    at(frame.x, frame.y, frame.width, frame.height)
}

fn cover(mut desk: ResMut<Desk>, mut nodes: ResMut<Nodes>, mut shown: Query<&mut Visibility>, mut commands: Commands) {
    let wanted = std::mem::take(&mut desk.covers);
    if let Ok(mut catcher) = shown.get_mut(nodes.wheel_catcher) {
        catcher.set_if_neq(visible_if(wanted.iter().any(|frame| frame.contains(desk.hand.at))));
    }
    if !nodes.covers.iter().map(|(frame, _)| frame).eq(&wanted) {
        nodes.covers.drain(..).for_each(|(_, entity)| commands.entity(entity).despawn());
        let mut spawn = |frame| commands.spawn((node(frame), Pickable::default(), Tier::Workbench.z())).id();
        nodes.covers = wanted.into_iter().map(|frame| (frame, spawn(frame))).collect();
    }
}

fn show(
    (mut desk, mut nodes): (ResMut<Desk>, ResMut<Nodes>),
    (canvas, fonts, mut images): (Res<Canvas>, Res<Fonts>, ResMut<Assets<Image>>),
    mut depths: Query<&mut ZIndex>,
    mut commands: Commands,
) {
    desk.typing.take_if(|typing| !std::mem::take(&mut typing.is_shown));
    let marks = std::mem::take(&mut desk.sketch.0);
    let mut earlier: Vec<(Mark, Entity)> = desk.shown.drain(..).zip(nodes.marks.drain(..)).rev().collect();
    for (depth, mark) in (0..).map(ZIndex).zip(&marks) {
        let kept = earlier.iter().rposition(|(old, _)| old == mark).filter(|_| !canvas.is_changed());
        let entity = match kept.map(|index| earlier.remove(index).1) {
            Some(entity) => {
                depths.get_mut(entity).into_iter().for_each(|mut old| _ = old.set_if_neq(depth));
                entity
            }
            None => {
                let mut entity = commands.spawn((Node::default(), depth, ChildOf(nodes.root)));
                build(&mut entity, mark, &fonts, &mut images, canvas.scale());
                entity.id()
            }
        };
        nodes.marks.push(entity);
    }
    earlier.into_iter().for_each(|(_, entity)| commands.entity(entity).despawn());
    desk.shown = marks;
}

fn build(entity: &mut EntityCommands, mark: &Mark, fonts: &Fonts, images: &mut Assets<Image>, scale: f32) {
    match mark {
        Mark::Plate { frame, paint, radius } => {
            let border_radius = BorderRadius::all(px(*radius));
            entity.insert((Node { border_radius, ..node(*frame) }, BackgroundColor(colour_of(*paint))));
        }
        Mark::Words { frame, text, style } => {
            let justify_content = match style.align {
                Align::Left => JustifyContent::Start,
                Align::Centre => JustifyContent::Center,
                Align::Right => JustifyContent::End,
            };
            let font = if style.is_italic { fonts.italic(style.size) } else { fonts.bold(style.size) };
            let words = label(format!("{text:.240}"), font, colour_of(style.paint));
            entity.insert((
                Node { justify_content, align_items: AlignItems::Center, overflow: Overflow::clip_x(), ..node(*frame) },
                children![(words, TextLayout::linebreak(LineBreak::NoWrap), Node { flex_shrink: 0.0, ..default() })],
            ));
        }
        Mark::Line(line) => {
            let Some(raster) = line.rasterise(Frame::new(0.0, 0.0, CANVAS.x, CANVAS.y), scale) else { return };
            let Picture { image, region, .. } = Picture::upload(raster, RenderAssetUsages::RENDER_WORLD, images);
            let place = at(region.min.x, region.min.y, region.width(), region.height());
            entity.insert((place, ImageNode::new(image).with_mode(NodeImageMode::Stretch)));
        }
    }
}
