//! What a scene does to the view: a close-up over the room, and a camera that has the whole screen.

use bevy::prelude::*;

use super::hotspot::HitShape;
use super::room::Room;
use super::state::ShownState;
use crate::game::loading::LoadedStory;

use crate::story::{CloseUpId, InRoom, SpotId, outline_centre};

/// There is at most one. Its details are its children.
#[derive(Component, Debug)]
#[require(Name::new("close-up"))]
pub struct CloseUp(pub CloseUpId);

/// By its place in the close-up. Its shape is in the canvas's units.
#[derive(Component, Debug)]
pub struct Detail(pub CloseUpId, pub usize);

/// None closes the one that is open.
#[derive(Event, Clone)]
pub struct ShowCloseUp(pub Option<CloseUpId>);

/// Present from a scene's first `Camera` to its end.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// None after a cut, until the scene aims again.
    pub focus: Option<InRoom<SpotId>>,
    pub zoom: f64,
    pub seconds: f64,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_close_up).add_observer(reset_at_cut);
}

fn show_close_up(
    show: On<ShowCloseUp>,
    (story, shown): (Res<LoadedStory>, Res<ShownState>),
    open: Query<Entity, With<CloseUp>>,
    mut commands: Commands,
) {
    open.iter().for_each(|close_up| commands.entity(close_up).despawn());
    let Some(id) = show.0 else { return };
    let mut close_up = commands.spawn(CloseUp(id));
    for (index, detail) in
        story.close_ups[id].details.iter().enumerate().filter(|(_, detail)| detail.when.holds(&shown))
    {
        let shape = HitShape { outline: detail.shape.clone(), centre: outline_centre(&detail.shape) };
        close_up.with_child((Detail(id, index), Name::new(detail.name.clone()), shape));
    }
}

fn reset_at_cut(_: On<Insert, Room>, shot: Option<ResMut<Shot>>, mut commands: Commands) {
    commands.trigger(ShowCloseUp(None));
    shot.into_iter().for_each(|mut shot| (shot.focus, shot.zoom) = (None, 1.0));
}
