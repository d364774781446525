//! Letterboxes the canvas into any window.

use bevy::camera::{ScalingMode, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::story::ROOM_HEIGHT;

/// The scene over the panel. The whole interface is laid out in these units.
pub const CANVAS: Vec2 = Vec2::new(1280.0, 720.0);

/// The part of the canvas that shows the room.
pub const SCENE: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(CANVAS.x, ROOM_HEIGHT as f32) };

/// Where the canvas lies in the window.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    /// In physical pixels.
    corner: UVec2,
    size: UVec2,
    window_scale: f32,
}

impl Canvas {
    fn fitting(window: &Window) -> Self {
        let available = window.physical_size().max(UVec2::ONE);
        let size =
            (CANVAS * (available.as_vec2() / CANVAS).min_element()).round().as_uvec2().clamp(UVec2::ONE, available);
        Self { corner: (available - size) / 2, size, window_scale: window.scale_factor() }
    }

    /// Physical pixels for each unit of the canvas.
    pub fn scale(&self) -> f32 {
        self.size.x as f32 / CANVAS.x
    }

    /// From a position in the window's logical pixels.
    pub fn locate(&self, in_window: Vec2) -> Vec2 {
        (in_window * self.window_scale - self.corner.as_vec2()) / self.size.as_vec2() * CANVAS
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Canvas { corner: UVec2::ZERO, size: CANVAS.as_uvec2(), window_scale: 1.0 })
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(UiPickingSettings { require_markers: true })
        .add_systems(Startup, spawn_camera)
        .add_systems(PreUpdate, fit.before(PickingSystems::ProcessInput));
}

fn spawn_camera(mut commands: Commands) {
    let scaling_mode = ScalingMode::Fixed { width: CANVAS.x, height: CANVAS.y };
    let projection = Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() });
    // The art is smooth already, and multisampling doubles the cost of a frame without a GPU.
    let plain = (Msaa::Off, Tonemapping::None, DebandDither::Disabled);
    commands.spawn((Camera2d, projection, plain, IsDefaultUiCamera, UiPickingCamera));
}

fn fit(
    window: Single<&Window, With<PrimaryWindow>>,
    mut camera: Single<&mut Camera>,
    mut canvas: ResMut<Canvas>,
    mut ui_scale: ResMut<UiScale>,
) {
    if canvas.set_if_neq(Canvas::fitting(&window)) || camera.viewport.is_none() {
        camera.viewport = Some(Viewport { physical_position: canvas.corner, physical_size: canvas.size, ..default() });
        ui_scale.0 = canvas.scale() / canvas.window_scale;
    }
}
