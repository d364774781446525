//! The sentence that the player is putting together.

use super::hover::PointerTarget;
use crate::game::input::InputAction;
use crate::game::prelude::*;
use crate::story::Progress;

#[derive(Resource, Default, Clone, Copy, Debug, PartialEq)]
pub struct Selection {
    pub verb: Option<Verb>,
    pub item: Option<ItemId>,
}

/// What a left click on something would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClickOutcome {
    Act(Sentence),
    SelectItem(ItemId),
    WalkTo(Noun),
}

impl Selection {
    pub fn outcome(self, story: &Story, progress: &Progress, target: PointerTarget) -> ClickOutcome {
        let (noun, go) = (target.noun, Sentence::new(Verb::Go, target.noun));
        match (self.verb, self.item, noun) {
            (_, Some(item), _) if noun == Noun::Item(item) => ClickOutcome::Act(Sentence::new(Verb::Use, noun)),
            (verb, Some(item), _) => {
                let natural = if target.actor.is_some() { Verb::Give } else { Verb::Use };
                ClickOutcome::Act(Sentence { verb: verb.unwrap_or(natural), item: Some(item), target: noun })
            }
            (None | Some(Verb::Use | Verb::Give), None, Noun::Item(item)) => ClickOutcome::SelectItem(item),
            (Some(verb), None, _) => ClickOutcome::Act(Sentence::new(verb, noun)),
            (None, None, Noun::Thing(thing)) if story.answers_go(progress, thing) => ClickOutcome::Act(go),
            (None, None, _) if target.is_focused => ClickOutcome::Act(Sentence::new(target.default_verb, noun)),
            (None, None, _) => ClickOutcome::WalkTo(noun),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_observer(select_verb.run_if(is_unpaused).run_if(resource_equals(InputMode::Free)))
        .add_observer(|_: On<StoryReloaded>, mut selection: ResMut<Selection>| *selection = default())
        .add_systems(ReadInput, drop_stale_selection.in_set(InputSystems::Pointer));
}

fn select_verb(action: On<InputAction>, mut selection: ResMut<Selection>) {
    if let InputAction::Verb(verb) = *action {
        *selection = Selection { verb: Some(verb), item: None };
    }
}

pub(super) fn drop_stale_selection(mode: Res<InputMode>, shown: Res<ShownState>, mut selection: ResMut<Selection>) {
    if *mode != InputMode::Free || selection.item.is_some_and(|item| !shown.progress.has(item)) {
        selection.set_if_neq(default());
    }
}
