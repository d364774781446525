//! Plays a script by key events alone, or by a gamepad's alone. Choosing takes no game time, as in a script.

use bevy::input::ButtonState;
use bevy::input::gamepad::*;
use bevy::math::DVec2;
use bevy::prelude::*;
use second_wind::game::input::{BUTTONS, CONTROLS, InputAction, PanelFocus, Step, UiFocus};
use second_wind::game::replay::command_to_intent;
use second_wind::game::story::Intent;
use second_wind::game::targeting::{Hover, InventoryItem};
use second_wind::game::world::{CloseUp, InputMode, PendingAction};
use second_wind::motion::{Direction, Pace, TICK, ticks};
use second_wind::replay::{Command, Instruction};
use second_wind::story::{Noun, Sentence, Verb};

use crate::harness::Game;

pub struct Player {
    pub game: Game,
    /// None for the keyboard.
    pub gamepad: Option<Entity>,
}

pub fn plug(game: &mut Game, gamepad: Entity, is_in: bool) {
    let connected = GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
    let event = GamepadConnectionEvent::new(gamepad, if is_in { connected } else { GamepadConnection::Disconnected });
    game.app.world_mut().write_message(RawGamepadEvent::Connection(event.clone()));
    game.app.world_mut().write_message(event);
    game.frame_of(0.0);
}

impl Player {
    pub fn new(mut game: Game, has_gamepad: bool) -> Self {
        let gamepad = has_gamepad.then(|| game.app.world_mut().spawn_empty().id());
        gamepad.into_iter().for_each(|gamepad| plug(&mut game, gamepad, true));
        Self { game, gamepad }
    }

    pub fn hold(&mut self, action: InputAction, is_down: bool) {
        if let Some(gamepad) = self.gamepad {
            let button = BUTTONS.iter().find(|it| it.0 == action).unwrap().1;
            let event = RawGamepadButtonChangedEvent::new(gamepad, button, is_down.into());
            self.game.app.world_mut().write_message(RawGamepadEvent::Button(event));
        } else {
            let key =
                CONTROLS.iter().find(|control| control.action == action).and_then(|control| control.binding.place());
            let is_held = self.game.resource::<ButtonInput<KeyCode>>().pressed(key.unwrap());
            if is_held != is_down {
                self.game.send_key(key.unwrap(), if is_down { ButtonState::Pressed } else { ButtonState::Released });
            }
        }
    }

    pub fn press(&mut self, action: InputAction) {
        for is_down in [true, false] {
            self.hold(action, is_down);
            self.game.frame_of(0.0);
        }
    }

