//! What each verb is called, on its button and in a sentence.

use crate::game::prelude::*;

pub fn button_text(verb: Verb) -> UiText {
    match verb {
        Verb::Give => UiText::Give,
        Verb::PickUp => UiText::PickUp,
        Verb::Use => UiText::Use,
        Verb::Open => UiText::Open,
        Verb::LookAt => UiText::LookAt,
        Verb::Push => UiText::Push,
        Verb::Close => UiText::Close,
        Verb::TalkTo => UiText::TalkTo,
        Verb::Pull => UiText::Pull,
        Verb::Go => UiText::GoSentence,
    }
}

pub fn sentence_pattern(verb: Verb, has_item: bool) -> UiText {
    match verb {
        Verb::Give if has_item => UiText::GiveToSentence,
        Verb::Use if has_item => UiText::UseWithSentence,
        Verb::Give => UiText::GiveSentence,
        Verb::PickUp => UiText::PickUpSentence,
        Verb::Use => UiText::UseSentence,
        Verb::Open => UiText::OpenSentence,
        Verb::LookAt => UiText::LookAtSentence,
        Verb::Push => UiText::PushSentence,
        Verb::Close => UiText::CloseSentence,
        Verb::TalkTo => UiText::TalkToSentence,
        Verb::Pull => UiText::PullSentence,
        Verb::Go => UiText::GoSentence,
    }
}
