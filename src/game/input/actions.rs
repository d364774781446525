//! What keys, a gamepad and the buttons on the screen ask for.

use crate::game::prelude::*;

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum InputAction {
    /// Steers the hero while it is held, or moves the focus.
    Move(Direction),
    /// To another of the things in the room, or of the buttons in a menu.
    Step(Step),
    /// Acts on what has the focus.
    Confirm,
    /// Takes the focus to the verbs and the items, or back.
    TogglePanel,
    Verb(Verb),
    /// By its position among those on offer.
    Reply(usize),
    SkipLine,
    /// Skips a cutscene, closes a menu, or pauses.
    Back,
    ToggleMenu(Menu),
    QuickSave,
    QuickLoad,
    ShowHotspots,
    /// Held, it makes the hero run.
    Run,
    /// Held, it makes a click a right click, as on a Mac.
    Secondary,
    ToggleTool(Tool),
    Edit(EditAction),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Previous,
    Next,
}

impl Step {
    /// Round and round a list.
    pub fn from(self, position: usize, length: usize) -> usize {
        (position + if self == Self::Next { 1 } else { length - 1 }) % length
    }
}

/// The designer's tool that is open.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Closed,
    Curves,
    Room,
    Story,
}

/// An action within the open tool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditAction {
    Undo,
    Redo,
    Save,
    /// Switches play between the saved curves and the draft.
    Compare,
    Delete,
    Confirm,
    Cancel,
    /// Held with a drag, it keeps a point's input or stops a corner from snapping.
    Modify,
}

impl InputAction {
    /// Whether it stands in for the mouse. The other keys are used beside one.
    pub fn replaces_pointer(self) -> bool {
        matches!(self, Self::Move(_) | Self::Step(_) | Self::Confirm | Self::TogglePanel)
    }

    pub fn is_for_tools(self) -> bool {
        matches!(self, Self::ToggleTool(_) | Self::Edit(_))
    }
}
