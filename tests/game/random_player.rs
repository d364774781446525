//! A seeded player who clicks, types, skips, resizes, saves and loads at random, in the real game.

use std::fmt::Write;
use std::panic::AssertUnwindSafe;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use fastrand::Rng;
use second_wind::game::loading::{LoadedStory, LoadedTuning};
use second_wind::game::replay::intent_to_command;
use second_wind::game::schedule::{Menu, Screen};
use second_wind::game::story::{Intent, Snapshot, StartGame};
use second_wind::game::world::{InputMode, PlayTime};
use second_wind::source::{TextFiles, ron};
use second_wind::storage::{SavedGame, Slot};

use crate::harness::{Game, Project, can_be_won, repository};
use crate::second_post::{self, SOLUTION};

const KEYS: [KeyCode; 22] = {
    use KeyCode::*;
    [
        KeyQ, KeyW, KeyE, KeyA, KeyS, KeyD, KeyZ, KeyX, KeyC, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Period,
        Period, Escape, Tab, KeyL, KeyT, KeyM,
    ]
};
/// Longer than any scene, even with no line skipped.
const LONGEST_SCENE_SECONDS: f64 = 600.0;

struct Player {
    game: Game,
    random: Rng,
    /// The same play as a replay script, from the last time that a game was loaded.
    script: String,
    intents: MessageCursor<Intent>,
    starts: MessageCursor<StartGame>,
    /// From the canvas to the window.
    window: (Vec2, f32),
    in_scene_since: Option<f64>,
}

impl Player {
    fn somewhere(&mut self) -> Vec2 {
        let story = self.game.story();
        let things: Vec<_> =
            story.visible_things(&self.game.state().progress).map(|thing| story[thing].centre().as_vec2()).collect();
        let anywhere = Vec2::new(self.random.f32(), self.random.f32());
        match (self.random.u8(..10), self.random.choice(things)) {
            (0..=4, Some(thing)) => self.game.in_room(thing.x, thing.y),
            (5 | 6, _) => Vec2::new(0.0, 580.0) + anywhere * Vec2::new(1280.0, 140.0),
            _ => anywhere * Vec2::new(1380.0, 820.0) - 50.0,
        }
    }

    fn act(&mut self) {
        match self.random.u16(..1000) {
            0..650 => {
                let position = self.window.0 + self.somewhere() * self.window.1;
                let button = [MouseButton::Left, MouseButton::Left, MouseButton::Right][self.random.usize(..3)];
                self.game.queue_clicks(position, button, self.random.usize(1..3));
            }
            650..900 => self.game.queue_key(KEYS[self.random.usize(..KEYS.len())]),
            900..940 if self.game.menu() != Menu::Closed => self.game.queue_key(KeyCode::Escape),
            940..950 => self.game.wheel(self.random.f32() * 6.0 - 3.0),
            950 => self.game.queue_key(KeyCode::KeyH),
            951 | 952 => self.game.queue_key(KeyCode::F5),
            953 => self.game.queue_key(KeyCode::F9),
            954 => {
                let (size, scale) = (
                    UVec2::new(self.random.u32(..1400), self.random.u32(..900)),
                    [1.0, 1.5, 2.0][self.random.usize(..3)],
                );
                self.game.resize(size.x, size.y, scale);
                let fit = (size.as_vec2() / Vec2::new(1280.0, 720.0)).min_element();
                self.window = ((size.as_vec2() - Vec2::new(1280.0, 720.0) * fit) / 2.0 / scale, fit / scale);
            }
            _ if self.game.screen() != Screen::Playing => self.game.queue_key(KeyCode::F9),
            _ => {}
        }
    }

    /// One action, and a frame of any length.
    fn step(&mut self) {
        let (state, seconds) = (self.game.state().clone(), self.game.resource::<PlayTime>().0);
        let control = self.game.input_mode();
        self.act();
        self.game.frame_of([0.016, 0.1, 0.25, 2.0][self.random.usize(..4)]);
        let (world, story) = (self.game.app.world(), self.game.story());
        if self.starts.read(world.resource()).count() > 0 {
            self.script = format!("# Put this in start.save.ron:\n# {}\nload start\n", self.save_text());
        } else {
            let intents = self.intents.read(world.resource());
            for command in intents.filter_map(|intent| intent_to_command(*intent, story, &state, control)) {
                writeln!(self.script, "{command} for 0").unwrap();
            }
            writeln!(self.script, "wait {:.3}", self.game.resource::<PlayTime>().0 - seconds).unwrap();
        }
        self.game.wait_for_room();
    }

