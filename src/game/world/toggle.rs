//! Adds or removes a marker component by a condition.

use bevy::prelude::*;

pub trait ToggleMarker {
    fn toggle<C: Component + Default>(&mut self, is_present: bool) -> &mut Self;
}

impl ToggleMarker for EntityCommands<'_> {
    fn toggle<C: Component + Default>(&mut self, is_present: bool) -> &mut Self {
        if is_present { self.try_insert_if_new(C::default()) } else { self.try_remove::<C>() }
    }
}
