//! Letterboxes the canvas into any window.

use bevy::camera::{ScalingMode, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy::text::FontAtlasSet;
use bevy::window::Monitor;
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
    /// Physical pixels for each logical one.
    pub window_scale: f32,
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

    pub fn pixels(&self) -> u32 {
        self.size.element_product()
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
        .add_systems(PreUpdate, (fit_screen, fit).chain().before(PickingSystems::ProcessInput));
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
    (mut canvas, mut ui_scale, mut atlases): (ResMut<Canvas>, ResMut<UiScale>, ResMut<FontAtlasSet>),
) {
    // Windows gives a minimised window no size.
    if window.physical_size().min_element() == 0 {
        return;
    }
    let fitting = Canvas::fitting(&window);
    if fitting.scale() != canvas.scale() {
        // Bevy keeps the letters of every size that it has ever set.
        atlases.clear();
    }
    if canvas.set_if_neq(fitting) {
        ui_scale.0 = canvas.scale() / canvas.window_scale;
    }
    // Bevy scales the viewport itself when the window moves to another screen, though it fits that one already.
    if camera
        .viewport
        .as_ref()
        .is_none_or(|it| (it.physical_position, it.physical_size) != (canvas.corner, canvas.size))
    {
        camera.viewport = Some(Viewport { physical_position: canvas.corner, physical_size: canvas.size, ..default() });
    }
}

/// Shrinks the first window, if it would not leave room for its frame and a taskbar.
fn fit_screen(
    monitors: Query<&Monitor>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut is_done: Local<bool>,
) {
    const MOST_OF_SCREEN: f32 = 0.85;
    let Some(monitor) = monitors.iter().next().filter(|_| !std::mem::replace(&mut *is_done, true)) else { return };
    let share =
        (monitor.physical_size().as_vec2() / monitor.scale_factor as f32 * MOST_OF_SCREEN / CANVAS).min_element();
    // A screen of just the canvas's pixels is a television's or a test's, and has neither.
    if share < 1.0 && monitor.physical_size() != CANVAS.as_uvec2() {
        window.resolution.set(CANVAS.x * share, CANVAS.y * share);
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    }
}
