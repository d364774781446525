//! The sentence line, which says what a click would do.

use bevy::prelude::*;

use super::style::*;
use crate::{
    game::{
        input::{Hover, Offer, Selection},
        play::{Control, Errand, Status},
        schedule::Show,
        view::Fonts,
    },
    story::{Noun, Sentence, Story, Verb},
};

/// Its spans are the verb, the item, the word between, and the target.
#[derive(Component)]
pub struct SentenceLine;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, write.in_set(Show::Interface));
}

pub fn spawn(panel: &mut ChildSpawnerCommands, fonts: &Fonts) {
    let span = |colour| (TextSpan::default(), fonts.bold(25.0), TextColor(colour));
    let line = (
        SentenceLine,
        label("", fonts.bold(25.0), INK),
        TextLayout::no_wrap(),
        children![span(INK), span(RED), span(INK), span(NAVY)],
    );
    panel.spawn((centred(at(290.0, 8.0, 700.0, 28.0)), children![line]));
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn words(story: &Story, verb: Verb, item: Option<Noun>, target: Option<Noun>) -> [String; 4] {
    let name = |noun: Option<Noun>| noun.map(|noun| format!(" {}", story.name_of(noun))).unwrap_or_default();
    let between = verb.preposition().filter(|_| item.is_some()).map(|word| format!(" {word}"));
    [
        if verb == Verb::Go { "Walk to".into() } else { capitalised(verb.words()) },
        name(item),
        between.unwrap_or_default(),
        name(target),
    ]
}

fn write(
    status: Status,
    (selection, hover, errand): (Res<Selection>, Res<Hover>, Res<Errand>),
    line: Single<&Children, With<SentenceLine>>,
    mut spans: Query<&mut TextSpan>,
) {
    let story = &status.story;
    let of_sentence =
        |sentence: Sentence| words(story, sentence.verb, sentence.item.map(Noun::Item), Some(sentence.target));
    let (in_hand, verb) = (selection.item.map(Noun::Item), selection.verb);
    let parts = match hover.noun().map(|noun| selection.offer(story, &status.shown().progress, noun)) {
        _ if !status.control().moves_hero() => default(),
        _ if status.control() == Control::Racing => {
            ["Double click to run, click to walk".into(), default(), default(), default()]
        }
        Some(Offer::Act(sentence)) if Some(sentence.target) == in_hand => {
            let [verb, item, ..] = words(story, Verb::Use, in_hand, None);
            [verb, item, " with…".into(), " (click again to use it by itself)".into()]
        }
        Some(Offer::Act(sentence)) => of_sentence(sentence),
        Some(Offer::TakeInHand(item)) => words(story, verb.unwrap_or(Verb::Use), None, Some(Noun::Item(item))),
        Some(Offer::WalkTo(noun)) => words(story, Verb::Go, None, Some(noun)),
        None if *selection != Selection::default() => words(story, verb.unwrap_or(Verb::Use), in_hand, None),
        None => errand.sentence.map_or_else(|| words(story, Verb::Go, None, None), of_sentence),
    };
    for (span, part) in line.iter().zip(parts) {
        spans.get_mut(span).into_iter().for_each(|mut span| set_text(&mut span, &part));
    }
}
