//! A designer saves a curve file while the game runs.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use second_wind::game::hot_reload::LiveCheck;
use second_wind::game::schedule::Screen;

use crate::harness::{Game, Project, assert_near, assert_says};

const PEPE: &str = "assets/curves/pepe.xml";

fn flat(kmh: u32) -> String {
    format!("<Tuning>\n  <Curve Name=\"Max speed per stamina\" Input=\"0 1\" Output=\"{kmh} {kmh}\" />\n</Tuning>\n")
}

#[track_caller]
fn wait_for_speed(game: &mut Game, kmh: u32) {
    game.wait_for(&format!("{kmh} km/h"), |game| {
        game.max_speed(1.0) == f64::from(kmh) && !game.problems().contains("curves/")
    });
}

#[test]
fn rewriting_the_curve_changes_his_speed_in_mid_stride() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    game.double_click((30.0, 450.0));
    game.seconds(0.4);
    assert!(game.hero().speed_kmh > 25.0);
    project.write(PEPE, flat(5));
    wait_for_speed(&mut game, 5);
    game.frames(2);
    assert_near(game.hero().speed_kmh, 5.0, 1e-9);
    assert!(game.hero().is_running());
}

#[test]
fn every_way_of_saving_reloads() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let (path, beside) = (project.path(PEPE), |name: &str| project.path(&format!("assets/curves/{name}")));
    let mut windows = game.app.world_mut().query::<&mut Window>();
    windows.single_mut(game.app.world_mut()).unwrap().focused = false;

    fs::write(&path, flat(31)).unwrap();
    wait_for_speed(&mut game, 31);

    fs::write(&path, "").unwrap();
    game.wait_for("the empty file to be refused", |game| game.problems().contains("empty"));
    assert_eq!(game.max_speed(1.0), 31.0);
    fs::write(&path, flat(32)).unwrap();
    wait_for_speed(&mut game, 32);

    fs::write(beside("pepe.xml.tmp"), flat(33)).unwrap();
    fs::rename(beside("pepe.xml.tmp"), &path).unwrap();
    wait_for_speed(&mut game, 33);

    fs::write(beside("older"), flat(34)).unwrap();
    fs::File::options().write(true).open(beside("older")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    sleep(Duration::from_millis(200));
    fs::rename(beside("older"), &path).unwrap();
    wait_for_speed(&mut game, 34);

    fs::rename(&path, beside("pepe.xml~")).unwrap();
    fs::write(&path, flat(35)).unwrap();
    wait_for_speed(&mut game, 35);

    fs::remove_file(&path).unwrap();
    game.wait_for("the missing file to be reported", |game| game.problems().contains("pepe.xml: the file is missing"));
    assert_eq!(game.max_speed(1.0), 35.0);
    fs::write(&path, flat(36)).unwrap();
    wait_for_speed(&mut game, 36);

    for kmh in 41..=50 {
        fs::write(&path, flat(kmh)).unwrap();
        game.frames(1);
        sleep(Duration::from_millis(u64::from(kmh % 3) * 12));
    }
    wait_for_speed(&mut game, 50);
}

#[test]
fn a_half_written_file_never_takes_effect() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let whole = flat(77);
    for (cut, cause) in [(whole.len() - 11, "Tuning is never closed"), (whole.len() - 19, "ends inside a Curve")] {
        project.write(PEPE, &whole[..cut]);
        game.wait_for(cause, |game| game.problems().contains(cause));
        assert_eq!(game.max_speed(1.0), 30.0);
    }
}

#[test]
fn a_bad_save_shows_its_file_line_and_cause_until_it_is_mended() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for (output, cause) in [("1O 12", "\"1O\" is not a number"), ("0 12", "reaches 0, but must stay above zero")] {
        project.write(PEPE, flat(9).replace("9 9", output));
        game.wait_for(cause, |game| game.shows(cause));
        assert!(game.shows("assets/curves/pepe.xml:2: "));
        assert_eq!(game.max_speed(0.1), 10.5);
    }
    project.write(PEPE, flat(40));
    game.wait_for("the error to go", |game| !game.shows("pepe.xml"));
    assert_eq!(game.max_speed(0.1), 40.0);
}

#[test]
fn one_bad_file_does_not_hold_up_another() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    project.edit("assets/curves/small.xml", "Output=\"9\"", "Output=\"-9\"");
    game.wait_for("the refusal", |game| game.problems().contains("small.xml:2"));
    project.write(PEPE, flat(44));
    game.wait_for("the other file", |game| game.max_speed(1.0) == 44.0);
    assert_says(game.problems(), &["small.xml:2"]);
}

