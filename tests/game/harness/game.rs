//! All the game's plugins, on an engine with no window, GPU or sound, driven by the events that a window would send.

use std::time::{Duration, Instant};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    audio::AudioPlugin,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    log::LogPlugin,
    math::DVec2,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent, WindowResized},
    winit::WinitPlugin,
};
use second_wind::{
    game::{
        self,
        files::{Faults, LoadedStory, LoadedTuning},
        launch,
        menu::DialogueLog,
        play::{Body, Control, Errand, Hero, Playthrough, Stage, Start, Status},
        replay::Replay,
        schedule::{Menu, Screen},
        view::{CANVAS, Scroll},
    },
    motion::{TICK, Walker},
    source::Place,
    story::{Story, Verb},
};

use super::Project;

/// How long to wait for another thread or the file system. It bounds a hang, and measures nothing.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Game {
    pub app: App,
    /// The game time that one frame takes.
    pub frame_time: f64,
}

impl Game {
    /// On the loading screen.
    pub fn launch(project: &Project) -> Self {
        let no_gpu = RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() };
        let window = Window { resolution: CANVAS.as_uvec2().into(), ..default() };
        let engine = DefaultPlugins.set(no_gpu).set(launch::asset_plugin(&project.data()));
        let engine = engine.set(WindowPlugin { primary_window: Some(window), ..default() });
        let engine = engine
            .disable::<WinitPlugin>()
            .disable::<AudioPlugin>()
            .disable::<LogPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = launch::base(project.data(), project.storage());
        app.add_plugins((engine, SyncWorldPlugin, game::simulation, game::presentation));
        app.finish();
        app.cleanup();
        Self { app, frame_time: TICK }
    }

    pub fn at_title(project: &Project) -> Self {
        let mut game = Self::launch(project);
        game.wait_for("the title", |game| game.screen() == Screen::Title);
        game.frames(2);
        game
    }

    /// Past the opening scene.
    pub fn playing(project: &Project) -> Self {
        let mut game = Self::at_title(project);
        game.app.world_mut().write_message(Start::PastOpening(None));
        game.wait_for("the first room", |game| {
            game.screen() == Screen::Playing && !game.resource::<Stage>().awaits_picture
        });
        game.frames(2);
        game
    }

    // Time

    pub fn frame_of(&mut self, seconds: f64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds))).update();
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame_of(self.frame_time));
    }

    pub fn seconds(&mut self, seconds: f64) {
        self.frames((seconds / self.frame_time).round() as usize);
    }

    /// Runs frames with no game time, until a file or another thread brings something about.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, mut has_happened: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            self.frame_of(0.0);
            if has_happened(self) {
                return;
            }
            assert!(Instant::now() < deadline, "waited in vain for {what}; faults: {}", self.faults());
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Plays on until something is so.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        for _ in 0..(300.0 / self.frame_time) as usize {
            if is_so(self) {
                return;
            }
            self.frames(1);
            if self.resource::<Stage>().awaits_picture {
                self.wait_for("a room to be drawn", |game| !game.resource::<Stage>().awaits_picture);
            }
        }
        panic!("five minutes of play without {what}");
    }

    /// Plays on until the hero is at rest and the player has control.
    #[track_caller]
    pub fn settle(&mut self) {
        self.frames(2);
        self.until("coming to rest", |game| {
            game.control() != Control::Scene && !game.hero().is_moving() && game.resource::<Errand>().sentence.is_none()
        });
        self.seconds(0.4);
    }

    /// Plays replay commands in the game as it stands.
    #[track_caller]
    pub fn script(&mut self, script: &str) {
        let (sender, lines) = async_channel::unbounded();
        script.lines().for_each(|line| sender.try_send(Ok((Place::whole_file(line.trim()), line.to_owned()))).unwrap());
        drop(sender);
        launch::run_replay(self.app.insert_resource(Replay::new(lines, std::io::sink()).continuing())).unwrap();
        self.app.world_mut().remove_resource::<Replay>();
        self.frame_of(0.0);
    }

    // Input

    fn window(&mut self) -> (Entity, Mut<'_, Window>) {
        let world = self.app.world_mut();
        world.query_filtered::<(Entity, &mut Window), With<PrimaryWindow>>().single_mut(world).unwrap()
    }

    fn send<E: Message + Clone + Into<WindowEvent>>(&mut self, event: E) {
        self.app.world_mut().write_message::<WindowEvent>(event.clone().into());
        self.app.world_mut().write_message(event);
    }

    /// In physical pixels.
    pub fn resize(&mut self, width: u32, height: u32, scale_factor: f32) {
        let (window, mut settings) = self.window();
        settings.resolution.set_scale_factor(scale_factor);
        settings.resolution.set_physical_resolution(width, height);
        self.send(WindowResized { window, width: width as f32 / scale_factor, height: height as f32 / scale_factor });
        self.frames(3);
    }

    /// Moves the pointer to a position of the window, in logical pixels. At first, those are the canvas's.
    pub fn point(&mut self, position: impl Into<Vec2>) {
        let window = self.window().0;
        self.send(CursorMoved { window, position: position.into(), delta: None });
        self.frames(1);
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) {
        let window = self.window().0;
        self.send(MouseButtonInput { button, state, window });
        self.frames(1);
    }

    pub fn click_with(&mut self, button: MouseButton, position: impl Into<Vec2>) {
        self.point(position);
        self.button(button, ButtonState::Pressed);
        self.button(button, ButtonState::Released);
    }

    pub fn click(&mut self, position: impl Into<Vec2>) {
        self.click_with(MouseButton::Left, position);
    }

    /// Sends whole clicks for the next frame to find.
    pub fn queue_clicks(&mut self, position: Vec2, button: MouseButton, count: usize) {
        let window = self.window().0;
        self.send(CursorMoved { window, position, delta: None });
        for state in [ButtonState::Pressed, ButtonState::Released].repeat(count) {
            self.send(MouseButtonInput { button, state, window });
        }
    }

    pub fn double_click(&mut self, position: impl Into<Vec2> + Copy) {
        self.click(position);
        self.click(position);
    }

    pub fn wheel(&mut self, lines_up: f32) {
        let window = self.window().0;
        self.send(MouseWheel { unit: MouseScrollUnit::Line, x: 0.0, y: lines_up, window, phase: TouchPhase::Moved });
        self.frames(2);
    }

    fn send_key(&mut self, key_code: KeyCode, state: ButtonState) {
        let letter = format!("{key_code:?}").strip_prefix("Key").map(str::to_lowercase);
        let logical_key =
            letter.map_or(Key::Unidentified(NativeKey::Unidentified), |letter| Key::Character(letter.into()));
        let window = self.window().0;
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window });
    }

    /// Sends a whole key stroke for the next frame to find.
    pub fn queue_key(&mut self, key: KeyCode) {
        self.send_key(key, ButtonState::Pressed);
        self.send_key(key, ButtonState::Released);
    }

    pub fn key_event(&mut self, key: KeyCode, state: ButtonState) {
        self.send_key(key, state);
        self.frames(1);
    }

    pub fn key(&mut self, key: KeyCode) {
        self.key_event(key, ButtonState::Pressed);
        self.key_event(key, ButtonState::Released);
    }

    /// Where a point of the room is on the canvas now.
    pub fn in_room(&self, x: f32, y: f32) -> Vec2 {
        self.resource::<Scroll>().to_canvas(Vec2::new(x, y))
    }

    /// Where a thing of the room on show is on the canvas now.
    pub fn thing(&self, id: &str) -> Vec2 {
        let things = &self.story().rooms[self.resource::<Stage>().room].things;
        let DVec2 { x, y } = things[things.id(id).unwrap()].centre();
        self.in_room(x as f32, y as f32)
    }

    /// Clicks a verb on the panel, and then a thing.
    pub fn act(&mut self, verb: Verb, thing: &str) {
        self.click_text(&(verb.words()[..1].to_uppercase() + &verb.words()[1..]));
        self.click(self.thing(thing));
    }

    /// Every text that can be seen, with its bounds in the window's physical pixels, the backmost first.
    pub fn texts(&mut self) -> Vec<(String, Rect)> {
        let world = self.app.world_mut();
        let mut query =
            world
                .query::<(Entity, &Text, &ComputedNode, &UiGlobalTransform, &InheritedVisibility, Option<&Children>)>();
        let stack = &world.resource::<bevy::ui::UiStack>().uinodes;
        let shown = stack
            .iter()
            .filter_map(|&entity| query.get(world, entity).ok())
            .filter(|it| it.4.get() && !it.2.is_empty());
        let texts = shown.map(|(_, text, node, transform, _, children)| {
            let spans = children.into_iter().flatten().filter_map(|&span| Some(world.get::<TextSpan>(span)?.as_str()));
            (
                [text.as_str()].into_iter().chain(spans).collect(),
                Rect::from_center_size(transform.translation, node.size()),
            )
        });
        texts.collect()
    }

    pub fn shows(&mut self, part: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(part))
    }

    /// Clicks the frontmost text that is just this.
    #[track_caller]
    pub fn click_text(&mut self, wanted: &str) {
        self.frames(2);
        let texts = self.texts();
        let (_, bounds) =
            texts.iter().rfind(|(text, _)| text == wanted).unwrap_or_else(|| panic!("no \"{wanted}\" among {texts:?}"));
        self.click(bounds.center());
        self.frames(1);
    }

    // Outcomes

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn of_hero<C: Component>(&mut self) -> &C {
        let world = self.app.world_mut();
        world.query_filtered::<&C, With<Hero>>().single(world).unwrap()
    }

    pub fn hero(&mut self) -> Walker {
        self.of_hero::<Body>().walker.clone()
    }

    pub fn story(&self) -> &Story {
        self.resource::<LoadedStory>()
    }

    pub fn screen(&self) -> Screen {
        **self.resource::<State<Screen>>()
    }

    pub fn menu(&self) -> Menu {
        **self.resource::<State<Menu>>()
    }

    pub fn control(&mut self) -> Control {
        self.app.world_mut().run_system_cached(|status: Status| status.control()).unwrap()
    }

    pub fn state(&self) -> &second_wind::story::State {
        &self.resource::<Playthrough>().state
    }

    pub fn room(&self) -> &str {
        self.story().rooms.name(self.resource::<Stage>().room)
    }

    pub fn has(&self, item: &str) -> bool {
        self.state().progress.has(self.story().items.id(item).unwrap())
    }

    pub fn is_set(&self, flag: &str) -> bool {
        self.state().progress.is_set(self.story().flags.id(flag).unwrap())
    }

    /// The lines spoken so far, apart from the opening's.
    pub fn said(&self) -> Vec<&str> {
        self.resource::<DialogueLog>()
            .0
            .iter()
            .map(|(_, text)| text.as_str())
            .filter(|&text| text != "Here I am.")
            .collect()
    }

    /// The hero's top speed in km/h at a stamina, by the curves in force.
    pub fn max_speed(&self, stamina: f64) -> f64 {
        self.resource::<LoadedTuning>().gait(None).max_speed.get_result(stamina)
    }

    pub fn faults(&self) -> String {
        self.resource::<Faults>().all().map(|problem| format!("{problem}\n")).collect()
    }
}
