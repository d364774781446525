//! The solid stretches of a room's backdrop, as an opaque mesh. Sprites always blend, which without a GPU costs far
//! more, and an opaque mesh also spares the drawing of whatever it hides.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;

use super::request::Picture;
use super::space::{DrawOrder, to_world};

#[derive(Component)]
pub struct SolidBackdrop;

#[derive(SystemParam)]
pub struct Backdrops<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

impl Backdrops<'_> {
    /// None for a picture with no solid patch.
    pub fn solid_part(&mut self, picture: &Picture) -> Option<impl Bundle + use<>> {
        const TWO_TRIANGLES: [Vec2; 6] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::X];
        let solid = picture.patches.iter().filter(|patch| patch.is_solid);
        let corners =
            solid.flat_map(|patch| TWO_TRIANGLES.map(|at| patch.corner.as_vec2() + at * patch.size.as_vec2()));
        let (places, uvs): (Vec<Vec3>, Vec<Vec2>) = corners
            .map(|pixel| (to_world(picture.region.min + pixel / picture.scale).extend(0.0), pixel / picture.size()))
            .unzip();
        if places.is_empty() {
            return None;
        }
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs);
        let material = ColorMaterial { alpha_mode: AlphaMode2d::Opaque, ..picture.image.clone().into() };
        let place = Transform::from_xyz(0.0, 0.0, DrawOrder::Backdrop.z(0));
        Some((SolidBackdrop, Mesh2d(self.meshes.add(mesh)), MeshMaterial2d(self.materials.add(material)), place))
    }

    /// Only if it differs, since any change prepares the material again.
    pub fn light(&mut self, material: &Handle<ColorMaterial>, light: Color) {
        if self.materials.get(material).is_some_and(|material| material.color != light)
            && let Some(mut material) = self.materials.get_mut(material)
        {
            material.color = light;
        }
    }
}
