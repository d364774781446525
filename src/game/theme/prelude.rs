//! The game's prelude, and what nearly every part of the interface adds to it.

pub use bevy::picking::hover::Hovered;
pub use bevy::ui::{Checked, InteractionDisabled};

pub use super::button::*;
pub use super::field::*;
pub use super::focus::{FirstFocus, FocusScope};
pub use super::layout::*;
pub use super::list::*;
pub use super::sketch::SketchView;
pub use super::slider::*;
pub use super::text::*;
pub use super::wording::*;
pub use crate::game::input::{Device, EditAction, HeldActions, InputAction, Tool};
pub use crate::game::prelude::*;
pub use crate::game::render::{
    AwaitsPicture, CANVAS, Canvas, InterfaceArt, PanelPicture, RasterPriority, RasterRequest, RoomScroll, SCENE,
    visible_if,
};