#[test]
fn a_file_that_is_broken_or_missing_at_the_start_can_be_mended() {
    for (broken, cause) in
        [(Some("<Tuning>"), "never closed"), (Some(&flat(0)[..]), "above zero"), (None, "Max speed per stamina")]
    {
        let project = Project::small();
        broken.map_or_else(|| fs::remove_file(project.path(PEPE)).unwrap(), |text| project.write(PEPE, text));
        let mut game = Game::launch(&project);
        game.wait_for(cause, |game| game.shows(cause));
        assert_eq!(game.screen(), Screen::Loading);
        project.write(PEPE, flat(31));
        game.wait_for("the title", |game| game.screen() == Screen::Title);
        wait_for_speed(&mut game, 31);
    }
}

#[test]
fn editors_leftovers_are_ignored() {
    let project = Project::small();
    let litter = || {
        [".pepe.xml.swp", "pepe.xml~", "#pepe.xml#", ".#pepe.xml", "pepe.xml.bak"]
            .map(|name| project.write(&format!("assets/curves/{name}"), "<junk"))
    };
    litter();
    let mut game = Game::playing(&project);
    litter();
    project.write(PEPE, flat(31));
    wait_for_speed(&mut game, 31);
    assert_eq!(game.problems(), "");
}

#[test]
fn the_window_says_which_puzzle_a_save_has_broken() {
    let project = Project::small();
    let mut game = Game::playing(&project);

    for _ in 0..2 {
        project.write(PEPE, flat(2));
        game.wait_for("the verdict", |game| game.shows("that breaks the puzzle \"Win the race\""));
        assert!(game.shows("the dash needs 2.5 s; the best run takes 18."));
        project.write(PEPE, flat(30));
        game.wait_for("the all clear", |game| {
            game.problems().is_empty() && !game.resource::<LiveCheck>().is_checking()
        });
    }
}

#[test]
fn a_headless_replay_watches_files_and_logs_each_reload() {
    let project = Project::small();
    let mut child = project.command(&["replay", "-", "--headless"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let (mut out, mut err) =
        (BufReader::new(child.stdout.take().unwrap()).lines(), BufReader::new(child.stderr.take().unwrap()).lines());
    writeln!(input, "stamina 0.1\nprint").unwrap();
    assert_eq!(
        out.next().unwrap().unwrap(),
        "room=yard x=500.0 y=450.0 facing=down stamina=0.100 max_speed=10.500 time=0.00"
    );

    project.write("assets/curves/next", flat(40));
    fs::rename(project.path("assets/curves/next"), project.path(PEPE)).unwrap();
    assert_eq!(err.next().unwrap().unwrap(), "reloaded assets/curves/pepe.xml");
    writeln!(input, "print").unwrap();
    assert_says(out.next().unwrap().unwrap(), &["stamina=0.100 max_speed=40.000 time=0.00"]);
    drop(input);
    assert!(child.wait().unwrap().success());
}

/// The process's resident memory in kB, on a system with `/proc`.
fn resident_memory() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().trim_end_matches(" kB").parse().ok()
}

fn reload_again_and_again(count: u32) -> Vec<Option<f64>> {
    let project = Project::small();
    let (mut game, story) = (Game::playing(&project), project.read("levels/game.ron"));
    let entities_and_images =
        |game: &Game| (game.app.world().entities().count_spawned(), game.resource::<Assets<Image>>().len());
    let (mut last_good, mut memory, mut counts) = (30, Vec::new(), Vec::new());
    for round in 1..=count {
        if round % 3 == 0 {
            project.write(PEPE, flat(0).replace("0 0", &format!("bad{round} 1")));
            game.wait_for("the refusal", |game| game.problems().contains(&format!("bad{round}")));
        } else if round % 10 == 1 {
            project.write("levels/game.ron", story.replace("Small", &round.to_string()));
            game.wait_for("the story", |game| game.story().title == round.to_string());
        } else {
            last_good = 30 + round;
            project.write(PEPE, flat(last_good));
            wait_for_speed(&mut game, last_good);
        }
        assert_eq!(game.max_speed(1.0), f64::from(last_good));
        game.frames(1);
        if round % (count / 5) == 0 {
            game.frames(30);
            memory.push(resident_memory());
            counts.push(entities_and_images(&game));
        }
    }
    assert!(counts.last().unwrap().0 <= counts[0].0 + 2 && counts.last().unwrap().1 <= counts[0].1 + 8, "{counts:?}");
    memory
}

#[test]
fn reloads_good_and_bad_end_on_the_last_good_values_and_leave_nothing_behind() {
    reload_again_and_again(50);
}

#[test]
#[ignore = "reads the memory of the whole process, so it must run alone; see docs/testing.md"]
fn a_thousand_reloads_leave_memory_flat() {
    let memory: Vec<f64> =
        reload_again_and_again(1000).into_iter().map(|kb| kb.expect("this test needs /proc")).collect();
    println!("resident kB after each 200 reloads: {memory:?}");
    assert!(memory.iter().all(|later| later / memory[0] < 1.05));
}
