//! Reaches buttons, items and sliders by keys or a gamepad.
//!
//! Bevy's own focus is left to the text fields: its buttons answer to fixed keys, and these can be rebound.

use bevy::ecs::system::SystemParam;
use bevy::input_focus::directional_navigation::{AutoNavigationConfig, FocusableArea};
use bevy::input_focus::navigator::find_best_candidate;
use bevy::math::CompassOctant;
use bevy::ui::InteractionDisabled;
use bevy::ui_widgets::{Slider, SliderStep, SliderValue, ValueChange};

use super::button::OnActivate;
use super::layout::{CORAL, UiLayer, node_at, rounded};
use super::list::{ScrollBy, ScrollList};
use crate::game::input::{Device, InputAction, PanelFocus, UiFocus};
use crate::game::prelude::*;
use crate::game::render::visible_if;
use crate::game::targeting::InventoryItem;

/// For each press, on a page with nothing more to focus that way.
const ROWS_SCROLLED: f32 = 4.0;

/// The focus stays within the frontmost of these.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum FocusScope {
    Always,
    /// Only while the player has left the scene for it.
    Panel,
}

/// Where the focus begins in its scope, if not at the top left.
#[derive(Component, Default)]
pub struct FirstFocus;

#[derive(Component)]
struct FocusRing;

#[derive(SystemParam)]
struct Focusables<'w, 's> {
    panel: Res<'w, PanelFocus>,
    scopes: Query<'w, 's, (Entity, &'static FocusScope, &'static GlobalZIndex, &'static InheritedVisibility)>,
    children: Query<'w, 's, &'static Children>,
    parents: Query<'w, 's, &'static ChildOf>,
    lists: Query<'w, 's, (), With<ScrollList>>,
    places: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
    widgets: Query<
        'w,
        's,
        &'static InheritedVisibility,
        (Or<(With<OnActivate>, With<Slider>, With<InventoryItem>)>, Without<InteractionDisabled>, Without<ScrollBy>),
    >,
}

impl Focusables<'_, '_> {
    fn scope(&self) -> Option<(Entity, FocusScope)> {
        let open = self
            .scopes
            .iter()
            .filter(|&(_, &kind, _, seen)| seen.get() && (kind == FocusScope::Always || self.panel.0));
        open.max_by_key(|(.., depth, _)| depth.0).map(|(scope, &kind, ..)| (scope, kind))
    }

    /// In the canvas's units.
    fn bounds(&self, entity: Entity) -> Option<Rect> {
        let (node, place) = self.places.get(entity).ok().filter(|(node, _)| !node.is_empty())?;
        Some(Rect::from_center_size(
            place.translation * node.inverse_scale_factor(),
            node.size() * node.inverse_scale_factor(),
        ))
    }

    fn list_of(&self, entity: Entity) -> Option<Entity> {
        self.parents.iter_ancestors(entity).find(|&ancestor| self.lists.contains(ancestor))
    }

    fn all(&self) -> Vec<FocusableArea> {
        let within = self.scope().into_iter().flat_map(|(scope, _)| self.children.iter_descendants_depth_first(scope));
        let area =
            |entity| self.bounds(entity).map(|it| FocusableArea { entity, position: it.center(), size: it.size() });
        within.filter(|&entity| self.widgets.get(entity).is_ok_and(|seen| seen.get())).filter_map(area).collect()
    }

