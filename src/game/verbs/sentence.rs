//! The sentence line, which says what a click would do.

use super::panel::VerbPanel;
use super::words::sentence_pattern;
use crate::game::targeting::{ClickOutcome, FocusedThing, Hover, Selection};
use crate::game::theme::prelude::*;
use crate::text::{Piece, pieces};

/// A pattern with two slots has this many pieces.
const SPANS: usize = 5;

/// With the names of the item and the target, as the story gives them.
#[derive(Component, Default, PartialEq)]
struct SentenceLine {
    pattern: Option<UiText>,
    item: Option<String>,
    target: Option<String>,
}

impl SentenceLine {
    fn plain(pattern: UiText) -> Self {
        Self { pattern: Some(pattern), ..default() }
    }

    fn of(story: &Story, verb: Verb, item: Option<Noun>, target: Option<Noun>) -> Self {
        let [item, target] = [item, target].map(|noun| noun.map(|noun| story.name_of(noun).to_owned()));
        Self { pattern: Some(sentence_pattern(verb, item.is_some())), item, target }
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(spawn_line)
        .add_systems(Update, (compose_line, write_line).chain().in_set(PresentationSystems::Interface));
}

fn spawn_line(panel: On<Add, VerbPanel>, mut commands: Commands) {
    let place = commands.spawn((centred(node_at(290.0, 8.0, 700.0, 28.0)), ChildOf(panel.entity))).id();
    let mut line =
        commands.spawn((SentenceLine::default(), label("", bold(25.0), INK), TextLayout::no_wrap(), ChildOf(place)));
    (0..SPANS).for_each(|_| _ = line.with_child((TextSpan::default(), bold(25.0))));
}

fn compose_line(
    (story, shown, mode, device): (Res<LoadedStory>, Res<ShownState>, Res<InputMode>, Res<Device>),
    (selection, hover, pending): (Res<Selection>, Res<Hover>, Option<Single<&PendingAction>>),
    (close_ups, focused): (Query<(), With<CloseUp>>, Res<FocusedThing>),
    details: Query<(Entity, &Name, &Hovered), With<Detail>>,
    mut line: Single<&mut SentenceLine>,
) {
    let words = |verb, item, target| SentenceLine::of(&story, verb, item, target);
    let of_sentence = |sentence: Sentence| words(sentence.verb, sentence.item.map(Noun::Item), Some(sentence.target));
    let (in_hand, verb) = (selection.item.map(Noun::Item), selection.verb.unwrap_or(Verb::Use));
    let is_pointing = *device == Device::Pointer;
    let detail = details
        .iter()
        .find(|&(detail, _, hovered)| if is_pointing { hovered.get() } else { focused.0 == Some(detail) });
    line.set_if_neq(match hover.map(|target| selection.outcome(&story, &shown.progress, target)) {
        _ if !mode.moves_hero() => default(),
        _ if *mode == InputMode::Racing => {
            SentenceLine::plain(if is_pointing { UiText::RaceByClick } else { UiText::RaceByKey })
        }
        _ if let Some(pending) = pending.as_ref().filter(|_| *selection == Selection::default())
            && hover.is_none_or(|target| target.noun == pending.0.target) =>
        {
            of_sentence(pending.0)
        }
        None if let Some((_, name, _)) = detail => {
            SentenceLine { target: Some(name.to_string()), ..words(Verb::LookAt, None, None) }
        }
        None if !close_ups.is_empty() => SentenceLine::plain(UiText::StepBack),
        Some(ClickOutcome::Act(sentence)) if Some(sentence.target) == in_hand => {
            let pattern = Some(if is_pointing { UiText::UseAloneByClick } else { UiText::UseAloneByKey });
            SentenceLine { pattern, ..words(Verb::Use, in_hand, None) }
        }
        Some(ClickOutcome::Act(sentence)) => of_sentence(sentence),
        Some(ClickOutcome::SelectItem(item)) => words(verb, None, Some(Noun::Item(item))),
        Some(ClickOutcome::WalkTo(noun)) => words(Verb::Go, None, Some(noun)),
        None if *selection != Selection::default() => words(verb, in_hand, None),
        None if is_pointing => words(Verb::Go, None, None),
        None => default(),
    });
}

fn write_line(
    translator: Translator,
    line: Single<(&SentenceLine, &Children)>,
    mut spans: Query<(&mut TextSpan, &mut TextColor)>,
) {
    let (SentenceLine { pattern, item, target }, children) = *line;
    // Its own slots are kept, to be filled in colour.
    let pattern = pattern.map(|pattern| translator.say(pattern)).unwrap_or_default();
    let pattern = if target.is_none() { pattern.replace("{target}", "").trim().to_owned() } else { pattern };
    let name = |name: &Option<String>| translator.translation.of(None, name.as_deref().unwrap_or_default()).to_owned();
    let mut parts = pieces(&pattern).into_iter().map(|piece| match piece {
        Piece::Words(words) => (words.to_owned(), INK),
        Piece::Slot("item") => (name(item), RED),
        Piece::Slot(_) => (name(target), NAVY),
    });
    let mut spans = spans.iter_many_mut(children);
    while let Some((mut span, mut colour)) = spans.fetch_next() {
        let (words, wanted) = parts.next().unwrap_or_default();
        set_text(&mut span, &words);
        colour.set_if_neq(TextColor(wanted));
    }
}
