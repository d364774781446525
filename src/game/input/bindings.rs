//! Every key and button of the game, in one table.

use super::actions::{EditAction, InputAction, Step, Tool};
use crate::game::prelude::*;
use crate::storage::{ChosenKey, Settings};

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

impl Binding {
    pub fn place(self) -> Option<KeyCode> {
        if let Self::Keys(codes) = self { codes.first().copied() } else { None }
    }

    /// Without its twins on the number pad and at the right.
    pub fn key(self) -> ChosenKey {
        let (prefix, letter) = match self {
            Self::Keys(_) => {
                return ChosenKey { code: self.place().iter().map(|code| format!("{code:?}")).collect(), letter: None };
            }
            Self::Letter(letter) => ("", letter.to_uppercase()),
            Self::Control(letter) => ("Ctrl+", letter.to_uppercase()),
            Self::ControlShift(letter) => ("Ctrl+Shift+", letter.to_uppercase()),
        };
        ChosenKey { code: format!("Key{letter}"), letter: Some(format!("{prefix}{letter}")) }
    }
}

#[derive(Clone, Copy)]
pub struct Control {
    pub action: InputAction,
    /// Names it in the settings and in prompts. One with none keeps its key.
    pub id: Option<&'static str>,
    pub binding: Binding,
    pub purpose: UiText,
}

impl Control {
    pub fn chosen<'a>(&self, settings: &'a Settings) -> Option<&'a ChosenKey> {
        settings.keys.get(self.id?)
    }

    pub fn key(&self, settings: &Settings) -> ChosenKey {
        self.chosen(settings).cloned().unwrap_or_else(|| self.binding.key())
    }
}

pub const CONTROL_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
pub const SHIFT_KEYS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];

#[rustfmt::skip]
pub const CONTROLS: [Control; 50] = {
    use {Binding::*, InputAction as Do, KeyCode as Key, UiText as For};
    const fn own(id: &'static str, action: InputAction, binding: Binding, purpose: UiText) -> self::Control {
        self::Control { action, id: Some(id), binding, purpose }
    }
    const fn fixed(action: InputAction, binding: Binding, purpose: UiText) -> self::Control {
        self::Control { action, id: None, binding, purpose }
    }
    [
        own("up", Do::Move(Direction::Up), Keys(&[Key::ArrowUp]), For::UpPurpose),
        own("down", Do::Move(Direction::Down), Keys(&[Key::ArrowDown]), For::DownPurpose),
        own("left", Do::Move(Direction::Left), Keys(&[Key::ArrowLeft]), For::LeftPurpose),
        own("right", Do::Move(Direction::Right), Keys(&[Key::ArrowRight]), For::RightPurpose),
        own("run", Do::Run, Keys(&SHIFT_KEYS), For::RunPurpose),
        own("previous", Do::Step(Step::Previous), Keys(&[Key::KeyF]), For::PreviousPurpose),
        own("next", Do::Step(Step::Next), Keys(&[Key::KeyG]), For::NextPurpose),
        own("confirm", Do::Confirm, Keys(&[Key::Enter, Key::NumpadEnter]), For::ConfirmPurpose),
        own("panel", Do::TogglePanel, Keys(&[Key::KeyV]), For::PanelPurpose),
        own("hotspots", Do::ShowHotspots, Keys(&[Key::Tab]), For::HotspotsPurpose),
        own("give", Do::Verb(Verb::Give), Keys(&[Key::KeyQ]), For::Give),
        own("pick-up", Do::Verb(Verb::PickUp), Keys(&[Key::KeyW]), For::PickUp),
        own("use", Do::Verb(Verb::Use), Keys(&[Key::KeyE]), For::Use),
        own("open", Do::Verb(Verb::Open), Keys(&[Key::KeyA]), For::Open),
        own("look-at", Do::Verb(Verb::LookAt), Keys(&[Key::KeyS]), For::LookAt),
        own("push", Do::Verb(Verb::Push), Keys(&[Key::KeyD]), For::Push),
        own("close", Do::Verb(Verb::Close), Keys(&[Key::KeyZ]), For::Close),
        own("talk-to", Do::Verb(Verb::TalkTo), Keys(&[Key::KeyX]), For::TalkTo),
        own("pull", Do::Verb(Verb::Pull), Keys(&[Key::KeyC]), For::Pull),
        own("hints", Do::ToggleMenu(Menu::Hints), Letter("h"), For::Hints),
        own("log", Do::ToggleMenu(Menu::Log), Letter("l"), For::LogHeading),
        own("tasks", Do::ToggleMenu(Menu::Tasks), Letter("t"), For::Tasks),
        own("map", Do::ToggleMenu(Menu::Map), Letter("m"), For::Map),
        own("quick-save", Do::QuickSave, Keys(&[Key::F5]), For::QuickSave),
        own("quick-load", Do::QuickLoad, Keys(&[Key::F9]), For::QuickLoad),
        own("skip", Do::SkipLine, Keys(&[Key::Space]), For::SkipPurpose),
        fixed(Do::SkipLine, Letter("."), For::SkipPurpose),
        fixed(Do::Back, Keys(&[Key::Escape]), For::BackPurpose),
        fixed(Do::Secondary, Keys(&[Key::ControlLeft, Key::ControlRight]), For::RightClickPurpose),
        fixed(Do::Reply(0), Keys(&[Key::Digit1, Key::Numpad1]), For::ReplyPurpose),
        fixed(Do::Reply(1), Keys(&[Key::Digit2, Key::Numpad2]), For::ReplyPurpose),
        fixed(Do::Reply(2), Keys(&[Key::Digit3, Key::Numpad3]), For::ReplyPurpose),
        fixed(Do::Reply(3), Keys(&[Key::Digit4, Key::Numpad4]), For::ReplyPurpose),
        fixed(Do::Reply(4), Keys(&[Key::Digit5, Key::Numpad5]), For::ReplyPurpose),
        fixed(Do::Reply(5), Keys(&[Key::Digit6, Key::Numpad6]), For::ReplyPurpose),
        fixed(Do::Reply(6), Keys(&[Key::Digit7, Key::Numpad7]), For::ReplyPurpose),
        fixed(Do::Reply(7), Keys(&[Key::Digit8, Key::Numpad8]), For::ReplyPurpose),
        fixed(Do::Reply(8), Keys(&[Key::Digit9, Key::Numpad9]), For::ReplyPurpose),
        fixed(Do::ToggleTool(Tool::Curves), Keys(&[Key::F1]), For::ToolsPurpose),
        fixed(Do::ToggleTool(Tool::Room), Keys(&[Key::F2]), For::ToolsPurpose),
        fixed(Do::ToggleTool(Tool::Story), Keys(&[Key::F3]), For::ToolsPurpose),
        fixed(Do::Edit(EditAction::Undo), Control("z"), For::UndoPurpose),
        fixed(Do::Edit(EditAction::Redo), ControlShift("z"), For::RedoPurpose),
        fixed(Do::Edit(EditAction::Redo), Control("y"), For::RedoPurpose),
        fixed(Do::Edit(EditAction::Save), Control("s"), For::SavePurpose),
        fixed(Do::Edit(EditAction::Compare), Letter("b"), For::ComparePurpose),
        fixed(Do::Edit(EditAction::Delete), Keys(&[Key::Delete, Key::Backspace]), For::DeletePurpose),
        fixed(Do::Edit(EditAction::Confirm), Keys(&[Key::Enter, Key::NumpadEnter]), For::FinishPurpose),
        fixed(Do::Edit(EditAction::Cancel), Keys(&[Key::Escape]), For::FinishPurpose),
        fixed(Do::Edit(EditAction::Modify), Keys(&SHIFT_KEYS), For::ModifyPurpose),
    ]
};

