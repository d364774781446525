//! Turns the search's actions into a replay script, with a plan for each trial.

use super::trials::{furthest_spot, judge, rest};
use crate::motion::Pace;
use crate::replay::{Choice, Command, Instruction};
use crate::story::{Action, Limit, State, Story};
use crate::tuning::Tuning;

/// The commands that play these actions from a new game, and the state before each action and after the last.
pub fn commands_for(story: &Story, tuning: &Tuning, actions: &[Action]) -> (Vec<Command>, Vec<State>) {
    let mut states = vec![story.begin().state];
    let mut commands = Vec::new();
    for (position, &action) in actions.iter().enumerate() {
        let state = &states[position];
        let Ok(next) = story.step(state, action).map(|step| step.state) else { break };
        let mut pace = Pace::Walk;
        let begun = next.progress.trial.filter(|_| state.progress.trial.is_none());
        if let Some(begun) = begun.filter(|&trial| !story.trials[trial].allows_actions()) {
            let is_to_be_spent =
                story.trials[begun].finish().is_none() && actions.get(position + 1) == Some(&Action::Pass);
            if is_to_be_spent {
                commands.extend(judge(story, tuning, begun, &next.progress).plan.unwrap_or_default());
                pace = Pace::Run;
            } else {
                commands.push(rest(story, tuning, &state.progress));
            }
        }
        match action {
            Action::Do(sentence) => commands.push(Instruction::for_sentence(story, sentence).at(pace)),
            Action::Reply(reply) => commands.push(Instruction::Say(choice(story, state, reply)).into()),
            Action::Pass | Action::Fail => commands.extend(outcome(story, tuning, state, action)),
        }
        states.push(next);
    }
    (commands, states)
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

fn outcome(story: &Story, tuning: &Tuning, state: &State, action: Action) -> Vec<Command> {
    let progress = &state.progress;
    let Some(trial) = progress.trial else { return Vec::new() };
    match (&story.trials[trial].limit, action) {
        (Limit::Spent { .. }, _) => Vec::new(),
        (Limit::NoRunning { .. }, _) => {
            let here = story[progress.place].at;
            vec![Instruction::Walk(here).into(), Instruction::Walk(furthest_spot(story, progress, here)).at(Pace::Run)]
        }
        (_, Action::Pass) => judge(story, tuning, trial, progress).plan.unwrap_or_default(),
        _ => vec![Instruction::Wait(judge(story, tuning, trial, progress).seconds.ceil() + 1.0).into()],
    }
}
