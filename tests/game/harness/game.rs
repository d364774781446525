//! All the game's plugins, on an engine with no window, GPU or sound, driven by the events that a window would send.

use bevy::window::WindowScaleFactorChanged;
use second_wind::game::render::Rasterised;
use std::time::{Duration, Instant};

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::audio::AudioPlugin;
use bevy::ecs::query::ReadOnlyQueryData;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::log::LogPlugin;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::sync_world::SyncWorldPlugin;
use bevy::text::EditableText;
use bevy::time::TimeUpdateStrategy;
use bevy::ui::UiStack;
use bevy::window::{PrimaryWindow, WindowEvent, WindowResized};
use bevy::winit::WinitPlugin;
use second_wind::game::hot_reload::Diagnostics;
use second_wind::game::launch::{asset_plugin, base_app, presentation_plugin, run_replay, simulation_plugin};
use second_wind::game::loading::{LoadedStory, LoadedTuning};
use second_wind::game::render::{AwaitsPicture, CANVAS, RoomScroll};
use second_wind::game::replay::Replay;
use second_wind::game::schedule::{Menu, Screen};
use second_wind::game::story::DialogueLog;
use second_wind::game::story::StartGame;
use second_wind::game::world::{
    Actors, Facing, Hero, HitShape, Hotspot, InputMode, OnStage, Path, PendingAction, Position, Rasterising, Room,
    Speed, Stamina, StoryState, Strides,
};
use second_wind::motion::{Direction, GaitEntry, Pace, TICK, to_kmh};
use second_wind::source::SourceLocation;
use second_wind::story::{CharacterId, RoomId, Story, Verb};

use super::Project;

/// How long to wait for another thread or the file system. It bounds a hang, and measures nothing.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Game {
    pub app: App,
    /// The game time that one frame takes.
    pub frame_time: f64,
}

/// An actor's components at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    pub position: DVec2,
    pub facing: Direction,
    pub stamina: f64,
    pub speed_kmh: f64,
    pub strides: f64,
    pub path: Option<Path>,
    pub is_on_stage: bool,
}

impl Actor {
    pub fn is_moving(&self) -> bool {
        self.path.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.pace == Pace::Run)
    }

    pub fn route(&self) -> impl Iterator<Item = DVec2> {
        self.path.iter().flat_map(|path| path.waypoints())
    }
}

impl Game {
    /// On the loading screen.
    pub fn launch(project: &Project) -> Self {
        let no_gpu = RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() };
        let window = Window { resolution: CANVAS.as_uvec2().into(), ..default() };
        let engine = DefaultPlugins.set(no_gpu).set(asset_plugin(&project.data()));
        let engine = engine.set(WindowPlugin { primary_window: Some(window), ..default() });
        let engine = engine
            .disable::<WinitPlugin>()
            .disable::<AudioPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<LogPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = base_app(project.data(), project.storage());
        app.add_plugins((engine, SyncWorldPlugin, simulation_plugin, presentation_plugin));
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
        game.app.world_mut().write_message(StartGame::PastOpening(None));
        game.wait_for("the first room", |game| game.screen() == Screen::Playing && !game.is_rasterising());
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
            assert!(Instant::now() < deadline, "waited in vain for {what}; faults: {}", self.problems());
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    #[track_caller]
    pub fn wait_for_room(&mut self) {
        if self.is_rasterising() {
            self.wait_for("a room to be drawn", |game| !game.is_rasterising());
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
            self.wait_for_room();
        }
        panic!("five minutes of play without {what}");
    }

    /// Plays on until the hero is at rest and the player has control.
    #[track_caller]
    pub fn settle(&mut self) {
        self.frames(2);
        self.until("coming to rest", |game| {
            game.input_mode() != InputMode::Cutscene && !game.hero().is_moving() && !game.any::<PendingAction>()
        });
        // Long enough that the next click does not make a double one.
        self.seconds(0.55);
    }

    /// Plays replay commands in the game as it stands.
    #[track_caller]
    pub fn script(&mut self, script: &str) {
        let (sender, lines) = async_channel::unbounded();
        script
            .lines()
            .for_each(|line| sender.try_send(Ok((SourceLocation::whole_file(line.trim()), line.to_owned()))).unwrap());
        drop(sender);
        run_replay(self.app.insert_resource(Replay::new(lines, std::io::sink()).continuing())).unwrap();
        self.app.world_mut().remove_resource::<Replay>();
        self.frame_of(0.0);
    }

    // Input

    pub fn window(&mut self) -> (Entity, Mut<'_, Window>) {
        let world = self.app.world_mut();
        world.query_filtered::<(Entity, &mut Window), With<PrimaryWindow>>().single_mut(world).unwrap()
    }

    pub fn send<E: Message + Clone + Into<WindowEvent>>(&mut self, event: E) {
        self.app.world_mut().write_message::<WindowEvent>(event.clone().into());
        self.app.world_mut().write_message(event);
    }

