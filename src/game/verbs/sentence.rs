//! The sentence line, which says what a click would do.

use super::panel::VerbPanel;
use crate::game::targeting::{ClickOutcome, Hover, Selection};
use crate::game::theme::prelude::*;

/// Its spans are the verb, the item, the word between, and the target.
#[derive(Component)]
struct SentenceLine;

pub fn plugin(app: &mut App) {
    app.add_observer(spawn_line).add_systems(Update, write_line.in_set(PresentationSystems::Interface));
}

fn spawn_line(panel: On<Add, VerbPanel>, mut commands: Commands) {
    let span = |colour| (TextSpan::default(), bold(25.0), TextColor(colour));
    let spans = children![span(INK), span(RED), span(INK), span(NAVY)];
    let line = (SentenceLine, label("", bold(25.0), INK), TextLayout::no_wrap(), spans);
    commands.spawn((centred(node_at(290.0, 8.0, 700.0, 28.0)), ChildOf(panel.entity), children![line]));
}

fn words(story: &Story, verb: Verb, item: Option<Noun>, target: Option<Noun>) -> [String; 4] {
    let name = |noun: Option<Noun>| noun.map(|noun| format!(" {}", story.name_of(noun))).unwrap_or_default();
    let between = verb.preposition().filter(|_| item.is_some()).map(|word| format!(" {word}"));
    let verb = if verb == Verb::Go { "Walk to".into() } else { capitalised(verb.words()) };
    [verb, name(item), between.unwrap_or_default(), name(target)]
}

fn write_line(
    (story, shown, mode): (Res<LoadedStory>, Res<ShownState>, Res<InputMode>),
    (selection, hover, pending): (Res<Selection>, Res<Hover>, Option<Single<&PendingAction>>),
    (close_ups, details): (Query<(), With<CloseUp>>, Query<(&Name, &Hovered), With<Detail>>),
    line: Single<&Children, With<SentenceLine>>,
    mut spans: Query<&mut TextSpan>,
) {
    let of_sentence =
        |sentence: Sentence| words(&story, sentence.verb, sentence.item.map(Noun::Item), Some(sentence.target));
    let (in_hand, verb) = (selection.item.map(Noun::Item), selection.verb.unwrap_or(Verb::Use));
    let parts = match hover.map(|target| selection.outcome(&story, &shown.progress, target)) {
        _ if !mode.moves_hero() => default(),
        _ if *mode == InputMode::Racing => {
            ["Double click to run, click to walk".into(), default(), default(), default()]
        }
        _ if let Some(pending) = pending.as_ref().filter(|_| *selection == Selection::default())
            && hover.is_none_or(|target| target.noun == pending.0.target) =>
        {
            of_sentence(pending.0)
        }
        None if let Some((name, _)) = details.iter().find(|(_, hovered)| hovered.get()) => {
            [capitalised(Verb::LookAt.words()), default(), default(), format!(" {name}")]
        }
        None if !close_ups.is_empty() => ["Step back".into(), default(), default(), default()],
        Some(ClickOutcome::Act(sentence)) if Some(sentence.target) == in_hand => {
            let [verb, item, ..] = words(&story, Verb::Use, in_hand, None);
            [verb, item, " with…".into(), " (click again to use it by itself)".into()]
        }
        Some(ClickOutcome::Act(sentence)) => of_sentence(sentence),
        Some(ClickOutcome::SelectItem(item)) => words(&story, verb, None, Some(Noun::Item(item))),
        Some(ClickOutcome::WalkTo(noun)) => words(&story, Verb::Go, None, Some(noun)),
        None if *selection != Selection::default() => words(&story, verb, in_hand, None),
        None => words(&story, Verb::Go, None, None),
    };
    for (span, part) in line.iter().zip(parts) {
        spans.get_mut(span).into_iter().for_each(|mut span| set_text(&mut span, &part));
    }
}