    fn save_text(&mut self) -> String {
        let saved = self
            .game
            .app
            .world_mut()
            .run_system_cached(|story: Res<LoadedStory>, snapshot: Snapshot| snapshot.saved_game(&story))
            .unwrap();
        ron::options().to_string(&saved).unwrap()
    }

    fn check(&mut self) {
        let (now, hero) = (self.game.resource::<PlayTime>().0, self.game.hero());
        let is_in_scene = self.game.input_mode() == InputMode::Cutscene;
        self.in_scene_since = self.in_scene_since.filter(|&since| since <= now).or(Some(now)).filter(|_| is_in_scene);
        assert!(self.in_scene_since.is_none_or(|since| now - since < LONGEST_SCENE_SECONDS), "input has not come back");

        let saved: SavedGame = ron::options().from_str(&self.save_text()).unwrap();
        let (story, state) = (self.game.story(), self.game.state());
        // His stamina is saved apart from the story's state.
        let loaded = saved.story.restore(story).map(|mut loaded| {
            loaded.progress.body = state.progress.body;
            loaded
        });
        assert_eq!(loaded.as_ref(), Some(state), "a save does not load to the same state");
        let layout = story.walkable_area(&state.progress);
        assert!(
            is_in_scene || layout.floor.island_at(hero.position) == layout.island(state.progress.place.id),
            "{hero:?} is off his floor"
        );
        assert_eq!(self.game.problems(), "");
    }
}

/// The real game with blank pictures, since nobody looks at them and drawing them would take most of the time.
fn blank_project() -> Project {
    let project = Project::whole();
    for folder in ["rooms", "cast", "second-post/rooms"] {
        for file in project.data().list(&format!("assets/art/{folder}")).iter().filter(|file| file.ends_with(".svg")) {
            project.write(
                &format!("assets/art/{folder}/{file}"),
                "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'/>",
            );
        }
    }
    project
}

/// Three seeds in turn start from the acts of the first story, and the next three from the thirds of the second.
fn play(seed: u64, actions: usize) {
    let (project, part) = (blank_project(), (seed % 3) as usize);
    if seed % 6 < 3 {
        let save = repository().join(format!("tests/fixtures/saves/act-{}.save.ron", part + 1));
        project.write("saves/quick.save.ron", std::fs::read(save).unwrap());
    } else {
        let so_far = SOLUTION[..SOLUTION.len() * (2 * part + 1) / 6].iter().map(String::as_str);
        second_post::replay(&project, so_far.chain(["save quick"])).succeeds();
    }
    let mut game = Game::at_title(&project);
    game.app.world_mut().write_message(StartGame::Resume(Box::new(project.storage().load(&Slot::quick()).unwrap())));
    let mut player = Player {
        game,
        random: Rng::with_seed(seed),
        script: String::new(),
        intents: default(),
        starts: default(),
        window: (Vec2::ZERO, 1.0),
        in_scene_since: None,
    };
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(|| {
        for _ in 0..actions {
            player.step();
            player.check();
        }
        assert!(can_be_won(player.game.story(), player.game.resource::<LoadedTuning>(), player.game.state()));
    }));
    assert!(outcome.is_ok(), "seed {seed} failed; this replays it:\n{}", player.script);
    println!(
        "seed {seed}: {actions} actions, ending in {} with {} rooms seen",
        player.game.room(),
        player.game.state().flavour.visited.len()
    );
}

#[test]
fn a_short_run_from_each_act() {
    (0..3).for_each(|seed| play(seed, 700));
}

#[test]
fn a_short_run_from_each_third_of_the_second_story() {
    (3..6).for_each(|seed| play(seed, 700));
}

#[test]
#[ignore = "takes long; see docs/testing.md"]
fn a_million_actions() {
    let first = std::env::var("FIRST_SEED").map_or(100, |seed| seed.parse().unwrap());
    let runs = std::env::var("RUNS").map_or(100, |runs| runs.parse().unwrap());
    (first..first + runs).for_each(|seed| play(seed, 10_000));
}
