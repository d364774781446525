//! Turns the search's moves into a replay script, with a plan for each trial.

use super::moves::{Move, Moves, play};
use super::trials::rest;
use crate::motion::Pace;
use crate::replay::{Choice, Command, Instruction};
use crate::story::{Action, InRoom, Progress, State, Story};

/// The commands that make these moves from a new game.
pub fn commands_for(known: &mut Moves, moves: &[Move]) -> Vec<Command> {
    let Moves { story, tuning, .. } = *known;
    let mut commands = Vec::new();
    play(story, moves, |position, state, next| {
        let by = moves[position];
        let (before, mut pace) = (&state.progress, Pace::Walk);
        let place = InRoom { id: by.foothold.unwrap_or(before.place.id), ..before.place };
        let is_spilling = by.action == Action::Fail && before.trial.is_some_and(|it| story.trials[it].allows_actions());
        if is_spilling || depends_on_foothold(story, before, by) {
            commands.push(Instruction::Walk(story[place].at).into());
        }
        let begun = next.trial.filter(|_| before.trial.is_none());
        if let Some(begun) = begun.filter(|&trial| !story.trials[trial].allows_actions()) {
            let passes = moves.get(position + 1).is_some_and(|next| next.action == Action::Pass);
            if passes && story.trials[begun].finish().is_none() {
                commands.extend(known.verdict(next).and_then(|verdict| verdict.plan.clone()).unwrap_or_default());
                pace = Pace::Run;
            } else {
                // A slope on the way there could cost him the breath that he has rested for.
                let has_slopes = !story.rooms[before.place.room].slopes.is_empty();
                let thing = if let Action::Do(sentence) = by.action { sentence.thing() } else { None };
                let stand =
                    thing.filter(|&it| has_slopes && story.can_reach(before, it)).and_then(|it| story[it].stand);
                commands.extend(stand.map(|stand| Command::from(Instruction::Walk(story[stand].at))));
                commands.push(rest(story, tuning, before));
            }
        }
        match by.action {
            Action::Do(sentence) => commands.push(Instruction::for_sentence(story, sentence).at(pace)),
            Action::Reply(reply) => commands.push(Instruction::Say(choice(story, state, reply)).into()),
            Action::Fail if is_spilling => {
                let far = story.walkable_area(before).furthest_corner(place.id, story[place].at);
                commands.push(Instruction::Walk(far).at(Pace::Run));
            }
            Action::Pass | Action::Fail => commands.extend(race(known, before, by.action)),
        }
    });
    commands
}

fn depends_on_foothold(story: &Story, before: &Progress, by: Move) -> bool {
    let mut others = story.footholds(before).map(|it| Move { foothold: Some(it.spot), ..by });
    by.foothold.is_some() && others.any(|other| other.outcome(story, before) != by.outcome(story, before))
}

/// By its text, which outlasts edits to the conversation, unless that is unclear.
pub fn choice(story: &Story, state: &State, reply: usize) -> Choice {
    let offered: Vec<_> = story.replies(state).collect();
    let position = offered.iter().position(|&(number, _)| number == reply).unwrap_or_default();
    let text = offered.get(position).map_or("", |(_, reply)| &reply.text);
    let is_plain = !text.is_empty() && !text.contains(|c: char| c.is_control() || "\"“”".contains(c));
    let is_unique = offered.iter().filter(|(_, other)| other.text.to_lowercase() == text.to_lowercase()).count() == 1;
    if is_plain && is_unique { Choice::Text(text.to_owned()) } else { Choice::Number(position + 1) }
}

/// A Spent trial has been decided by the time that it begins, so it takes no command.
fn race(known: &mut Moves, progress: &Progress, action: Action) -> Vec<Command> {
    let is_race = progress.trial.is_some_and(|trial| known.story.trials[trial].finish().is_some());
    let Some(verdict) = known.verdict(progress).filter(|_| is_race) else { return Vec::new() };
    let lose = vec![Instruction::Wait(verdict.seconds.ceil() + 1.0).into()];
    if action == Action::Pass { verdict.plan.clone().unwrap_or_default() } else { lose }
}
