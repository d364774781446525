//! Every key of the game, in one table.

use crate::game::prelude::*;

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum InputAction {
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
    /// Held with a click, it makes the hero run.
    Run,
    ToggleTool(Tool),
    Edit(EditAction),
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
    pub fn is_for_tools(self) -> bool {
        matches!(self, Self::ToggleTool(_) | Self::Edit(_))
    }
}

#[derive(Clone, Copy)]
pub enum Binding {
    /// Any of these, by their place on the keyboard. So the verbs match the panel on any layout.
    Keys(&'static [KeyCode]),
    /// By what is printed on the key.
    Letter(&'static str),
    /// The same, with Ctrl or Cmd.
    Control(&'static str),
    /// The same, with Shift as well.
    ControlShift(&'static str),
}

/// Leaves out the twins on the number pad and at the right.
impl std::fmt::Display for Binding {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Keys(keys) => {
                let names = keys
                    .iter()
                    .map(|key| format!("{key:?}"))
                    .filter(|it| !it.starts_with("Numpad") && !it.ends_with("Right"));
                let short =
                    |name: String| ["Key", "Digit", "Left"].iter().fold(name, |name, part| name.replace(part, ""));
                f.write_str(&Vec::from_iter(names.map(short)).join("  "))
            }
            Self::Letter(letter) => write!(f, "{}", letter.to_uppercase()),
            Self::Control(letter) => write!(f, "Ctrl+{}", letter.to_uppercase()),
            Self::ControlShift(letter) => write!(f, "Ctrl+Shift+{}", letter.to_uppercase()),
        }
    }
}

pub const CONTROL_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

pub const SHIFT_KEYS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];

pub const BINDINGS: [(InputAction, Binding); 40] = {
    use Binding::*;
    use InputAction as Do;
    use KeyCode as Key;
    [
        (Do::Verb(Verb::Give), Keys(&[Key::KeyQ])),
        (Do::Verb(Verb::PickUp), Keys(&[Key::KeyW])),
        (Do::Verb(Verb::Use), Keys(&[Key::KeyE])),
        (Do::Verb(Verb::Open), Keys(&[Key::KeyA])),
        (Do::Verb(Verb::LookAt), Keys(&[Key::KeyS])),
        (Do::Verb(Verb::Push), Keys(&[Key::KeyD])),
        (Do::Verb(Verb::Close), Keys(&[Key::KeyZ])),
        (Do::Verb(Verb::TalkTo), Keys(&[Key::KeyX])),
        (Do::Verb(Verb::Pull), Keys(&[Key::KeyC])),
        (Do::Reply(0), Keys(&[Key::Digit1, Key::Numpad1])),
        (Do::Reply(1), Keys(&[Key::Digit2, Key::Numpad2])),
        (Do::Reply(2), Keys(&[Key::Digit3, Key::Numpad3])),
        (Do::Reply(3), Keys(&[Key::Digit4, Key::Numpad4])),
        (Do::Reply(4), Keys(&[Key::Digit5, Key::Numpad5])),
        (Do::Reply(5), Keys(&[Key::Digit6, Key::Numpad6])),
        (Do::Reply(6), Keys(&[Key::Digit7, Key::Numpad7])),
        (Do::Reply(7), Keys(&[Key::Digit8, Key::Numpad8])),
        (Do::Reply(8), Keys(&[Key::Digit9, Key::Numpad9])),
        (Do::SkipLine, Keys(&[Key::Period, Key::NumpadDecimal, Key::Space])),
        (Do::Back, Keys(&[Key::Escape])),
        (Do::ToggleMenu(Menu::Hints), Letter("h")),
        (Do::ToggleMenu(Menu::Log), Letter("l")),
        (Do::ToggleMenu(Menu::Tasks), Letter("t")),
        (Do::ToggleMenu(Menu::Map), Letter("m")),
        (Do::QuickSave, Keys(&[Key::F5])),
        (Do::QuickLoad, Keys(&[Key::F9])),
        (Do::ShowHotspots, Keys(&[Key::Tab])),
        (Do::Run, Keys(&SHIFT_KEYS)),
        (Do::ToggleTool(Tool::Curves), Keys(&[Key::F1])),
        (Do::ToggleTool(Tool::Room), Keys(&[Key::F2])),
        (Do::ToggleTool(Tool::Story), Keys(&[Key::F3])),
        (Do::Edit(EditAction::Undo), Control("z")),
        (Do::Edit(EditAction::Redo), ControlShift("z")),
        (Do::Edit(EditAction::Redo), Control("y")),
        (Do::Edit(EditAction::Save), Control("s")),
        (Do::Edit(EditAction::Compare), Letter("b")),
        (Do::Edit(EditAction::Delete), Keys(&[Key::Delete, Key::Backspace])),
        (Do::Edit(EditAction::Confirm), Keys(&[Key::Enter, Key::NumpadEnter])),
        (Do::Edit(EditAction::Cancel), Keys(&[Key::Escape])),
        (Do::Edit(EditAction::Modify), Keys(&SHIFT_KEYS)),
    ]
};