/// Each with the name that prompts give it. The left stick moves too.
#[rustfmt::skip]
pub const BUTTONS: [(InputAction, GamepadButton, UiText); 16] = [
    (InputAction::Move(Direction::Up), GamepadButton::DPadUp, UiText::KeyUp),
    (InputAction::Move(Direction::Down), GamepadButton::DPadDown, UiText::KeyDown),
    (InputAction::Move(Direction::Left), GamepadButton::DPadLeft, UiText::KeyLeft),
    (InputAction::Move(Direction::Right), GamepadButton::DPadRight, UiText::KeyRight),
    (InputAction::Confirm, GamepadButton::South, UiText::PadSouth),
    (InputAction::Back, GamepadButton::East, UiText::PadEast),
    (InputAction::Verb(Verb::LookAt), GamepadButton::West, UiText::PadWest),
    (InputAction::TogglePanel, GamepadButton::North, UiText::PadNorth),
    (InputAction::Step(Step::Previous), GamepadButton::LeftTrigger, UiText::PadLeftBumper),
    (InputAction::Step(Step::Next), GamepadButton::RightTrigger, UiText::PadRightBumper),
    (InputAction::ShowHotspots, GamepadButton::LeftTrigger2, UiText::PadLeftTrigger),
    (InputAction::Run, GamepadButton::RightTrigger2, UiText::PadRightTrigger),
    (InputAction::ToggleMenu(Menu::Tasks), GamepadButton::LeftThumb, UiText::PadLeftThumb),
    (InputAction::ToggleMenu(Menu::Hints), GamepadButton::RightThumb, UiText::PadRightThumb),
    (InputAction::ToggleMenu(Menu::Map), GamepadButton::Select, UiText::PadSelect),
    (InputAction::ToggleMenu(Menu::Pause), GamepadButton::Start, UiText::PadStart),
];