    /// In physical pixels.
    pub fn resize(&mut self, width: u32, height: u32, scale_factor: f32) {
        let (window, mut settings) = self.window();
        settings.resolution.set_scale_factor(scale_factor);
        settings.resolution.set_physical_resolution(width, height);
        self.send(WindowScaleFactorChanged { window, scale_factor: scale_factor.into() });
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

    pub fn send_key(&mut self, key_code: KeyCode, state: ButtonState) {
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
        self.resource::<RoomScroll>().to_canvas(Vec2::new(x, y))
    }

    /// Where a thing of the room on show is on the canvas now, or would be if it were there.
    pub fn thing(&self, id: &str) -> Vec2 {
        let things = &self.story().rooms[self.shown_room()].things;
        let id = things.id(id).unwrap();
        let spawned = self.all::<(&Hotspot, &HitShape), _>(|(it, shape)| (it.0.id == id).then_some(shape.centre));
        let DVec2 { x, y } = spawned.into_iter().flatten().next().unwrap_or(things[id].centre());
        self.in_room(x as f32, y as f32)
    }

    /// Clicks a verb on the panel, and then a thing.
    pub fn act(&mut self, verb: Verb, thing: &str) {
        self.click_text(&(verb.words()[..1].to_uppercase() + &verb.words()[1..]));
        self.click(self.thing(thing));
    }

    /// Where a node is in the window's physical pixels, if it is visible and not scrolled out of sight.
    pub fn bounds_on_show(&self, entity: Entity) -> Option<Rect> {
        let node = self.app.world().get_entity(entity).ok()?;
        let bounds =
            Rect::from_center_size(node.get::<UiGlobalTransform>()?.translation, node.get::<ComputedNode>()?.size());
        // A text may be cut off at its end, so only the height of the clip counts.
        let is_clipped =
            node.get::<CalculatedClip>().is_some_and(|it| !(it.clip.min.y..it.clip.max.y).contains(&bounds.center().y));
        (node.get::<InheritedVisibility>()?.get() && !bounds.is_empty() && !is_clipped).then_some(bounds)
    }

    /// Every text that can be seen, with its bounds, the backmost first.
    pub fn texts(&mut self) -> Vec<(String, Rect)> {
        let awaits =
            |game: &Self| game.all::<(&AwaitsPicture, &InheritedVisibility), _>(|it| it.1.get()).contains(&false);
        if awaits(self) {
            self.wait_for("a page's paper", |game| !awaits(game));
        }
        let world = self.app.world();
        let text_of = |entity| {
            let spans = world
                .get::<Children>(entity)
                .into_iter()
                .flatten()
                .filter_map(|&span| Some(world.get::<TextSpan>(span)?.as_str()));
            let label = world.get::<Text>(entity).map(|text| [text.as_str()].into_iter().chain(spans).collect());
            label.or(world.get::<EditableText>(entity).map(|field| field.value().to_string()))
        };
        world
            .resource::<UiStack>()
            .uinodes
            .iter()
            .filter_map(|&entity| text_of(entity).zip(self.bounds_on_show(entity)))
            .collect()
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

    pub fn trigger<E: for<'a> Event<Trigger<'a>: Default>>(&mut self, event: E) {
        self.app.world_mut().trigger(event);
        self.app.world_mut().flush();
    }

    // Outcomes

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn of_hero<C: Component>(&mut self) -> &C {
        let world = self.app.world_mut();
        world.query_filtered::<&C, With<Hero>>().single(world).unwrap()
    }

    /// Something of each entity that a query matches.
    pub fn all<D: ReadOnlyQueryData, T>(&self, read: impl Fn(D::Item<'_, '_>) -> T) -> Vec<T> {
        let world = self.app.world();
        world.try_query::<D>().map_or(Vec::new(), |mut query| query.iter(world).map(read).collect())
    }

    pub fn any<C: Component>(&self) -> bool {
        !self.all::<&C, _>(|_| ()).is_empty()
    }

    pub fn is_rasterising(&self) -> bool {
        self.any::<Rasterising>()
    }

    pub fn actor(&self, who: CharacterId) -> Actor {
        let entity = self.app.world().entity(self.resource::<Actors>()[who]);
        Actor {
            position: entity.get::<Position>().unwrap().0,
            facing: entity.get::<Facing>().unwrap().0,
            stamina: entity.get::<Stamina>().unwrap().0,
            speed_kmh: to_kmh(entity.get::<Speed>().unwrap().0),
            strides: entity.get::<Strides>().unwrap().0,
            path: entity.get::<Path>().cloned(),
            is_on_stage: entity.contains::<OnStage>(),
        }
    }

    pub fn hero(&self) -> Actor {
        self.actor(self.story().hero)
    }

    fn shown_room(&self) -> RoomId {
        self.all::<&Room, _>(|room| room.0)[0]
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

    pub fn input_mode(&self) -> InputMode {
        *self.resource()
    }

    pub fn state(&self) -> &second_wind::story::State {
        self.resource::<StoryState>()
    }

    pub fn room(&self) -> &str {
        self.story().rooms.name(self.shown_room())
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
            .map(|line| line.text.as_str())
            .filter(|&text| text != "Here I am.")
            .collect()
    }

    /// The hero's top speed in km/h at a stamina, by the curves in force.
    pub fn max_speed(&self, stamina: f64) -> f64 {
        self.resource::<LoadedTuning>().gait(None).at(GaitEntry::MaxSpeed, stamina)
    }

    /// Whether a picture that is in use has a pixel of this colour.
    pub fn shows_colour(&self, colour: [u8; 4]) -> bool {
        let pictures = self.all::<&Rasterised, _>(|it| it.packed.clone());
        let mut pieces = pictures.iter().flat_map(|pieces| pieces.iter());
        pieces.any(|piece| piece.pixels.unpack().pixels.as_chunks().0.contains(&colour))
    }

    pub fn problems(&self) -> String {
        self.resource::<Diagnostics>().all().map(|problem| format!("{problem}\n")).collect()
    }
}
