//! Keeps only those strips of the room's layers uploaded that are in view, so that memory goes by the window and not the room.

use std::time::Duration;

use super::camera::RoomScroll;
use super::canvas::{CANVAS, Canvas};
use super::fade::Fade;
use super::layer::{Layer, LayerMaterial, LayerStyle, mesh_of_patches};
use super::request::{PackedPieces, Picture};
use super::space::to_world;
use crate::game::prelude::*;

/// Longer than it takes most parts to blink, or to sway back into view.
const KEEP_FOR: Duration = Duration::from_secs(2);
/// Uploading a window's worth of pixels costs about a frame. A new room has this share of that in each of its dark frames.
const UPLOAD_SHARE: f32 = 0.5;

/// While it is uploaded, its meshes are its children, so it must have a patch.
#[derive(Component)]
#[require(LayerStyle, Visibility)]
pub struct Strip {
    pieces: PackedPieces,
    index: usize,
    last_seen: Duration,
    /// It may be in view, and is not there yet.
    pub is_awaited: bool,
}

impl Strip {
    pub fn new(pieces: PackedPieces, index: usize) -> Self {
        Self { pieces, index, last_seen: Duration::ZERO, is_awaited: true }
    }

    /// What it covers of the room's drawing.
    pub fn region(&self) -> Rect {
        let raster = self.pieces[self.index].pixels.layout();
        Rect::from_corners(raster.origin, raster.origin + raster.extent())
    }

    /// The rectangle of the world that holds it, as it is posed.
    fn bounds(&self, pivot: Vec2, transform: &Transform) -> Rect {
        let Rect { min, max } = self.region();
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)];
        let placed = corners.map(|corner| transform.transform_point(to_world(corner - pivot).extend(0.0)).truncate());
        placed.into_iter().fold(Rect::EMPTY, |bounds, corner| bounds.union_point(corner))
    }
}

pub fn upload_strips_in_view(
    (scroll, canvas, fade): (Res<RoomScroll>, Res<Canvas>, Res<Fade>),
    (time, screen): (Res<Time>, Res<State<Screen>>),
    mut strips: Query<(Entity, &mut Strip, (&Layer, &Transform, &Visibility), Has<Children>)>,
    (mut images, mut meshes): (ResMut<Assets<Image>>, ResMut<Assets<Mesh>>),
    mut materials: ResMut<Assets<LayerMaterial>>,
    mut commands: Commands,
) {
    let view = Rect::from_corners(to_world(scroll.to_room(Vec2::ZERO)), to_world(scroll.to_room(CANVAS)));
    let mut budget = canvas.pixels() as f32 * UPLOAD_SHARE;
    for (entity, mut strip, (layer, transform, visibility), is_uploaded) in &mut strips {
        let is_seen = *screen == Screen::Playing
            && visibility != Visibility::Hidden
            && !strip.bounds(layer.pivot, transform).intersect(view).is_empty();
        // The frame that sets up a room has enough to do.
        strip.is_awaited = is_seen && !is_uploaded && fade.is_dark() && (budget <= 0.0 || strip.is_added());
        if is_seen {
            strip.last_seen = time.elapsed();
        }
        if is_uploaded && time.elapsed() - strip.last_seen > KEEP_FOR {
            commands.entity(entity).despawn_children();
        } else if is_seen && !is_uploaded && !strip.is_awaited {
            let packed = &strip.pieces[strip.index].pixels;
            let (raster, image) = (packed.layout(), Picture::upload(packed.unpack(), &mut images).image);
            budget -= raster.size.element_product() as f32;
            for is_solid in [true, false] {
                let Some(mesh) = mesh_of_patches(raster, is_solid, layer.pivot) else { continue };
                let material = materials.add(LayerMaterial::new(image.clone(), is_solid));
                commands.entity(entity).with_child((Mesh2d(meshes.add(mesh)), MeshMaterial2d(material)));
            }
        }
    }
}
