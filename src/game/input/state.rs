//! What the player's hands are doing, whichever device they hold.

use bevy::input::mouse::MouseButtonInput;

use super::actions::{InputAction, Tool};
use crate::game::prelude::*;

/// The one that was last used to point or to steer.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Pointer,
    Keyboard,
    Gamepad,
}

/// The actions whose keys or buttons are down.
#[derive(Resource, Default, Deref, PartialEq)]
pub struct HeldActions(Vec<InputAction>);

impl HeldActions {
    pub fn pace(&self) -> Pace {
        if self.contains(&InputAction::Run) { Pace::Run } else { Pace::Walk }
    }
}

/// The way that is being pushed, with y down the screen.
#[derive(Resource, Default, PartialEq)]
pub struct Steering(pub Option<Dir2>);

/// The widget that has the focus. The theme keeps it.
#[derive(Resource, Default, PartialEq)]
pub struct UiFocus(pub Option<Entity>);

/// Whether the player has left the scene for the verbs and the items.
#[derive(Resource, Default, PartialEq)]
pub struct PanelFocus(pub bool);

/// What each device has reported in this frame.
#[derive(Resource, Default)]
pub(super) struct Reports {
    pub down: Vec<InputAction>,
    pub struck: Vec<InputAction>,
    pub stick: Vec2,
    pub device: Option<Device>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Device>().init_resource::<HeldActions>().init_resource::<Steering>();
    app.init_resource::<UiFocus>().init_resource::<PanelFocus>().init_resource::<Reports>();
}

pub(super) fn publish(
    (mut reports, tool): (ResMut<Reports>, Res<State<Tool>>),
    (mut moves, mut clicks): (MessageReader<CursorMoved>, MessageReader<MouseButtonInput>),
    (mut device, mut held, mut steering): (ResMut<Device>, ResMut<HeldActions>, ResMut<Steering>),
    mut commands: Commands,
) {
    let Reports { down, struck, stick, device: used } = std::mem::take(&mut *reports);
    let has_pointed = moves.read().count() + clicks.read().count() > 0;
    // The tools are worked by the mouse, and have their own use for Enter.
    let is_in_tool = *tool != Tool::Closed;
    let used = if is_in_tool { Some(Device::Pointer) } else { used.or(has_pointed.then_some(Device::Pointer)) };
    device.set_if_neq(used.unwrap_or(*device));
    let pushes =
        down.iter().filter_map(|action| if let InputAction::Move(way) = action { Some(way.vector()) } else { None });
    steering.set_if_neq(Steering(Dir2::new(stick + pushes.sum::<DVec2>().as_vec2()).ok()));
    held.set_if_neq(HeldActions(down));
    struck
        .into_iter()
        .filter(|action| !(is_in_tool && action.replaces_pointer()))
        .for_each(|action| commands.trigger(action));
}
