//! The key or button that stands for a click on what has the focus.

use std::time::Duration;

use super::focus::FocusedThing;
use super::hover::Hover;
use super::selection::{ClickOutcome, Selection};
use crate::game::input::{HeldActions, InputAction, UiFocus};
use crate::game::prelude::*;
use crate::game::story::Intent;

/// This may be a detail of a close-up, for the hero to look at.
#[derive(Event)]
pub struct DetailChosen(pub Entity);

pub fn plugin(app: &mut App) {
    app.add_observer(confirm.run_if(is_unpaused));
}

fn confirm(
    action: On<InputAction>,
    (story, tuning, shown, mode): (Res<LoadedStory>, Res<LoadedTuning>, Res<ShownState>, Res<InputMode>),
    (hover, widget, thing, held): (Res<Hover>, Res<UiFocus>, Res<FocusedThing>, Res<HeldActions>),
    (time, mut skipped_at): (Res<Time<Real>>, Local<Option<Duration>>),
    (mut selection, mut intents): (ResMut<Selection>, MessageWriter<Intent>),
    mut commands: Commands,
) {
    if *action != InputAction::Confirm {
        return;
    }
    let is_hasty = skipped_at.is_some_and(|at| (time.elapsed() - at).as_secs_f64() < tuning.staging.double_click_time);
    match (*mode, hover.map(|target| selection.outcome(&story, &shown.progress, target))) {
        (InputMode::Cutscene, _) => {
            *skipped_at = Some(time.elapsed());
            intents.write(Intent::SkipLine);
        }
        (InputMode::Racing, _) => {
            let finish = shown.progress.trial.and_then(|trial| story.trials[trial].finish());
            intents.write_batch(finish.map(|finish| Intent::Walk(story[finish].at, held.pace())));
        }
        // A press too many, at the end of a speech, would start it all again.
        _ if is_hasty => {}
        (InputMode::Free, Some(ClickOutcome::SelectItem(item))) => selection.item = Some(item),
        (InputMode::Free, Some(ClickOutcome::Act(sentence))) => {
            *selection = default();
            intents.write(Intent::Act(sentence, held.pace()));
        }
        (InputMode::Free, None) if widget.0.is_none() => {
            thing.0.into_iter().for_each(|it| commands.trigger(DetailChosen(it)))
        }
        _ => {}
    }
}
