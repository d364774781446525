//! A room's layers as meshes. Without a GPU, blending and filtering are most of a frame's cost, and a sprite always does both.

use bevy::asset::{RenderAssetUsages, load_internal_asset, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use super::sampler::{UNFILTERED, sampler_for};
use super::space::to_world;
use crate::game::schedule::Screen;
use crate::media::Raster;

const SHADER: Handle<Shader> = uuid_handle!("0b7e4c1d-5a38-4f92-b6d0-8c21e9a47f01");

/// Which layer a strip is of.
#[derive(Component)]
pub struct Layer {
    /// Its place among the room's parts. The backdrop has none.
    pub part: Option<usize>,
    /// The point of the room that its transform is about.
    pub pivot: Vec2,
    /// Then even its solid patches are blended.
    pub can_fade: bool,
}

/// How the meshes under it are drawn.
#[derive(Component, Default)]
pub struct LayerStyle {
    pub tint: LinearRgba,
    pub is_filtered: bool,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct LayerMaterial {
    #[uniform(0)]
    pub tint: LinearRgba,
    #[texture(1)]
    picture: Handle<Image>,
    #[sampler(2)]
    #[texture(3)]
    sampler: Handle<Image>,
    is_opaque: bool,
}

impl LayerMaterial {
    pub fn new(picture: Handle<Image>, is_opaque: bool) -> Self {
        Self { tint: LinearRgba::WHITE, picture, sampler: UNFILTERED, is_opaque }
    }

    pub fn is_filtered(&self) -> bool {
        self.sampler != UNFILTERED
    }
}

impl Material2d for LayerMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        if self.is_opaque { AlphaMode2d::Opaque } else { AlphaMode2d::Blend }
    }
}

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "layer.wgsl", Shader::from_wgsl);
    // Not before the title is there, which it would hold up.
    let is_due = in_state(Screen::Playing).or_else(any_with_component::<Layer>).and_then(run_once);
    app.add_plugins(Material2dPlugin::<LayerMaterial>::default()).add_systems(Update, warm_up_pipelines.run_if(is_due));
}

/// A pipeline is compiled in the background when it is first drawn with, and the first room would be missing meanwhile.
fn warm_up_pipelines(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<LayerMaterial>>,
    mut commands: Commands,
) {
    let point = Mesh2d(meshes.add(triangles(vec![Vec3::ZERO; 3], vec![Vec2::ZERO; 3])));
    for is_opaque in [true, false] {
        let material = MeshMaterial2d(materials.add(LayerMaterial::new(UNFILTERED, is_opaque)));
        commands.spawn((point.clone(), material, NoFrustumCulling));
    }
}

pub fn style_materials(
    styles: Query<(&LayerStyle, &Children)>,
    meshes: Query<&MeshMaterial2d<LayerMaterial>>,
    mut materials: ResMut<Assets<LayerMaterial>>,
) {
    for (&LayerStyle { tint, is_filtered }, children) in &styles {
        for handle in meshes.iter_many(children) {
            // Any change prepares the material again.
            if let Some(mut material) = materials.get_mut(handle)
                && (material.tint, material.is_filtered()) != (tint, is_filtered)
            {
                material.sampler = sampler_for(&material.picture, is_filtered);
                material.tint = tint;
            }
        }
    }
}

/// Of those that are drawn opaque, or of the rest. None for a raster with no such patch.
pub fn mesh_of_patches(raster: &Raster, is_opaque: bool, &Layer { pivot, can_fade, .. }: &Layer) -> Option<Mesh> {
    const TWO_TRIANGLES: [Vec2; 6] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::X];
    let patches = raster.patches.iter().filter(|patch| (patch.is_solid && !can_fade) == is_opaque);
    let corners = patches.flat_map(|patch| TWO_TRIANGLES.map(|at| patch.corner.as_vec2() + at * patch.size.as_vec2()));
    let place = |pixel: Vec2| to_world(raster.origin + pixel / raster.scale - pivot).extend(0.0);
    let (places, uvs): (Vec<Vec3>, Vec<Vec2>) =
        corners.map(|pixel| (place(pixel), pixel / raster.size.as_vec2())).unzip();
    (!places.is_empty()).then(|| triangles(places, uvs))
}

fn triangles(places: Vec<Vec3>, uvs: Vec<Vec2>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
}
