//! While a slow window changes rooms, it keeps its last picture and spends its time on uploading the next.

use bevy::camera::CameraOutputMode;
use bevy::core_pipeline::Core2d;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::render::RenderApp;
use bevy::render::camera::CameraRenderGraph;

use crate::game::prelude::*;
use crate::game::render::{Fade, RasterCache};
use crate::game::replay::Replay;
use crate::game::story::{ActiveCue, CutscenePlayer};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct DrawNothing;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, hold_picture.after(PresentationSystems::Rasterise));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.init_schedule(DrawNothing);
    }
}

fn hold_picture(
    (fade, cutscene, pictures): (Res<Fade>, Res<CutscenePlayer>, Res<RasterCache>),
    (screen, menu, replay): (Res<State<Screen>>, Res<State<Menu>>, Option<Res<Replay>>),
    camera: Single<(&mut Camera, &mut CameraRenderGraph)>,
) {
    let is_changing = cutscene.active() == Some(&ActiveCue::FadeOut) || (fade.is_dark() && !pictures.is_drawing());
    // A replay asks for a screenshot too late in the frame for that frame to be drawn after all.
    let is_held = fade.is_skipped() && is_changing && is_unpaused(screen, menu) && replay.is_none();
    let (mut camera, mut graph) = camera.into_inner();
    if is_held != (graph.0 == DrawNothing.intern()) {
        // Bevy drops the window-sized textures of a camera that is off, or that clears and has no output.
        (graph.0, camera.output_mode, camera.clear_color) = if is_held {
            (DrawNothing.intern(), CameraOutputMode::Skip, ClearColorConfig::None)
        } else {
            (Core2d.intern(), default(), default())
        };
    }
}
