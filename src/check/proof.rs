//! What one search says about the story.

use pathfinding::prelude::bfs;

use super::coverage;
use super::hints::unmet_name;
use super::moves::{Move, play};
use super::puzzles::{first_solved_in, puzzle_faults};
use super::search::{Approach, Edge, Limits, Set, Space, TooLarge};
use super::solution::commands_for;
use super::trials::{Verdict, judge_errand};
use crate::replay::{Command, Expectation, Instruction};
use crate::source::{Problem, Problems, SourceLocation};
use crate::story::{Action, Progress, Puzzle, State, Story, TrialId};
use crate::tuning::Tuning;

#[derive(Debug)]
pub struct Proof {
    /// There may be far more than any integer holds.
    pub states: f64,
    /// The best attempt at each trial that can be begun.
    pub trials: Vec<Verdict>,
    /// A short way to the ending.
    pub solution: Option<Vec<Command>>,
    pub dead_end: Option<DeadEnd>,
    pub errors: Problems,
    pub warnings: Problems,
}

/// A short way to a state from which the game cannot be won.
#[derive(Debug)]
pub struct DeadEnd {
    pub moves: Vec<Move>,
    /// False where it takes a move that a script cannot count on, such as a race that is won only with relaxed timing.
    pub is_certain: bool,
    pub script: Vec<Command>,
}

pub fn prove(story: &Story, tuning: &Tuning, limits: Limits) -> Result<Proof, TooLarge> {
    Space::search(story, tuning, story.begin().state.progress, limits, |space| conclude(space, limits))?
}

fn conclude(space: &mut Space, limits: Limits) -> Result<Proof, TooLarge> {
    let (story, tuning, start) = (space.story, space.moves.tuning, space.start.clone());
    let trials = best_attempts(space, tuning);
    let mut errors: Problems = trials.iter().filter_map(|verdict| verdict.failure(story)).collect();
    let mut warnings: Problems = trials.iter().flat_map(|verdict| verdict.cautions(story)).collect();
    errors.extend(coverage::unreachable_exits(space));
    warnings.extend(space.moves.unclickable.iter().map(|&thing| {
        let id = story.rooms[thing.room].things.name(thing.id);
        story[thing]
            .hotspot_location
            .problem(format!("the hotspot \"{id}\" is covered or out of view at a time when it has a use"))
    }));

    let winnable = winnable(space);
    let (mut solution, mut dead_end) = (None, None);
    if let Some(way) = winnable.way(space) {
        let commands = commands_for(&mut space.moves, &way).into_iter();
        solution = Some(commands.chain([Instruction::Expect(Expectation::Ended).into()]).collect());
        dead_end = find_dead_end(space, &winnable, &mut errors);
        let won = play(story, &way, |_, before, after| warnings.extend(hints_that_never_show(story, before, after)));
        errors.extend(puzzle_faults(space, &won.map_or(start, |won| won.progress)));
        warnings.extend(coverage::unreachable_text(space));
    } else {
        let mut certain = Space::explore(story, tuning, start, Limits { is_certain_only: true, ..limits })?;
        let unsolved = story.puzzles.values().find(|puzzle| first_solved_in(&mut certain, puzzle).is_none());
        let help = unsolved.map(|puzzle| format!("the first puzzle that cannot be solved is \"{}\"", puzzle.name));
        errors.push(
            Problem::in_file(&story.id.game_file(), "the ending cannot be reached from the start").with_help(help),
        );
    }

    Ok(Proof { states: space.state_count(), trials, solution, dead_end, errors, warnings })
}

fn winnable(space: &mut Space) -> Approach {
    Approach::to(space, true, |space, situation| if space.situation(situation).ended { Set::ALL } else { Set::EMPTY })
}

/// Whether the ending can be reached from a state, by moves that a player can count on.
pub fn can_be_won(story: &Story, tuning: &Tuning, from: &Progress) -> Result<bool, TooLarge> {
    let has_ending = |space: &mut Space| (0..space.situation_count()).any(|number| space.situation(number).ended);
    Space::search(story, tuning, from.clone(), Limits::certain(), has_ending)
}

fn best_attempts(space: &mut Space, tuning: &Tuning) -> Vec<Verdict> {
    let story = space.story;
    let margin = |verdict: &Verdict| (verdict.passes(), verdict.margin.map_or(f64::MIN, |margin| margin.value()));
    let best = |id| {
        if story.trials[id].allows_actions() {
            return attempt_errand(space, tuning, id);
        }
        let attempts = space.moves.efforts.verdicts.values().filter(|verdict| verdict.trial == id);
        attempts.reduce(|best, next| if margin(next) > margin(best) { next } else { best }).cloned()
    };
    story.trials.ids().filter_map(best).collect()
}

