//! The picture of a panel under the scene. An `ImageNode` is always blended and has a long shader, which is slow without a GPU.

use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor};
use bevy::shader::ShaderRef;

use super::canvas::Canvas;
use super::request::Rasterised;
use super::sampler::{UNFILTERED, sampler_for};
use crate::game::prelude::*;

const SHADER: Handle<Shader> = uuid_handle!("0b7e4c1d-5a38-4f92-b6d0-8c21e9a47f03");

/// Fills a node of its drawing's own size with the picture that the node asks for. What is clear in it comes out black.
#[derive(Component)]
pub struct PanelPicture;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct PanelMaterial {
    #[texture(0)]
    pub picture: Handle<Image>,
    #[sampler(1)]
    #[texture(2)]
    pub sampler: Handle<Image>,
}

impl UiMaterial for PanelMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(descriptor: &mut RenderPipelineDescriptor, _: UiMaterialKey<Self>) {
        descriptor.fragment.iter_mut().flat_map(|it| &mut it.targets).flatten().for_each(|target| target.blend = None);
    }
}

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "panel.wgsl", Shader::from_wgsl);
    let warm_up = warm_up_pipeline.run_if(any_with_component::<MaterialNode<PanelMaterial>>.and_then(run_once));
    app.add_plugins(UiMaterialPlugin::<PanelMaterial>::default())
        .add_systems(Update, (show_pictures, warm_up).after(PresentationSystems::Rasterise));
}

fn show_pictures(
    panels: Query<(Entity, Ref<Rasterised>), With<PanelPicture>>,
    (canvas, mut materials): (Res<Canvas>, ResMut<Assets<PanelMaterial>>),
    mut commands: Commands,
) {
    for (panel, rasterised) in panels.iter().filter(|(_, rasterised)| rasterised.is_changed() || canvas.is_changed()) {
        let Some(picture) = rasterised.whole() else {
            commands.entity(panel).remove::<MaterialNode<PanelMaterial>>();
            continue;
        };
        let sampler = sampler_for(&picture.image, picture.scale != canvas.scale());
        let material = materials.add(PanelMaterial { picture: picture.image.clone(), sampler });
        commands.entity(panel).insert(MaterialNode(material));
    }
}

/// A node off the screen has the pipeline compiled behind the title, or play would begin with no panel.
fn warm_up_pipeline(mut materials: ResMut<Assets<PanelMaterial>>, mut commands: Commands) {
    let node = Node { position_type: PositionType::Absolute, left: px(-8), width: px(4), height: px(4), ..default() };
    commands.spawn((node, MaterialNode(materials.add(PanelMaterial { picture: UNFILTERED, sampler: UNFILTERED }))));
}
