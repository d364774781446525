//! Seeded random stories. On each, the checker must agree with a plain search, and the real game with both.

mod plain;
mod write;

use std::collections::{BTreeSet, HashMap, HashSet};

use bevy::prelude::*;
use fastrand::Rng;
use indexmap::IndexSet;
use plain::{Plain, every_sentence, without_body};
use second_wind::check::{Limits, Report, Space, open_puzzles, prerequisites};
use second_wind::game::launch::{headless_app, run_replay};
use second_wind::game::replay::Replay;
use second_wind::game::story::Preferences;
use second_wind::game::world::{Hero, InputMode, Position, StoryState};
use second_wind::motion::Pace;
use second_wind::replay::{Instruction, script};
use second_wind::source::SourceLocation;
use second_wind::story::{Progress, PuzzleId, State, Story};
use second_wind::tuning::Tuning;

use crate::harness::Project;

/// The simulation's real plugins, with no presentation.
struct Headless(App);

impl Headless {
    fn new(project: &Project) -> Self {
        let mut game = Self(headless_app(project.data(), project.storage()));
        game.run(Self::replay("save start"), "");
        game
    }

    fn replay(script: &str) -> Replay {
        let (sender, lines) = async_channel::unbounded();
        script.lines().for_each(|line| sender.try_send(Ok((SourceLocation::whole_file(line), line.into()))).unwrap());
        Replay::new(lines, std::io::sink())
    }

    fn run(&mut self, replay: Replay, script: &str) {
        run_replay(self.0.insert_resource(replay)).unwrap_or_else(|error| panic!("{error}, in:\n{script}"));
    }

    fn play(&mut self, script: &str) {
        self.run(Self::replay(script).continuing(), script);
    }

    fn state(&self) -> &State {
        self.0.world().resource::<StoryState>()
    }

    fn mode(&self) -> InputMode {
        *self.0.world().resource()
    }
}

fn assert_searches_agree(story: &Story, tuning: &Tuning, plain: &Plain, report: &Report) {
    let (start, proof, winnable) = (&plain.states[0], report.proof.as_ref().unwrap(), plain.winnable());
    let space = Space::explore(story, tuning, start.clone(), Limits::default()).unwrap();
    // Two sentences that do the same may leave him with different breath, and the checker tries only one.
    let bodies: HashSet<_> = (0..space.situation_count()).map(|number| space.situation(number).body).collect();
    let count_in_space =
        |state: &Progress| bodies.iter().filter(|&&body| space.contains(&Progress { body, ..state.clone() })).count();
    let states: IndexSet<_> = plain.states.iter().map(without_body).collect();
    assert_eq!(states.iter().find(|state| count_in_space(state) == 0), None, "the checker misses a state");
    assert_eq!(proof.states, states.iter().map(count_in_space).sum::<usize>() as f64);
    if story.timed_gaits.count() > 0 {
        return assert!(proof.solution.is_some() || !winnable[0], "a timed gait has lost a way to win");
    }

    assert_eq!(
        (proof.solution.is_some(), proof.dead_end.is_some()),
        (winnable[0], winnable[0] && winnable.contains(&false))
    );

    let is_done = |puzzle: PuzzleId, state: &Progress| story.puzzles[puzzle].done.allows(state);
    let unsolved = Vec::from_iter(story.puzzles.ids().filter(|&puzzle| !is_done(puzzle, start)));
    let next = Vec::from_iter(plain.reach(|state| !unsolved.iter().any(|&puzzle| is_done(puzzle, state))));
    let open = unsolved.iter().copied().filter(|&puzzle| next.iter().any(|state| is_done(puzzle, state)));
    assert_eq!(BTreeSet::from_iter(open_puzzles(story, tuning, start).unwrap()), open.collect());

    let solving = |puzzle| plain.reach(|_| true).filter(move |state| is_done(puzzle, state));
    let needs = |later, earlier| solving(later).next().is_some() && solving(later).all(|state| is_done(earlier, state));
    let before = |later| Vec::from_iter(story.puzzles.ids().filter(|&it| needs(later, it) && !needs(it, later)));
    assert_eq!(prerequisites(story, tuning).unwrap(), Vec::from_iter(story.puzzles.ids().map(before)));

    if winnable[0] {
        let (errors, warnings) = (report.errors.to_string(), report.warnings.to_string());
        for (id, line) in story.lines.iter().filter(|(_, line)| line.text.starts_with("Line")) {
            assert_eq!(warnings.contains(&line.text), !plain.lines_said.contains(&id), "{}", line.text);
        }
        for id in story.puzzles.ids() {
            let is_undone = plain
                .moves
                .iter()
                .any(|&(from, to, _)| is_done(id, &plain.states[from]) && !is_done(id, &plain.states[to]));
            assert_eq!(errors.contains(&format!("\"{}\" can come undone", story.puzzles.name(id))), is_undone);
        }
    }
}

