//! What one search says about the story.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{
    Report, coverage,
    hints::unmet_name,
    search::Graph,
    solution::commands_for,
    trials::{Verdict, judge},
};
use crate::{
    replay::{Command, Expectation, Order},
    source::{Problem, Problems},
    story::{Action, Bits, Id, Progress, Puzzle, State, Story},
    tuning::Tuning,
};

const GAME_FILE: &str = "levels/game.ron";

#[derive(Debug)]
pub struct Proof {
    pub states: usize,
    /// The best attempt at each trial that can be begun.
    pub trials: Vec<Verdict>,
    /// The shortest way to the ending.
    pub solution: Option<Vec<Command>>,
    pub stranding: Option<Stranding>,
    /// For each puzzle, those that are always done before it.
    pub prerequisites: Vec<Vec<Id<Puzzle>>>,
    /// For each puzzle, the shortest way to a state from which it is the next to be solved.
    pub puzzle_starts: Vec<Option<State>>,
}

/// The shortest way to a state from which the game cannot be won.
#[derive(Debug)]
pub struct Stranding {
    pub actions: Vec<Action>,
    pub script: Vec<Command>,
}

pub fn prove(story: &Story, tuning: &Tuning, most_states: usize, report: &mut Report) -> Option<Proof> {
    // A trial's outcome depends on the floor and the curves alone, so each floor is simulated once.
    let mut verdicts: IndexMap<_, Verdict> = IndexMap::new();
    let mut can_pass = |state: &Progress| {
        let key = state.trial.map(|trial| (trial, std::ptr::from_ref(story.layout(state))));
        key.is_some_and(|key| verdicts.entry(key).or_insert_with(|| judge(story, tuning, key.0, state)).passes())
    };
    let Some(graph) = Graph::explore(story, story.begin().state.progress, most_states, &mut can_pass, |_| true) else {
        let problem = Problem::in_file(
            GAME_FILE,
            format!("not proved: the story has more than the limit of {most_states} states"),
        );
        report.errors.push(problem.with_help("use a Note wherever a flag only picks text".to_owned()));
        return None;
    };
    let trials = best_attempts(story, tuning, &graph, verdicts.into_values().collect());
    report.errors.extend(trials.iter().filter_map(|verdict| verdict.failure(story)));
    report.warnings.extend(trials.iter().flat_map(|verdict| verdict.cautions(story)));
    report.errors.extend(coverage::unreachable_exits(story, &graph));

    let done: Vec<Bits> = graph.states.iter().map(|state| puzzles_done(story, state)).collect();
    let (mut solution, mut stranding) = (None, None);
    if let Some(actions) = graph.way_to(|_, state| state.ended) {
        let (commands, states) = commands_for(story, tuning, &actions);
        solution = Some(commands.into_iter().chain([Order::Expect(Expectation::Ended).into()]).collect());
        stranding = strand(story, tuning, &graph, &mut report.errors);
        report.errors.extend(puzzle_faults(story, &graph, &done));
        report.warnings.extend(coverage::unreachable_text(story, &graph));
        report.warnings.extend(hints_that_never_show(story, &states));
    } else {
        let unsolved = story.puzzles.iter().filter(|(id, _)| !done.iter().any(|done| done.get(id.index())));
        let help =
            unsolved.map(|(_, puzzle)| format!("the first puzzle that cannot be solved is \"{}\"", puzzle.name)).next();
        report.errors.push(Problem::in_file(GAME_FILE, "the ending cannot be reached from the start").with_help(help));
    }
    let mut trail = Trail { actions: Vec::new(), states: vec![story.begin().state] };
    let puzzle_starts =
        story.puzzles.ids().map(|puzzle| puzzle_start(story, &graph, &done, puzzle, &mut trail)).collect();
    Some(Proof {
        states: graph.states.len(),
        trials,
        solution,
        stranding,
        prerequisites: prerequisites(story, &done),
        puzzle_starts,
    })
}

pub fn puzzles_done(story: &Story, state: &Progress) -> Bits {
    let mut done = Bits::default();
    story.puzzles.iter().for_each(|(id, puzzle)| done.set(id.index(), puzzle.done.allows(state)));
    done
}

fn best_attempts(story: &Story, tuning: &Tuning, graph: &Graph, mut verdicts: Vec<Verdict>) -> Vec<Verdict> {
    // The search walks a Slow trial move by move. Its simulation is for the margin, and ends at the first that passes.
    for (id, _) in story.trials.iter().filter(|(_, trial)| trial.allows_actions()) {
        let begun = graph
            .states
            .iter()
            .filter(|state| state.trial == Some(id) && state.place.room == story.trials[id].start.room);
        let attempts = begun.map(|state| judge(story, tuning, id, state));
        verdicts.extend(attempts.clone().find(Verdict::passes).or_else(|| attempts.clone().next()));
    }
    let margin = |verdict: &Verdict| verdict.margin.map_or(f64::MIN, |margin| margin.value());
    let best = |id| {
        verdicts.iter().filter(|verdict| verdict.trial == id).max_by(|a, b| margin(a).total_cmp(&margin(b))).cloned()
    };
    story.trials.ids().filter_map(best).collect()
}

