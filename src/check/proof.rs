//! What one search says about the story.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::coverage;
use super::hints::{puzzles_done, unmet_name};
use super::search::Graph;
use super::solution::commands_for;
use super::trials::{Verdict, judge};
use crate::replay::{Command, Expectation, Instruction};
use crate::source::{Problem, Problems};
use crate::story::{Action, Bits, Progress, Puzzle, PuzzleId, State, Story};
use crate::tuning::Tuning;

const GAME_FILE: &str = "levels/game.ron";

#[derive(Debug)]
pub struct Proof {
    pub states: usize,
    /// The best attempt at each trial that can be begun.
    pub trials: Vec<Verdict>,
    /// The shortest way to the ending.
    pub solution: Option<Vec<Command>>,
    pub dead_end: Option<DeadEnd>,
    /// For each puzzle, those that are always done before it.
    pub prerequisites: Vec<Vec<PuzzleId>>,
    /// For each puzzle, the shortest way to a state from which it is the next to be solved.
    pub puzzle_starts: Vec<Option<State>>,
}

/// The shortest way to a state from which the game cannot be won.
#[derive(Debug)]
pub struct DeadEnd {
    pub actions: Vec<Action>,
    pub script: Vec<Command>,
}

pub fn prove(story: &Story, tuning: &Tuning, limit: usize, [errors, warnings]: [&mut Problems; 2]) -> Option<Proof> {
    // A trial's outcome depends on the floor and the curves alone, so each floor is simulated once.
    let mut verdicts: IndexMap<_, Verdict> = IndexMap::new();
    let mut can_pass = |state: &Progress| {
        let key = state.trial.map(|trial| (trial, story.rooms[state.place.room].open_areas(state)));
        key.is_some_and(|key| verdicts.entry(key).or_insert_with(|| judge(story, tuning, key.0, state)).passes())
    };
    let Some(graph) = Graph::explore(story, story.begin().state.progress, limit, &mut can_pass, |_| true) else {
        let cause = format!("not proved: the story has more than the limit of {limit} states");
        let help = "use a Note wherever a flag only picks text".to_owned();
        errors.push(Problem::in_file(GAME_FILE, cause).with_help(help));
        return None;
    };
    let trials = best_attempts(story, tuning, &graph, verdicts.into_values().collect());
    errors.extend(trials.iter().filter_map(|verdict| verdict.failure(story)));
    warnings.extend(trials.iter().flat_map(|verdict| verdict.cautions(story)));
    errors.extend(coverage::unreachable_exits(story, &graph));

    let done: Vec<Bits> = graph.states.iter().map(|state| puzzles_done(story, state)).collect();
    let (mut solution, mut dead_end) = (None, None);
    if let Some(actions) = graph.way_to(|_, state| state.ended) {
        let (commands, states) = commands_for(story, tuning, &actions);
        solution = Some(commands.into_iter().chain([Instruction::Expect(Expectation::Ended).into()]).collect());
        dead_end = find_dead_end(story, tuning, &graph, errors);
        errors.extend(puzzle_faults(story, &graph, &done));
        warnings.extend(coverage::unreachable_text(story, &graph));
        warnings.extend(hints_that_never_show(story, &states));
    } else {
        let unsolved = story.puzzles.iter().filter(|(id, _)| !done.iter().any(|done| done.get(id.index())));
        let help =
            unsolved.map(|(_, puzzle)| format!("the first puzzle that cannot be solved is \"{}\"", puzzle.name)).next();
        errors.push(Problem::in_file(GAME_FILE, "the ending cannot be reached from the start").with_help(help));
    }
    let mut cache = Playthrough { actions: Vec::new(), states: vec![story.begin().state] };
    let puzzle_starts =
        story.puzzles.ids().map(|puzzle| puzzle_start(story, &graph, &done, puzzle, &mut cache)).collect();
    let prerequisites = prerequisites(story, &done);
    Some(Proof { states: graph.states.len(), trials, solution, dead_end, prerequisites, puzzle_starts })
}

fn best_attempts(story: &Story, tuning: &Tuning, graph: &Graph, mut verdicts: Vec<Verdict>) -> Vec<Verdict> {
    // The search walks a Slow trial move by move. Its simulation is for the margin, and ends at the first that passes.
    for (id, _) in story.trials.iter().filter(|(_, trial)| trial.allows_actions()) {
        let room = story.trials[id].start.room;
        let begun = graph.states.iter().filter(|state| state.trial == Some(id) && state.place.room == room);
        let attempts = begun.map(|state| judge(story, tuning, id, state));
        verdicts.extend(attempts.clone().find(Verdict::passes).or_else(|| attempts.clone().next()));
    }
    let margin = |verdict: &Verdict| verdict.margin.map_or(f64::MIN, |margin| margin.value());
    let best = |id| {
        verdicts.iter().filter(|verdict| verdict.trial == id).max_by(|a, b| margin(a).total_cmp(&margin(b))).cloned()
    };
    story.trials.ids().filter_map(best).collect()
}

