//! A room's layers as meshes. Without a GPU, blending and filtering are most of a frame's cost, and a sprite always does both.

use bevy::asset::{RenderAssetUsages, load_internal_asset, uuid_handle};
use bevy::image::ImageSampler;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use super::request::Picture;
use super::space::to_world;

const SHADER: Handle<Shader> = uuid_handle!("0b7e4c1d-5a38-4f92-b6d0-8c21e9a47f01");
const UNFILTERED: Handle<Image> = uuid_handle!("0b7e4c1d-5a38-4f92-b6d0-8c21e9a47f02");

/// The solid patches of one band of a layer, or the others.
#[derive(Component)]
pub struct Layer {
    /// Its place among the room's parts. The backdrop has none.
    pub part: Option<usize>,
    /// The point of the room that its transform is about.
    pub pivot: Vec2,
    /// Its pixels for each unit of the room.
    pub scale: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, PartialEq)]
pub struct LayerMaterial {
    #[uniform(0)]
    pub tint: LinearRgba,
    #[texture(1)]
    picture: Handle<Image>,
    /// Only its sampler is used, since that of the picture is fixed once it is uploaded.
    #[sampler(2)]
    #[texture(3)]
    sampler: Handle<Image>,
    is_solid: bool,
}

impl LayerMaterial {
    pub fn new(picture: &Picture, is_solid: bool) -> Self {
        Self { tint: LinearRgba::WHITE, picture: picture.image.clone(), sampler: UNFILTERED, is_solid }
    }

    /// Filtering changes nothing where each pixel lies on one of the window's.
    pub fn drawn(&self, tint: LinearRgba, is_filtered: bool) -> Self {
        Self { tint, sampler: if is_filtered { self.picture.clone() } else { UNFILTERED }, ..self.clone() }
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
        if self.is_solid { AlphaMode2d::Opaque } else { AlphaMode2d::Blend }
    }
}

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "layer.wgsl", Shader::from_wgsl);
    let unfiltered = Image { sampler: ImageSampler::nearest(), ..default() };
    // Inserting fails only for a handle that has been dropped, which a constant never is.
    let _ = app.world_mut().resource_mut::<Assets<Image>>().insert(&UNFILTERED, unfiltered);
    app.add_plugins(Material2dPlugin::<LayerMaterial>::default());
}

/// About `pivot`. None for a picture with no such patch.
pub fn mesh_of_patches(picture: &Picture, is_solid: bool, pivot: Vec2) -> Option<Mesh> {
    const TWO_TRIANGLES: [Vec2; 6] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::X];
    let patches = picture.patches.iter().filter(|patch| patch.is_solid == is_solid);
    let corners = patches.flat_map(|patch| TWO_TRIANGLES.map(|at| patch.corner.as_vec2() + at * patch.size.as_vec2()));
    let place = |pixel: Vec2| to_world(picture.region.min + pixel / picture.scale - pivot).extend(0.0);
    let (places, uvs): (Vec<Vec3>, Vec<Vec2>) = corners.map(|pixel| (place(pixel), pixel / picture.size())).unzip();
    (!places.is_empty()).then(|| {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
    })
}
