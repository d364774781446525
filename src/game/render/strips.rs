//! Keeps only those strips of the room's layers uploaded that are in view, so that memory goes by the window and not the room.

use std::time::Duration;

use super::camera::RoomScroll;
use super::canvas::{CANVAS, Canvas};
use super::fade::Fade;
use super::layer::{Layer, LayerMaterial, LayerStyle, mesh_of_patches};
use super::request::{PackedPieces, Picture};
use super::space::{region_of, to_world};
use crate::game::prelude::*;
use crate::media::Raster;

/// Longer than it takes most parts to blink, or to sway back into view.
const KEEP_FOR: Duration = Duration::from_secs(2);
/// Uploading a window's worth of pixels costs about a frame. A new room has this share of that in each of its dark frames,
/// the first of which also wait for the last bright ones to be drawn.
const UPLOAD_SHARE_IN_THE_DARK: f32 = 0.25;
/// The same for a new picture of the room on show, whose frames have to be drawn as well.
const UPLOAD_SHARE: f32 = 0.1;

/// One picture of the room. Its strips are its children. It is hidden until those in view are uploaded.
#[derive(Component)]
#[require(Transform, Visibility::Hidden, IncomingPicture)]
pub struct RoomPicture;

/// It is to take the place of the picture on show.
#[derive(Component, Default)]
pub struct IncomingPicture;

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

    /// All but its pixels.
    pub fn raster(&self) -> &Raster {
        self.pieces[self.index].pixels.layout()
    }

    /// What it covers of the room's drawing.
    pub fn region(&self) -> Rect {
        region_of(self.raster())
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
    (time, screen, incoming): (Res<Time>, Res<State<Screen>>, Query<(), With<IncomingPicture>>),
    mut strips: Query<(Entity, &mut Strip, (&Layer, &Transform, &Visibility, &ChildOf), Has<Children>)>,
    (mut images, mut meshes): (ResMut<Assets<Image>>, ResMut<Assets<Mesh>>),
    mut materials: ResMut<Assets<LayerMaterial>>,
    mut commands: Commands,
) {
    let view = Rect::from_corners(to_world(scroll.to_room(Vec2::ZERO)), to_world(scroll.to_room(CANVAS)));
    let mut budget = canvas.pixels() as f32 * if fade.is_dark() { UPLOAD_SHARE_IN_THE_DARK } else { UPLOAD_SHARE };
    for (entity, mut strip, (layer, transform, visibility, picture), is_uploaded) in &mut strips {
        let is_seen = *screen == Screen::Playing
            && visibility != Visibility::Hidden
            && !strip.bounds(layer.pivot, transform).intersect(view).is_empty();
        let is_hidden = fade.is_dark() || incoming.contains(picture.parent());
        // The frame that sets up a room has enough to do.
        strip.is_awaited = is_seen && !is_uploaded && is_hidden && (budget <= 0.0 || strip.is_added());
        if is_seen {
            strip.last_seen = time.elapsed();
        }
        if is_uploaded && time.elapsed() - strip.last_seen > KEEP_FOR {
            commands.entity(entity).despawn_children();
        } else if is_seen && !is_uploaded && !strip.is_awaited {
            let packed = &strip.pieces[strip.index].pixels;
            let (raster, image) = (packed.layout(), Picture::upload(packed.unpack(), &mut images).image);
            budget -= raster.size.element_product() as f32;
            for is_opaque in [true, false] {
                let Some(mesh) = mesh_of_patches(raster, is_opaque, layer) else { continue };
                let material = materials.add(LayerMaterial::new(image.clone(), is_opaque));
                commands.entity(entity).with_child((Mesh2d(meshes.add(mesh)), MeshMaterial2d(material)));
            }
        }
    }
}

pub fn swap_pictures(
    incoming: Single<(Entity, &mut Visibility), With<IncomingPicture>>,
    on_show: Query<Entity, (With<RoomPicture>, Without<IncomingPicture>)>,
    strips: Query<&Strip>,
    mut commands: Commands,
) {
    let (picture, mut visibility) = incoming.into_inner();
    if !strips.iter().any(|strip| strip.is_awaited) {
        on_show.iter().for_each(|earlier| commands.entity(earlier).despawn());
        commands.entity(picture).remove::<IncomingPicture>();
        *visibility = Visibility::Inherited;
    }
}