    /// With y down the screen. The keys give the nearest of eight ways.
    pub fn push(&mut self, way: Vec2) {
        let way = way.normalize_or_zero();
        if let Some(gamepad) = self.gamepad {
            for (axis, value) in [(GamepadAxis::LeftStickX, way.x), (GamepadAxis::LeftStickY, -way.y)] {
                self.game
                    .app
                    .world_mut()
                    .write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(gamepad, axis, value)));
            }
        } else {
            for key in [Direction::Up, Direction::Down, Direction::Left, Direction::Right] {
                self.hold(InputAction::Move(key), key.vector().as_vec2().dot(way) > 0.38);
            }
        }
    }

    pub fn focused_text(&self) -> Option<String> {
        let world = self.game.app.world();
        let first_child = |&entity: &Entity| world.get::<Children>(entity)?.last().copied();
        std::iter::successors(self.game.resource::<UiFocus>().0, first_child)
            .find_map(|it| Some(world.get::<Text>(it)?.0.clone()))
    }

    /// In a menu, or among replies.
    #[track_caller]
    pub fn choose(&mut self, start_of_text: &str) {
        self.game.texts();
        self.step_until(start_of_text, |player| {
            player.focused_text().is_some_and(|text| text.starts_with(start_of_text))
        });
        self.press(InputAction::Confirm);
        self.game.frame_of(0.0);
    }

    #[track_caller]
    fn step_until(&mut self, what: &str, is_there: impl Fn(&Self) -> bool) {
        for _ in 0..60 {
            if is_there(self) {
                return;
            }
            self.press(InputAction::Step(Step::Next));
        }
        panic!("the focus never came to {what}");
    }

    fn choose_on_panel(&mut self, target: Rect) {
        if !self.game.resource::<PanelFocus>().0 {
            self.press(InputAction::TogglePanel);
        }
        for _ in 0..30 {
            let own = self.game.bounds_on_show(self.game.resource::<UiFocus>().0.unwrap()).unwrap();
            let gap = target.center() - own.center();
            if own.contains(target.center()) {
                return self.press(InputAction::Confirm);
            }
            let way = if gap.x.abs() > own.width() / 2.0 { gap.with_y(0.0) } else { gap.with_x(0.0) };
            self.press(InputAction::Move(Direction::towards(way.as_dvec2())));
        }
        panic!("the focus never came to {target:?}");
    }

    fn choose_noun(&mut self, noun: Noun) {
        if let Noun::Item(item) = noun {
            let slot = self.game.all::<(Entity, &InventoryItem), _>(|(slot, it)| (it.0 == item).then_some(slot));
            return self.choose_on_panel(self.game.bounds_on_show(slot.into_iter().flatten().next().unwrap()).unwrap());
        }
        self.step_until("a thing", |player| player.game.resource::<Hover>().is_some_and(|target| target.noun == noun));
        self.press(InputAction::Confirm);
    }

    fn act(&mut self, Sentence { verb, item, target }: Sentence) {
        if verb != Verb::Go && self.gamepad.is_none() {
            self.press(InputAction::Verb(verb));
        } else if verb != Verb::Go {
            let button = self.game.texts().into_iter().find(|(text, _)| text.to_lowercase() == verb.words()).unwrap();
            self.choose_on_panel(button.1);
        }
        // An item is used by itself by choosing it twice.
        let own = Some(target).filter(|_| verb == Verb::Use && target.thing().is_none());
        item.map(Noun::Item).or(own).into_iter().chain([target]).for_each(|noun| self.choose_noun(noun));
    }

    /// Until it is so, or a scene begins.
    fn play_until(&mut self, ticks_a_frame: f64, mut is_so: impl FnMut(&mut Self) -> bool) {
        for _ in 0..20_000 {
            if self.game.input_mode() == InputMode::Cutscene || is_so(self) {
                return;
            }
            self.game.frame_of(ticks_a_frame * TICK);
        }
        panic!("he never got there, and is at {}", self.game.hero().position);
    }

    fn steer_to(&mut self, goal: DVec2) {
        self.play_until(2.0, |player| {
            let (game, here) = (&player.game, player.game.hero().position);
            let path = game.story().walkable_area(&game.state().progress).floor.path_towards(here, goal).unwrap();
            let ahead = path.points.into_iter().find(|point| point.distance(here) > 24.0);
            player.push(ahead.map_or(Vec2::ZERO, |ahead| (ahead - here).as_vec2()));
            ahead.is_none()
        });
        self.game.frame_of(0.0);
    }

    pub fn skip_scenes(&mut self) {
        self.game.wait_for_room();
        while self.game.input_mode() == InputMode::Cutscene
            || (self.game.any::<CloseUp>() && self.game.input_mode() == InputMode::Free)
        {
            self.press(InputAction::Back);
            self.game.wait_for_room();
            // A trial of stamina is judged on the next tick.
            self.game.frame_of(if self.game.input_mode() == InputMode::Cutscene { TICK } else { 0.0 });
        }
    }

    /// `stamina` is what the script itself leaves him with. He watches the windsock for it, as a player would.
    pub fn follow(&mut self, command: &Command, stamina: f64) {
        self.hold(InputAction::Run, command.pace == Pace::Run);
        self.game.frame_of(0.0);
        let (game, mut ticks_left) = (&self.game, command.limit.map(ticks));
        match (&command.instruction, command_to_intent(command, game.story(), game.state(), game.input_mode())) {
            (Instruction::Expect(_), _) => self.game.script(&command.to_string()),
            (Instruction::SkipScene, _) => {}
            (&Instruction::Wait(seconds), _) if stamina == 1.0 => self.wait(seconds),
            (Instruction::Wait(_), _) => self.play_until(1.0, |player| player.game.hero().stamina >= stamina - 0.002),
            // He stands still, to lose.
            (_, Ok(Intent::Walk(goal, _)))
                if game.input_mode() == InputMode::Racing && goal.distance(game.hero().position) < 1.0 =>
            {
                self.play_until(6.0, |_| false);
            }
            (_, Ok(Intent::Walk(..))) if game.input_mode() == InputMode::Racing => {
                self.press(InputAction::Confirm);
                self.play_until(1.0, |_| {
                    ticks_left.as_mut().is_some_and(|left| std::mem::replace(left, left.saturating_sub(1)) == 0)
                });
            }
            (_, Ok(Intent::Walk(goal, pace))) => {
                let from = game.hero().position;
                self.steer_to(goal);
                while pace == Pace::Run && self.game.hero().stamina > stamina + 0.01 {
                    self.steer_to(goal.move_towards(from, 80.0));
                    self.steer_to(goal);
                }
            }
            (_, Ok(Intent::Act(sentence, _))) => {
                self.act(sentence);
                self.play_until(6.0, |player| !player.game.any::<PendingAction>());
            }
            (_, Ok(Intent::Reply(reply))) => {
                let position = game.story().replies(game.state()).position(|(number, _)| number == reply).unwrap();
                self.wait(0.4);
                self.choose(&format!("{}.", position + 1));
            }
            (_, other) => panic!("\"{command}\" came to {other:?}"),
        }
        self.skip_scenes();
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds * 5.0).ceil() as u32).for_each(|_| self.game.frame_of(0.2));
    }
}
