//! The moments of the stories that the window is measured at.

use std::iter::successors;

use bevy::prelude::Result;
use second_wind::game::render::CANVAS;
use second_wind::story::{Action, Change, InRoom, Noun, RoomId, Sentence, SpotId, State, StateRecord};
use second_wind::story::{Story, StoryId, Verb};
use serde::{Deserialize, Serialize};

use crate::child::Frame;
use crate::puppet::Order;

#[derive(Serialize, Deserialize, Clone)]
pub struct Scene {
    pub story: StoryId,
    pub record: Box<StateRecord>,
}

#[derive(Clone, Copy, Debug)]
pub enum When {
    Early,
    /// Every flag is set, and the most scenery moves.
    Late,
}

impl When {
    fn state(self, story: &Story, spot: InRoom<SpotId>) -> State {
        let mut state = story.begin().state;
        let flags = story.flags.ids().filter(|_| matches!(self, Self::Late)).map(Change::Set);
        flags.chain([Change::Enter(spot)]).for_each(|change| state.apply(story, &change));
        state
    }
}

impl Scene {
    pub fn of(story: &Story, room: RoomId, when: When) -> Result<Self> {
        Ok(Self::new(story, &when.state(story, story.way_into(room).ok_or("a room has no floor")?)))
    }

    fn new(story: &Story, state: &State) -> Self {
        Self { story: story.id.clone(), record: Box::new(StateRecord::new(story, state)) }
    }
}

/// An exit that a double click takes at once.
pub struct Door {
    pub before: Scene,
    pub exit: String,
    pub to: String,
    /// The room with its story.
    pub name: String,
}

impl Door {
    /// One to each room, but for those that only a scene leads to.
    pub fn all(stories: &[Story]) -> Vec<Self> {
        stories.iter().flat_map(|story| story.rooms.ids().filter_map(|room| Self::to(story, room))).collect()
    }

    pub fn double_click(&self) -> Order {
        Order::DoubleClick(self.exit.clone())
    }

    pub fn is_passed(&self, frame: &Frame) -> bool {
        frame.room_drawn.as_ref() == Some(&self.to)
    }

    fn to(story: &Story, to: RoomId) -> Option<Self> {
        let exits =
            story.rooms.ids().flat_map(|room| story.rooms[room].things.ids().map(move |id| InRoom { room, id }));
        let exits = exits.filter(|&exit| story[exit].exit.is_some_and(|beyond| beyond.room == to));
        exits.flat_map(|exit| [When::Late, When::Early].map(|when| (exit, when))).find_map(|(exit, when)| {
            let state = when.state(story, story[exit].stand?);
            let step = story.step(&state, Action::Do(Sentence::new(Verb::Go, Noun::Thing(exit)))).ok()?;
            (step.leaves_at_once() && step.state.progress.place.room == to).then(|| Self {
                before: Scene::new(story, &state),
                exit: story.rooms[exit.room].things.name(exit.id).to_owned(),
                to: story.rooms.name(to).to_owned(),
                name: name(story, story.rooms.name(to)),
            })
        })
    }
}

pub fn name(story: &Story, room: &str) -> String {
    story.id.0.as_ref().map_or(room.to_owned(), |story| format!("{story}/{room}"))
}

/// The spots from which a room's views are seen: its two ends, and one for each half of a window between them.
fn viewpoints(story: &Story, room: RoomId) -> Vec<InRoom<SpotId>> {
    let (width, half) = (story.rooms[room].width, f64::from(CANVAS.x) / 2.0);
    let spots = || story.rooms[room].spots.ids().map(|id| InRoom { room, id });
    let nearest = |x: f64| spots().min_by_key(|&spot| (story[spot].at.x - x).abs() as u32);
    let centres = successors(Some(half), |&x| (x < width - half).then(|| (x + half).min(width - half)));
    let mut viewpoints = Vec::from_iter(centres.filter_map(nearest));
    viewpoints.dedup();
    viewpoints
}

/// Each view of each room, early and late.
pub fn named_scenes(stories: &[Story]) -> Vec<(String, Scene)> {
    let rooms = stories.iter().flat_map(|story| story.rooms.ids().map(move |room| (story, room)));
    let views = rooms.flat_map(|(story, room)| viewpoints(story, room).into_iter().map(move |spot| (story, spot)));
    let moments = views.flat_map(|(story, spot)| [When::Early, When::Late].map(|when| (story, spot, when)));
    moments
        .map(|(story, spot, when)| {
            let room = name(story, story.rooms.name(spot.room));
            (format!("{room} at {:.0}, {when:?}", story[spot].at.x), Scene::new(story, &when.state(story, spot)))
        })
        .collect()
}
