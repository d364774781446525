//! What the pointer is over.

use bevy::{
    picking::{
        hover::Hovered,
        pointer::{PointerId, PointerLocation},
    },
    prelude::*,
};

use super::SceneSurface;
use crate::{
    game::{
        files::StoryReplaced,
        play::Status,
        schedule::{Menu, Screen, Show},
        view::{Canvas, Scroll},
    },
    story::Noun,
};

/// On the canvas.
#[derive(Resource, Default, Clone, Copy, Debug, PartialEq)]
pub struct PointerPosition(pub Option<Vec2>);

#[derive(Resource, Default, Clone, Copy, Debug, PartialEq)]
pub struct Hover(Option<Noun>);

impl Hover {
    pub fn noun(&self) -> Option<Noun> {
        self.0
    }
}

/// An interface node that stands for something, as a slot does for its item.
#[derive(Component, Default, PartialEq)]
#[require(Hovered, Pickable)]
pub struct HoverTarget(pub Option<Noun>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Hover>()
        .init_resource::<PointerPosition>()
        .add_observer(forget)
        .add_systems(Update, (locate, find).chain().in_set(Show::Pointer));
}

fn forget(_: On<StoryReplaced>, mut hover: ResMut<Hover>, mut targets: Query<&mut HoverTarget>) {
    hover.0 = None;
    targets.iter_mut().for_each(|mut target| target.0 = None);
}

fn locate(pointers: Query<(&PointerId, &PointerLocation)>, canvas: Res<Canvas>, mut position: ResMut<PointerPosition>) {
    let mouse = pointers.iter().find(|(id, _)| id.is_mouse()).and_then(|(_, location)| location.location());
    position.set_if_neq(PointerPosition(mouse.map(|location| canvas.locate(location.position))));
}

fn find(
    status: Status,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (position, scroll): (Res<PointerPosition>, Res<Scroll>),
    (scene, targets): (Single<&Hovered, With<SceneSurface>>, Query<(&HoverTarget, &Hovered)>),
    mut hover: ResMut<Hover>,
) {
    let in_scene = position.0.filter(|_| scene.get()).map(|position| scroll.to_room(position).as_dvec2());
    let thing = in_scene.and_then(|point| status.story.thing_at(&status.shown().progress, point)).map(Noun::Thing);
    let in_panel = targets.iter().find(|(_, hovered)| hovered.get()).and_then(|(target, _)| target.0);
    let is_live = *screen == Screen::Playing && *menu == Menu::Closed && status.control().moves_hero();
    hover.set_if_neq(Hover(thing.or(in_panel).filter(|_| is_live)));
}