fn strand(story: &Story, tuning: &Tuning, graph: &Graph, errors: &mut Problems) -> Option<Stranding> {
    let winnable = graph.winnable();
    let actions = graph.way_to(|number, _| !winnable[number])?;
    let (script, states) = commands_for(story, tuning, &actions);
    let before = &states.get(actions.len().checked_sub(1)?)?.progress;
    let (place, step) = match *actions.last()? {
        Action::Do(sentence) => {
            let thing = sentence.thing().map(|thing| &story[thing].place);
            (
                story.rule_for(before, sentence).map(|rule| &rule.place).or(thing),
                format!("\"{}\"", story.phrase(sentence)),
            )
        }
        Action::Reply(reply) => {
            let topic = &story.topics[before.topic?];
            (Some(&topic.place), format!("the reply \"{}\"", topic.replies[reply].text))
        }
        outcome => {
            let trial = &story.trials[before.trial?];
            (
                Some(&trial.place),
                format!("{} {}", if outcome == Action::Pass { "passing" } else { "failing" }, trial.name),
            )
        }
    };
    let cause = format!("a dead end: {step} can leave the player with no way to the ending");
    errors.push(place.map_or_else(|| Problem::in_file(GAME_FILE, &cause), |place| place.problem(&cause)));
    Some(Stranding { actions, script })
}

fn puzzle_faults(story: &Story, graph: &Graph, done: &[Bits]) -> Vec<Problem> {
    let moves = (0..done.len()).flat_map(|from| graph.successors(from).map(move |to| (&done[from], &done[to])));
    let changes: IndexSet<_, FxBuildHasher> = moves.filter(|(before, after)| before != after).collect();
    let fault = |(id, puzzle): (Id<Puzzle>, &Puzzle)| {
        let goes = |from, to| {
            changes.iter().any(|(before, after)| (before.get(id.index()), after.get(id.index())) == (from, to))
        };
        let cause = match (goes(false, true), goes(true, false)) {
            (_, true) => "can come undone; its done condition must stay true",
            (false, _) if done[0].get(id.index()) => "is done from the start",
            (false, _) => "can never be solved",
            (true, false) => return None,
        };
        Some(puzzle.place.problem(format!("the puzzle \"{}\" {cause}", story.puzzles.name(id))))
    };
    story.puzzles.iter().filter_map(fault).collect()
}

fn prerequisites(story: &Story, done: &[Bits]) -> Vec<Vec<Id<Puzzle>>> {
    let stages: IndexSet<&Bits, FxBuildHasher> = done.iter().collect();
    let needs = |later: Id<Puzzle>, earlier: Id<Puzzle>| {
        let mut solved = stages.iter().filter(|done| done.get(later.index())).peekable();
        solved.peek().is_some() && solved.all(|done| done.get(earlier.index()))
    };
    let before =
        |later| story.puzzles.ids().filter(|&earlier| needs(later, earlier) && !needs(earlier, later)).collect();
    story.puzzles.ids().map(before).collect()
}

/// The way that was played last. The ways to two puzzles mostly begin alike, and only the rest needs playing.
struct Trail {
    actions: Vec<Action>,
    /// Before each action, and after the last.
    states: Vec<State>,
}

impl Trail {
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
fn puzzle_start(story: &Story, graph: &Graph, done: &[Bits], puzzle: Id<Puzzle>, trail: &mut Trail) -> Option<State> {
    let actions = graph.way_to(|number, _| done[number].get(puzzle.index()))?;
    let states = trail.follow(story, actions.split_last()?.1)?;
    let stage = puzzles_done(story, &states.last()?.progress);
    let is_calm = |state: &State| state.progress.topic.is_none() && state.progress.trial.is_none();
    let first = states.iter().position(|state| puzzles_done(story, &state.progress) == stage)?;
    states[first..].iter().find(|state| is_calm(state)).or(states.get(first)).cloned()
}

/// A hint is held back while it names something unmet, so one that is still held back at the last moment is of no use.
fn hints_that_never_show(story: &Story, playthrough: &[State]) -> Vec<Problem> {
    let fault =
        |puzzle: &Puzzle| {
            let last = playthrough.iter().take_while(|state| !puzzle.done.holds(state)).last()?;
            let name = puzzle.hints.iter().find_map(|hint| unmet_name(story, last, hint))?;
            Some(puzzle.place.problem(format!(
                "a hint names \"{name}\", which a player need not have met before solving its puzzle"
            )))
        };
    story.puzzles.values().filter_map(fault).collect()
}
