//! The sentence that the player is putting together.

use bevy::prelude::*;

use crate::{
    game::{
        files::StoryReplaced,
        play::{Control, Status},
        schedule::Heed,
    },
    story::{Id, Item, Noun, Progress, Sentence, Story, Verb},
};

#[derive(Resource, Default, Clone, Copy, Debug, PartialEq)]
pub struct Selection {
    pub verb: Option<Verb>,
    pub item: Option<Id<Item>>,
}

/// What a left click on something would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    Act(Sentence),
    TakeInHand(Id<Item>),
    WalkTo(Noun),
}

impl Selection {
    pub fn offer(self, story: &Story, progress: &Progress, noun: Noun) -> Offer {
        let go = Sentence::new(Verb::Go, noun);
        let thing = noun.thing().map(|thing| &story[thing]);
        match (self.verb, self.item, noun) {
            (_, Some(item), _) if noun == Noun::Item(item) => Offer::Act(Sentence::new(Verb::Use, noun)),
            (verb, Some(item), _) => {
                let natural = if thing.is_some_and(|thing| thing.who.is_some()) { Verb::Give } else { Verb::Use };
                Offer::Act(Sentence { verb: verb.unwrap_or(natural), item: Some(item), target: noun })
            }
            (None | Some(Verb::Use | Verb::Give), None, Noun::Item(item)) => Offer::TakeInHand(item),
            (Some(verb), None, _) => Offer::Act(Sentence::new(verb, noun)),
            (None, None, _)
                if thing.is_some_and(|thing| thing.exit.is_some()) || story.rule_for(progress, go).is_some() =>
            {
                Offer::Act(go)
            }
            (None, None, _) => Offer::WalkTo(noun),
        }
    }

    /// What a right click does.
    pub fn default_verb(story: &Story, noun: Noun) -> Verb {
        noun.thing().map_or(Verb::LookAt, |thing| story[thing].default_verb)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_observer(|_: On<StoryReplaced>, mut selection: ResMut<Selection>| *selection = default())
        .add_systems(RunFixedMainLoop, drop_stale.in_set(Heed::Input).before(super::clicks::interpret));
}

fn drop_stale(status: Status, mut selection: ResMut<Selection>) {
    if status.control() != Control::Free || selection.item.is_some_and(|item| !status.shown().progress.has(item)) {
        selection.set_if_neq(default());
    }
}
