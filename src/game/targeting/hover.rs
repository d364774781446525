//! What the pointer is over.

use super::focus::FocusedThing;
use bevy::ecs::query::QueryData;
use bevy::picking::hover::Hovered;
use bevy::picking::pointer::{PointerId, PointerLocation};

use crate::game::input::{Device, UiFocus};
use crate::game::prelude::*;
use crate::game::render::Canvas;

/// An interface node that stands for an item.
#[derive(Component)]
#[require(Hovered, Pickable, DefaultVerb(Verb::LookAt))]
pub struct InventoryItem(pub ItemId);

/// A hotspot or an item, as far as the pointer needs to know it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointerTarget {
    pub noun: Noun,
    pub default_verb: Verb,
    pub stand: Option<StandPoint>,
    pub is_exit: bool,
    pub actor: Option<Entity>,
    /// By keys or a gamepad, which do the obvious thing where a click would only walk.
    pub is_focused: bool,
}

#[derive(QueryData)]
pub struct TargetData {
    what: AnyOf<(&'static Hotspot, &'static InventoryItem)>,
    default_verb: &'static DefaultVerb,
    stand: Option<&'static StandPoint>,
    is_exit: Has<Exit>,
    person: Option<&'static Person>,
}

impl PointerTarget {
    pub(super) fn of(data: <TargetData as QueryData>::Item<'_, '_>) -> Option<Self> {
        let noun = data.what.0.map(|it| Noun::Thing(it.0)).or(data.what.1.map(|it| Noun::Item(it.0)))?;
        let (stand, actor) = (data.stand.copied(), data.person.map(|person| person.actor));
        Some(Self { noun, default_verb: data.default_verb.0, stand, is_exit: data.is_exit, actor, is_focused: false })
    }
}

/// None whenever a click could not act on it.
#[derive(Resource, Default, Deref, PartialEq)]
pub struct Hover(Option<PointerTarget>);

/// Where the mouse is on the canvas.
#[derive(Resource, Default, PartialEq)]
pub struct PointerPosition(pub Vec2);

pub fn plugin(app: &mut App) {
    app.init_resource::<Hover>()
        .init_resource::<PointerPosition>()
        .register_required_components::<Hotspot, Hovered>()
        .register_required_components::<Detail, Hovered>()
        .add_observer(forget_ids)
        .add_systems(Update, (locate_pointer, update_hover).in_set(PresentationSystems::Hover));
}

fn forget_ids(_: On<StoryReloaded>, items: Query<Entity, With<InventoryItem>>, mut commands: Commands) {
    commands.insert_resource(Hover(None));
    items.iter().for_each(|item| _ = commands.entity(item).remove::<InventoryItem>());
}

fn locate_pointer(
    pointers: Query<(&PointerId, &PointerLocation)>,
    canvas: Res<Canvas>,
    mut position: ResMut<PointerPosition>,
) {
    if let Some(mouse) = pointers.iter().find(|(id, _)| id.is_mouse()).and_then(|(_, location)| location.location()) {
        position.set_if_neq(PointerPosition(canvas.locate(mouse.position)));
    }
}

fn update_hover(
    (mode, device): (Res<InputMode>, Res<Device>),
    (widget, thing): (Res<UiFocus>, Res<FocusedThing>),
    targets: Query<(Entity, &Hovered, TargetData)>,
    mut hover: ResMut<Hover>,
) {
    let is_focused = *device != Device::Pointer;
    let is_it =
        |entity, hovered: &Hovered| if is_focused { widget.0.or(thing.0) == Some(entity) } else { hovered.get() };
    let target = targets.iter().find(|&(entity, hovered, _)| is_it(entity, hovered) && mode.moves_hero());
    hover.set_if_neq(Hover(
        target.and_then(|(.., data)| Some(PointerTarget { is_focused, ..PointerTarget::of(data)? })),
    ));
}