/// A Slow trial passes if the search, which walks it move by move, has passed it. No fact changes on the way.
fn attempt_errand(space: &mut Space, tuning: &Tuning, id: TrialId) -> Option<Verdict> {
    let (story, goal) = (space.story, space.story.trials[id].passing_action());
    let is_trying = |space: &Space, situation| space.situation(situation).trial == Some(id);
    let edges = Vec::from_iter(space.all_edges().cloned());
    let beginnings =
        Vec::from_iter(edges.iter().filter(|edge| !is_trying(space, edge.from) && is_trying(space, edge.to)));
    let passes = |edge: &&Edge| edge.by.action == goal && is_trying(space, edge.from) && !is_trying(space, edge.to);
    let passings = Vec::from_iter(edges.iter().filter(passes));
    for passing in passings {
        let facts = space.sets.example(space.reached(passing.from), passing.guard)?;
        let is_open = |edge: &&Edge| is_trying(space, edge.to) && space.sets.contains(edge.guard, &facts);
        let onward = |&(at, _): &(usize, Option<Action>)| {
            space.edges(at).iter().filter(is_open).map(|it| (it.to, Some(it.by.action)))
        };
        for begun in beginnings.iter().filter(|edge| space.sets.contains(space.reached(edge.to), &facts)) {
            if let Some(way) = bfs(&(begun.to, None), onward, |&(at, _)| at == passing.from) {
                let actions = Vec::from_iter(way.into_iter().filter_map(|(_, action)| action).chain([goal]));
                return Some(judge_errand(story, tuning, id, &space.state(begun.to, facts), Some(&actions)));
            }
        }
    }
    let begun = beginnings.first()?.to;
    let facts = space.sets.example(space.reached(begun), Set::ALL)?;
    Some(judge_errand(story, tuning, id, &space.state(begun, facts), None))
}

fn find_dead_end(space: &mut Space, winnable: &Approach, errors: &mut Problems) -> Option<DeadEnd> {
    let story = space.story;
    let stranded = |_: &mut Space, situation| winnable.stranded(situation);
    (0..space.situation_count()).find(|&situation| winnable.stranded(situation) != Set::EMPTY)?;
    let way = |is_certain| Some((Approach::to(space, is_certain, stranded).way(space)?, is_certain));
    let (moves, is_certain) = [true, false].into_iter().find_map(way)?;
    let (last, earlier) = moves.split_last()?;
    let (location, step) = describe(story, &play(story, earlier, |_, _, _| {})?.progress, last.action)?;
    let problem = location.problem(format!("a dead end: {step} can leave the player with no way to the ending"));
    let help = "the way there takes relaxed timing, or a better run than the checker's, so the script may stop short";
    errors.push(problem.with_help((!is_certain).then(|| help.to_owned())));
    Some(DeadEnd { script: commands_for(&mut space.moves, &moves), moves, is_certain })
}

fn describe(story: &Story, before: &Progress, action: Action) -> Option<(SourceLocation, String)> {
    Some(match action {
        Action::Do(sentence) => {
            let rule = story.rule_for(before, sentence).map(|rule| &rule.location);
            let location = rule.or(sentence.thing().map(|thing| &story[thing].location)).cloned();
            (
                location.unwrap_or(SourceLocation::whole_file(&story.id.game_file())),
                format!("\"{}\"", story.phrase(sentence)),
            )
        }
        Action::Rest => {
            let gait = &story.timed_gaits[before.body.timed_gait?.id];
            (SourceLocation::whole_file(&story.id.game_file()), format!("letting the gait \"{}\" run out", gait.curves))
        }
        Action::Reply(reply) | Action::CutReply(reply, _) => {
            let topic = &story.topics[before.topic?];
            (topic.location.clone(), format!("the reply \"{}\"", topic.replies[reply].text))
        }
        Action::Pass | Action::Fail => {
            let (trial, how) =
                (&story.trials[before.trial?], if action == Action::Pass { "passing" } else { "failing" });
            (trial.location.clone(), format!("{how} {}", trial.name))
        }
    })
}

/// A hint is held back while it names something unmet, so one that is still held back at the last moment is of no use.
fn hints_that_never_show(story: &Story, before: &State, after: &Progress) -> Vec<Problem> {
    let fault = |puzzle: &Puzzle| {
        let name = puzzle.hints.iter().find_map(|hint| unmet_name(story, before, hint))?;
        let cause = format!("a hint names \"{name}\", which a player need not have met before solving its puzzle");
        Some(puzzle.location.problem(cause))
    };
    let solved = story.puzzles.values().filter(|puzzle| puzzle.done.allows(after) && !puzzle.done.holds(before));
    solved.filter_map(fault).collect()
}
