//! The thing that keys or a gamepad point at: the nearest while the hero is steered, or else the one stepped to.

use bevy::ecs::system::SystemParam;

use crate::game::input::{Device, InputAction, PanelFocus, Steering};
use crate::game::prelude::*;

/// A hotspot, or a detail of a close-up. A new room begins with none, so that one press too many cannot leave it again.
#[derive(Resource, Default, PartialEq)]
pub struct FocusedThing(pub Option<Entity>);

#[derive(SystemParam)]
struct Things<'w, 's> {
    shapes: Query<'w, 's, (Entity, &'static HitShape, Option<&'static StandPoint>, Has<Detail>, Has<Person>)>,
    close_ups: Query<'w, 's, (), With<CloseUp>>,
    hero: Single<'w, 's, &'static Position, With<Hero>>,
}

impl Things<'_, '_> {
    /// From left to right, each with its distance from the hero.
    fn in_order(&self) -> Vec<(Entity, f64)> {
        let mut all =
            Vec::from_iter(self.shapes.iter().filter(|&(.., is_detail, _)| is_detail != self.close_ups.is_empty()));
        all.sort_by(|a, b| a.1.centre.x.total_cmp(&b.1.centre.x).then(a.1.centre.y.total_cmp(&b.1.centre.y)));
        let distance = |(entity, shape, stand, _, is_person): (_, &HitShape, Option<&StandPoint>, _, bool)| {
            (entity, stand.filter(|_| !is_person).map_or(shape.centre, |stand| stand.at).distance(self.hero.0))
        };
        all.into_iter().map(distance).collect()
    }

    fn nearest(&self) -> Option<Entity> {
        self.in_order().into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(entity, _)| entity)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<FocusedThing>()
        .add_observer(step.run_if(is_unpaused).run_if(resource_equals(InputMode::Free)))
        .add_systems(Update, follow_hero.before(PresentationSystems::Hover).run_if(is_unpaused));
}

fn step(action: On<InputAction>, things: Things, (mut focused, mut panel): (ResMut<FocusedThing>, ResMut<PanelFocus>)) {
    match *action {
        InputAction::TogglePanel => panel.0 = !panel.0,
        InputAction::Step(by) => {
            let all = things.in_order();
            let position = all.iter().position(|&(entity, _)| Some(entity) == focused.0);
            (focused.0, panel.0) =
                (position.map(|at| all[by.from(at, all.len())].0).or_else(|| things.nearest()), false);
        }
        _ => {}
    }
}

fn follow_hero(
    (device, steering, mode): (Res<Device>, Res<Steering>, Res<InputMode>),
    things: Things,
    (mut focused, mut panel): (ResMut<FocusedThing>, ResMut<PanelFocus>),
) {
    if *mode != InputMode::Free || *device == Device::Pointer {
        panel.set_if_neq(PanelFocus(false));
    }
    let kept = focused.0.filter(|&kept| *device != Device::Pointer && things.in_order().iter().any(|it| it.0 == kept));
    let is_steered = steering.0.is_some() && *mode == InputMode::Free && !panel.0;
    focused.set_if_neq(FocusedThing(if is_steered { things.nearest() } else { kept }));
}
