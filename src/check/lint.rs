//! Faults that show without playing.

use pathfinding::prelude::bfs_reach;

use super::clicks::never_clickable;
use crate::source::{Problem, Problems};
use crate::story::*;

const HINTS_PER_PUZZLE: usize = 3;
/// What fits in two rows of speech.
const MAX_LINE_LENGTH: usize = 110;

pub fn lint(story: &Story) -> Problems {
    let mut problems = story.references.loose_ends.clone();
    problems.extend(shadowed_rules(story));
    problems.extend(endless_conversations(story));
    problems.extend(silent_things(story));
    problems.extend(spots_off_the_floor(story));

    problems.extend(never_clickable(story));
    for (id, puzzle) in story.puzzles.iter().filter(|(_, puzzle)| puzzle.hints.len() != HINTS_PER_PUZZLE) {
        let (id, count) = (story.puzzles.name(id), puzzle.hints.len());
        let cause = format!("the puzzle \"{id}\" has {count} hints; it needs three, from a nudge to the answer");
        problems.push(puzzle.location.problem(cause));
    }
    problems.extend(story.lines.values().filter(|line| line.text.chars().count() > MAX_LINE_LENGTH).map(|line| {
        line.location.problem(format!("this line is longer than {MAX_LINE_LENGTH} letters; split it in two"))
    }));
    problems
}

fn shadowed_rules(story: &Story) -> impl Iterator<Item = Problem> {
    let lists = story.rooms.values().map(|room| &room.rules).chain([&story.rules]);
    lists.flat_map(|rules| {
        rules.iter().enumerate().filter_map(|(position, rule)| {
            let stronger = || rules[..position].iter().filter(|earlier| rule.when.implies(&earlier.when));
            let shadow =
                |&trigger| stronger().find(|earlier| earlier.triggers.iter().any(|other| other.is_same_as(trigger)));
            let shadows: Vec<&Rule> = rule.triggers.iter().map(shadow).collect::<Option<_>>()?;
            let first = shadows.first().filter(|_| !rule.when.alternatives.is_empty())?;
            let cause = format!("the rule for \"{}\" is always shadowed by the one at {}", rule.text, first.location);
            Some(rule.location.problem(cause).with_help("put the rule with the narrower condition first".to_owned()))
        })
    })
}

fn endless_conversations(story: &Story) -> impl Iterator<Item = Problem> {
    let (changes, onward) =
        (|topic: TopicId| story.topics[topic].changes(), |&topic: &TopicId| story.topics[topic].onward());
    let leaves =
        |change: &Change| matches!(change, Change::Topic(None) | Change::Enter(_) | Change::Trial(_) | Change::End);
    let endless = story.topics.iter().filter(move |&(id, _)| !bfs_reach(id, onward).any(|it| changes(it).any(leaves)));
    endless.map(|(id, topic)| {
        let problem = topic.location.problem(format!("the conversation \"{}\" has no way out", story.topics.name(id)));
        problem.with_help("give it a reply that ends with Leave".to_owned())
    })
}

fn silent_things(story: &Story) -> impl Iterator<Item = Problem> {
    let things = story.rooms.iter().flat_map(|(room, it)| {
        it.things.iter().map(move |(id, thing)| (Noun::Thing(InRoom { room, id }), &thing.look, &thing.location))
    });
    let items = story.items.iter().map(|(id, item)| (Noun::Item(id), &item.look, &item.location));
    let has_rule = |noun| {
        let mut triggers = story.all_rules().flat_map(|rule| &rule.triggers);
        triggers.any(|trigger| trigger.verb == Verb::LookAt && trigger.target == Pattern::Exactly(noun))
    };
    things.chain(items).filter(move |(noun, look, _)| look.is_empty() && !has_rule(*noun)).map(|(noun, _, location)| {
        location.problem(format!("\"{}\" has nothing to say when looked at; give it a look", story.name_of(noun)))
    })
}

/// Every list of effects in the story.
pub fn effect_lists(story: &Story) -> impl Iterator<Item = &Vec<Effect>> {
    let replies = story.topics.values().flat_map(|topic| &topic.replies).flat_map(Reply::outcomes);
    let outcomes = story.trials.values().flat_map(|trial| [&trial.pass, &trial.fail]);
    let entrances = story.rooms.values().map(|room| &room.enter);
    story.all_rules().map(|rule| &rule.effects).chain(replies).chain(outcomes).chain(entrances).chain([&story.opening])
}

/// The spots where the hero stands or arrives must be on the floor, with every area open at least.
fn spots_off_the_floor(story: &Story) -> impl Iterator<Item = Problem> {
    let things = story.rooms.values().flat_map(|room| room.things.values());
    let of_things = things.flat_map(|thing| thing.stand.into_iter().chain(thing.exit));
    let of_trials = story.trials.values().flat_map(|trial| trial.finish().into_iter().chain([trial.start]));
    let of_effects = effect_lists(story).flat_map(|list| Effect::cues(list)).filter_map(|cue| match cue {
        Cue::Change(Change::Enter(spot) | Change::Stand(spot)) => Some(*spot),
        _ => None,
    });
    let is_off = |spot: &InRoom<SpotId>| story.rooms[spot.room].widest_walkable_area().island(spot.id).is_none();
    of_things.chain(of_trials).chain(of_effects).chain([story.start]).filter(is_off).filter_map(|spot| {
        let (room, at) = (&story.rooms[spot.room], story[spot].at);
        let near = room.widest_walkable_area().floor.nearest_point(at, None)?;
        let cause =
            format!("the standing point \"{}\" at ({}, {}) is off the floor", room.spots.name(spot.id), at.x, at.y);
        let help = format!("the floor is nearest at ({:.0}, {:.0})", near.x, near.y);
        Some(story[spot].location.problem(cause).with_help(help))
    })
}
