//! Turns the search's moves into a replay script, with a plan for each trial.

use super::bands::Band;
use super::moves::{Move, Moves, play};

use crate::motion::Pace;
use crate::replay::{Choice, Command, Instruction};
use crate::story::{Action, Body, InRoom, Progress, State, Story};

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
        let with_band =
            |band: &Band| Move { body: Body { breath: band.aim(), ..by.body }, ..by }.outcome(story, before);
        let needs_breath = known
            .efforts
            .bands
            .iter()
            .chain([&Band { low: 0, high: 0 }])
            .any(|band| with_band(band).as_ref() != Some(next));
        if let Some(preparation) =
            known.make(by, before).and_then(|outcome| outcome.preparation).filter(|_| needs_breath)
        {
            commands.extend(preparation.commands);
            pace = preparation.pace;
        }
        match by.action {
            Action::Rest => {
                let seconds = before.body.timed_gait.map_or(0.0, |it| tuning.value(&story.timed_gaits[it.id].seconds));
                commands.push(Instruction::Wait(seconds.ceil() + 1.0).into());
            }
            Action::Do(sentence) => commands.push(Instruction::for_sentence(story, sentence).at(pace)),
            Action::Reply(reply) | Action::CutReply(reply, _) => {
                commands.push(Instruction::Say(choice(story, state, reply)).into())
            }
            Action::Fail if is_spilling => {
                let far = story.walkable_area(before).furthest_corner(place.id, story[place].at);
                commands.push(Instruction::Walk(far).at(Pace::Run));
            }
            Action::Pass | Action::Fail => commands.extend(race(known, before, by.action, next)),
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
fn race(known: &mut Moves, progress: &Progress, action: Action, next: &Progress) -> Vec<Command> {
    let is_race = |state: &Progress| state.trial.is_some_and(|trial| known.story.trials[trial].finish().is_some());
    let (is_on, goes_on) = (is_race(progress), is_race(next));
    let Some(verdict) = known.efforts.verdict(progress).filter(|_| is_on) else { return Vec::new() };
    let passing = verdict.plan.as_ref().filter(|_| action == Action::Pass);
    let mut commands = passing.map_or(&verdict.losing, |plan| &plan.commands).clone();
    // A command with a time does not wait for the scene that follows, and a rest must not run during that.
    if !goes_on && commands.last().is_some_and(|last| last.limit.is_some()) {
        commands.push(Instruction::SkipScene.into());
    }
    commands
}
