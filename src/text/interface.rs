//! The interface's own words, which stand in `interface.ron`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

use super::message::{Fit, Message};
use crate::source::{SourceFile, SourceLocation, ron};

pub(super) const CONTEXT: &str = "interface";

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum UiText {
    Give, PickUp, Use, Open, LookAt, Push, Close, TalkTo, Pull, GiveSentence, PickUpSentence, UseSentence,
    OpenSentence, LookAtSentence, PushSentence, CloseSentence, TalkToSentence, PullSentence, GoSentence,
    GiveToSentence, UseWithSentence, UseAloneByClick, UseAloneByKey, RaceByClick, RaceByKey, StepBack, SteeringHelp,
    Loading, Spent, Fresh, Speed, SecondsLeft, FedBy, Patience, TooFar, WrongPace, TooSlow, TooFast, Saved,
    NoQuickSave, GamepadGone, Menu, Tasks, Hints, Map, Log, Back, Continue, NewGame, Load, Save, Settings, Controls,
    Quit, CarryOn, ToTitle, PauseHeading, NewGameHeading, LogHeading, StartNewGame, FirstStory, LaterStory,
    ReplacesAutosave, TheEnd, NextStory, UnsavedHeading, UnsavedWarning, QuitAnyway, MapAdvice, MapRefusal, Thinking,
    NoHints, ChooseHint, TellMore, TellAnswer, EmptyLog, NoSaves, EmptySlot, UnreadableSlot, Slot, AutoSlot,
    QuickSlot, MinutesPlayed, HoursPlayed, Date, Months, LanguageName, Language, FullScreen, Music, Sounds, Voices,
    TextSpeed, TextSize, SpeechBacking, RelaxedTiming, RelaxedRemark, Off, On, WaitForClick, Slow, Normal, Fast,
    Small, Large, Huge, Rebinding, PressKey, ReservedKey, ResetKeys, Click, ClickPurpose, DoubleClick,
    DoubleClickPurpose, RightClick, RightClickPurpose, UpPurpose, DownPurpose, LeftPurpose, RightPurpose, RunPurpose,
    PreviousPurpose, NextPurpose, ConfirmPurpose, PanelPurpose, HotspotsPurpose, SkipPurpose, BackPurpose,
    ReplyPurpose, QuickSave, QuickLoad, ToolsPurpose, UndoPurpose, RedoPurpose, SavePurpose, ComparePurpose,
    DeletePurpose, FinishPurpose, ModifyPurpose, KeyUp, KeyDown, KeyLeft, KeyRight, KeyEnter, KeySpace, KeyShift,
    KeyEscape, ArrowKeys, Stick, PadSouth, PadEast, PadWest, PadNorth, PadLeftBumper, PadRightBumper, PadLeftTrigger,
    PadRightTrigger, PadLeftThumb, PadRightThumb, PadSelect, PadStart,
}

#[derive(Deserialize)]
struct Entry {
    text: String,
    fit: Option<(f32, f32)>,
    #[serde(default)]
    note: String,
}

/// A test holds it to every variant.
static ENTRIES: LazyLock<IndexMap<UiText, Entry>> =
    LazyLock::new(|| ron::read(&SourceFile::new(CONTEXT, include_str!("interface.ron"))).unwrap_or_default());

impl UiText {
    pub fn original(self) -> &'static str {
        ENTRIES.get(&self).map_or("", |entry| &entry.text)
    }

    pub fn messages() -> impl Iterator<Item = Message> {
        ENTRIES.values().map(|Entry { text, fit, note }| Message {
            context: Some(CONTEXT.to_owned()),
            text: text.clone(),
            note: note.clone(),
            location: SourceLocation::whole_file(CONTEXT),
            fit: fit.map_or(Fit::Any, |(size, width)| Fit::Row { size, width }),
        })
    }
}