fn find_dead_end(story: &Story, tuning: &Tuning, graph: &Graph, errors: &mut Problems) -> Option<DeadEnd> {
    let winnable = graph.winnable();
    let actions = graph.way_to(|number, _| !winnable[number])?;
    let (script, states) = commands_for(story, tuning, &actions);
    let before = &states.get(actions.len().checked_sub(1)?)?.progress;
    let (location, step) = match *actions.last()? {
        Action::Do(sentence) => {
            let thing = sentence.thing().map(|thing| &story[thing].location);
            let rule = story.rule_for(before, sentence).map(|rule| &rule.location);
            (rule.or(thing), format!("\"{}\"", story.phrase(sentence)))
        }
        Action::Reply(reply) => {
            let topic = &story.topics[before.topic?];
            (Some(&topic.location), format!("the reply \"{}\"", topic.replies[reply].text))
        }
        outcome => {
            let (trial, how) =
                (&story.trials[before.trial?], if outcome == Action::Pass { "passing" } else { "failing" });
            (Some(&trial.location), format!("{how} {}", trial.name))
        }
    };
    let cause = format!("a dead end: {step} can leave the player with no way to the ending");
    errors.push(location.map_or_else(|| Problem::in_file(GAME_FILE, &cause), |location| location.problem(&cause)));
    Some(DeadEnd { actions, script })
}

fn puzzle_faults(story: &Story, graph: &Graph, done: &[Bits]) -> Vec<Problem> {
    let moves = (0..done.len()).flat_map(|from| graph.successors(from).map(move |to| (&done[from], &done[to])));
    let changes: IndexSet<_, FxBuildHasher> = moves.filter(|(before, after)| before != after).collect();
    let fault = |(id, puzzle): (PuzzleId, &Puzzle)| {
        let goes = |from, to| {
            changes.iter().any(|(before, after)| (before.get(id.index()), after.get(id.index())) == (from, to))
        };
        let cause = match (goes(false, true), goes(true, false)) {
            (_, true) => "can come undone; its done condition must stay true",
            (false, _) if done[0].get(id.index()) => "is done from the start",
            (false, _) => "can never be solved",
            (true, false) => return None,
        };
        Some(puzzle.location.problem(format!("the puzzle \"{}\" {cause}", story.puzzles.name(id))))
    };
    story.puzzles.iter().filter_map(fault).collect()
}

fn prerequisites(story: &Story, done: &[Bits]) -> Vec<Vec<PuzzleId>> {
    let stages: IndexSet<&Bits, FxBuildHasher> = done.iter().collect();
    let needs = |later: PuzzleId, earlier: PuzzleId| {
        let mut solved = stages.iter().filter(|done| done.get(later.index())).peekable();
        solved.peek().is_some() && solved.all(|done| done.get(earlier.index()))
    };
    let before =
        |later| story.puzzles.ids().filter(|&earlier| needs(later, earlier) && !needs(earlier, later)).collect();
    story.puzzles.ids().map(before).collect()
}

/// The way that was played last. The ways to two puzzles mostly begin alike, and only the rest needs playing.
struct Playthrough {
    actions: Vec<Action>,
    /// Before each action, and after the last.
    states: Vec<State>,
}

impl Playthrough {
    fn follow(&mut self, story: &Story, actions: &[Action]) -> Option<&[State]> {
        let shared = self.actions.iter().zip(actions).take_while(|(played, wanted)| played == wanted).count();
        self.actions.truncate(shared);
        self.states.truncate(shared + 1);
        for &action in &actions[shared..] {
            self.states.push(story.step(self.states.last()?, action).ok()?.state);
            self.actions.push(action);
        }
        Some(&self.states)
    }
}

/// Follows the shortest way to the puzzle's solution, up to the last moment of calm after the puzzle before it.
fn puzzle_start(story: &Story, graph: &Graph, done: &[Bits], id: PuzzleId, cache: &mut Playthrough) -> Option<State> {
    let actions = graph.way_to(|number, _| done[number].get(id.index()))?;
    let states = cache.follow(story, actions.split_last()?.1)?;
    let stage = puzzles_done(story, &states.last()?.progress);
    let is_calm = |state: &State| state.progress.topic.is_none() && state.progress.trial.is_none();
    let first = states.iter().position(|state| puzzles_done(story, &state.progress) == stage)?;
    states[first..].iter().find(|state| is_calm(state)).or(states.get(first)).cloned()
}

/// A hint is held back while it names something unmet, so one that is still held back at the last moment is of no use.
fn hints_that_never_show(story: &Story, playthrough: &[State]) -> Vec<Problem> {
    let fault = |puzzle: &Puzzle| {
        let last = playthrough.iter().take_while(|state| !puzzle.done.holds(state)).last()?;
        let name = puzzle.hints.iter().find_map(|hint| unmet_name(story, last, hint))?;
        let cause = format!("a hint names \"{name}\", which a player need not have met before solving its puzzle");
        Some(puzzle.location.problem(cause))
    };
    story.puzzles.values().filter_map(fault).collect()
}