    /// A list is gone through before it is left, and is entered only by a row that is in view.
    fn neighbour(&self, from: Entity, way: Direction) -> Option<Entity> {
        let (own, others): (Vec<_>, Vec<_>) =
            self.all().into_iter().partition(|it| self.list_of(it.entity) == self.list_of(from));
        let is_in_view = |area: &FocusableArea| {
            self.list_of(area.entity).and_then(|list| self.bounds(list)).is_none_or(|list| list.contains(area.position))
        };
        let origin = own.iter().find(|area| area.entity == from)?;
        let way = CompassOctant::from(Dir2::new(way.vector().as_vec2() * Vec2::new(1.0, -1.0)).ok()?);
        let best = |areas: &[FocusableArea], min_alignment_factor| {
            find_best_candidate(origin, way, areas, &AutoNavigationConfig { min_alignment_factor, ..default() })
        };
        let in_view = Vec::from_iter(own.iter().chain(&others).filter(|area| is_in_view(area)).cloned());
        let is_vertical = matches!(way, CompassOctant::North | CompassOctant::South);
        let within_list = self.list_of(from).and_then(|_| best(&own, if is_vertical { 0.0 } else { 0.1 }));
        within_list.or_else(|| best(&in_view, 0.1)).or_else(|| best(&in_view, 0.0))
    }
}

pub(super) fn plugin(app: &mut App) {
    let ring = (FocusRing, Node::default(), Outline::new(px(3), px(1), CORAL), UiLayer::Banner.z(), Visibility::Hidden);
    app.world_mut().spawn(ring);
    // After layout, when a page that has been written anew has its places.
    app.add_observer(move_focus)
        .add_observer(activate_focused)
        .add_systems(Last, (keep_focus, scroll_to_focus, place_ring).chain());
}

/// A widget that has been replaced hands the focus to the one that now stands nearest.
fn keep_focus(
    (device, focusables, first): (Res<Device>, Focusables, Query<(), With<FirstFocus>>),
    (mut focus, mut last): (ResMut<UiFocus>, Local<Option<(Entity, Vec2)>>),
) {
    let (all, scope) =
        (if *device == Device::Pointer { Vec::new() } else { focusables.all() }, focusables.scope().map(|it| it.0));
    let earlier = last.filter(|&(earlier, _)| Some(earlier) == scope).map(|(_, position)| position);
    let rank = |area: &&FocusableArea| {
        let (corner, distance) =
            (area.position - area.size / 2.0, earlier.map_or(0.0, |it| it.distance(area.position)));
        (focus.0 != Some(area.entity), distance as u32, !first.contains(area.entity), corner.y as i32, corner.x as i32)
    };
    let best = all.iter().min_by_key(rank);
    *last = scope.zip(best.map(|area| area.position));
    focus.set_if_neq(UiFocus(best.map(|area| area.entity)));
}

fn move_focus(
    action: On<InputAction>,
    (focusables, sliders): (Focusables, Query<(&SliderValue, &SliderStep)>),
    mut focus: ResMut<UiFocus>,
    mut commands: Commands,
) {
    let Some((from, (scope, kind))) = focus.0.zip(focusables.scope()) else { return };
    match *action {
        InputAction::Move(way @ (Direction::Left | Direction::Right)) if let Ok((value, step)) = sliders.get(from) => {
            let value = (value.0 + step.0 * way.vector().x as f32).clamp(0.0, 1.0);
            commands.trigger(ValueChange { source: from, value, is_final: true });
        }
        InputAction::Move(way) => match focusables.neighbour(from, way) {
            Some(next) => focus.0 = Some(next),
            None => {
                let lists = focusables.children.iter_descendants(scope).filter(|&it| focusables.lists.contains(it));
                lists.for_each(|list| commands.trigger(ScrollBy { list, rows: ROWS_SCROLLED * way.vector().y as f32 }));
            }
        },
        InputAction::Step(by) if kind == FocusScope::Always => {
            let all = focusables.all();
            focus.0 = all.iter().position(|area| area.entity == from).map(|at| all[by.from(at, all.len())].entity);
        }
        _ => {}
    }
}

fn activate_focused(action: On<InputAction>, focus: Res<UiFocus>, buttons: Query<&OnActivate>, mut commands: Commands) {
    if let Some(button) = focus.0.filter(|_| *action == InputAction::Confirm).and_then(|it| buttons.get(it).ok()) {
        button.run(&mut commands);
    }
}

fn scroll_to_focus((focus, focusables): (Res<UiFocus>, Focusables), mut positions: Query<&mut ScrollPosition>) {
    let Some((focused, list)) =
        focus.0.filter(|_| focus.is_changed()).and_then(|it| Some((it, focusables.list_of(it)?)))
    else {
        return;
    };
    if let (Some(own), Some(view), Ok(mut position)) =
        (focusables.bounds(focused), focusables.bounds(list), positions.get_mut(list))
    {
        position.y += (own.min.y - view.min.y).min(0.0) + (own.max.y - view.max.y).max(0.0);
    }
}

fn place_ring(
    (focus, focusables): (Res<UiFocus>, Focusables),
    mut ring: Single<(&mut Node, &mut Visibility), With<FocusRing>>,
) {
    let bounds = focus.0.and_then(|focused| focusables.bounds(focused));
    ring.1.set_if_neq(visible_if(bounds.is_some()));
    if let Some(bounds) = bounds {
        ring.0.set_if_neq(rounded(6.0, node_at(bounds.min.x, bounds.min.y, bounds.width(), bounds.height())));
    }
}