fn random_command(story: &Story, game: &Headless, random: &mut Rng) -> String {
    let pace = if random.u8(..3) == 0 { Pace::Run } else { Pace::Walk };
    let walk = Instruction::Walk((random.f64() * 1280.0, 380.0 + random.f64() * 140.0).into());
    let sentences = every_sentence(story, &game.state().progress);
    let answered = sentences.iter().filter(|&&it| story.rule_for(&game.state().progress, it).is_some());
    let sentence = if random.bool() { random.choice(Vec::from_iter(answered)) } else { random.choice(&sentences) };
    let command = match (game.mode(), sentence) {
        (InputMode::Ended, _) => return "load start".to_owned(),
        (InputMode::Cutscene, _) => return if random.bool() { "skip" } else { "wait 1" }.to_owned(),
        _ if random.u8(..30) == 0 => return "save here\nload here".to_owned(),
        (InputMode::Replies, _) => return format!("say {}", random.usize(1..=story.replies(game.state()).count())),
        (_, Some(&sentence)) if random.u8(..3) > 0 => Instruction::for_sentence(story, sentence).at(pace),
        _ => walk.at(pace),
    };
    if random.u8(..5) == 0 { format!("{command} for {:.2}", random.f64()) } else { command.to_string() }
}

fn play_at_random(story: &Story, plain: &Plain, game: &mut Headless, random: &mut Rng) {
    let (mut log, reached) = (String::new(), IndexSet::<_>::from_iter(plain.states.iter().map(without_body)));
    game.play("load start");
    game.0.world_mut().resource_mut::<Preferences>().relaxed_timing = random.bool();
    for _ in 0..80 {
        let command = random_command(story, game, random);
        log += &format!("{command}\n");
        game.run(Headless::replay(&command).continuing(), &log);
        let progress = game.state().progress.clone();
        assert!(reached.contains(&without_body(&progress)), "the search never reached {progress:?}, after:\n{log}");
        let world = game.0.world_mut();
        let at = world.query_filtered::<&Position, With<Hero>>().single(world).unwrap().0;
        let area = story.walkable_area(&progress);
        assert!(
            game.mode() == InputMode::Cutscene || area.floor.island_at(at) == area.island(progress.place.id),
            "{at} is off his floor, after:\n{log}"
        );
        if game.mode() == InputMode::Racing && random.u8(..4) == 0 {
            log += "wait 45\n";
            game.play("wait 45");
            assert_ne!(game.mode(), InputMode::Racing, "the race never ends, after:\n{log}");
        }
    }
}

fn try_story(project: &Project, seed: u64, tally: &mut HashMap<String, usize>) {
    write::write_story(project, seed);
    let (story, tuning) = project.load();
    let (plain, report) = (Plain::search(&story, &tuning), Report::of_story(&story, &tuning));
    assert_searches_agree(&story, &tuning, &plain, &report);

    let (proof, mut game) = (report.proof.unwrap(), Headless::new(project));
    let mut count = |what: &str| *tally.entry(what.to_owned()).or_default() += 1;
    count(if proof.dead_end.is_some() {
        "dead end"
    } else if proof.solution.is_some() {
        "proved"
    } else {
        "no ending"
    });
    proof
        .trials
        .iter()
        .for_each(|verdict| count(&format!("{} {}", story.trials.name(verdict.trial), verdict.passes())));
    proof.solution.iter().for_each(|solution| game.play(&script(solution)));
    if let Some(dead_end) = proof.dead_end.filter(|dead_end| dead_end.is_certain) {
        game.play(&format!("load start\n{}", script(&dead_end.script)));
        let now = without_body(&game.state().progress);
        let stranded =
            plain.states.iter().zip(plain.winnable()).any(|(state, wins)| !wins && without_body(state) == now);
        assert!(stranded, "this does not strand him:\n{}", script(&dead_end.script));
    }
    play_at_random(&story, &plain, &mut game, &mut Rng::with_seed(seed));
}

#[test]
fn the_checker_a_plain_search_and_the_game_agree() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (first, runs, mut tally) = (number("FIRST_SEED", 0), number("RUNS", 30), HashMap::new());
    let fails = |&seed: &u64| {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| try_story(&Project::small(), seed, &mut tally)))
            .is_err()
    };
    assert_eq!(Vec::from_iter((first..first + runs).filter(fails)), [0; 0], "these seeds fail");
    println!("{tally:?}");
    assert!(runs < 30 || tally.len() >= 14, "each outcome comes up, and each kind of race both ways: {tally:?}");
}
