//! What the player asks for. The pointer, the keys and replay scripts all come in here.

use bevy::{math::DVec2, prelude::*};

use super::{Control, Director, Preferences};
use crate::{
    check::choice,
    game::schedule::{Heed, Tick},
    motion::{Facing, Pace},
    nav::to_a_thousandth,
    replay::{Command, Order},
    story::{Action, Change, Cue, Id, Room, Sentence, State, Story, Verb},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Walk(DVec2, Pace),
    Act(Sentence, Pace),
    /// By the number that `Story::replies` gives.
    Reply(usize),
    Travel(Id<Room>),
    SkipLine,
    SkipScene,
}

impl Intent {
    /// The line of a replay script that does the same. None for an intent that would be ignored.
    pub fn as_command(self, story: &Story, state: &State, control: Control) -> Option<Command> {
        Some(match (self, control) {
            (Self::Walk(to, pace), Control::Free | Control::Racing) => Order::Walk(to_a_thousandth(to)).at(pace),
            (Self::Act(sentence, _), Control::Free) if story.permit(&state.progress, sentence).is_err() => return None,
            (Self::Act(sentence, pace), Control::Free | Control::Racing) => {
                Order::for_sentence(story, sentence).at(pace)
            }
            (Self::Reply(reply), Control::Replies) => Order::Say(choice(story, state, reply)).into(),
            (Self::Travel(room), Control::Free) => Order::Travel(story.rooms.name(room).to_owned()).into(),
            (Self::SkipLine, Control::Scene) => Order::SkipLine.into(),
            (Self::SkipScene, Control::Scene) => Order::SkipScene.into(),
            _ => return None,
        })
    }
}

/// What the hero is on his way to. A new command replaces it, so an old one can never fire.
#[derive(Resource, Default, Debug)]
pub struct Errand {
    pub(super) destination: Option<DVec2>,
    pub sentence: Option<Sentence>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>()
        .init_resource::<Errand>()
        .add_systems(RunFixedMainLoop, heed.in_set(Heed::Intent))
        .add_systems(FixedUpdate, act_on_arrival.in_set(Tick::Story).after(super::trial::judge));
}

fn heed(mut intents: MessageReader<Intent>, preferences: Res<Preferences>, mut director: Director) {
    for &intent in intents.read() {
        let trial = director.state().progress.trial.map(|trial| &director.story.trials[trial]);
        // With relaxed timing a stray double click spills nothing.
        let must_walk = preferences.relaxed_timing && trial.is_some_and(|trial| trial.allows_actions());
        let allowed = |pace| if must_walk { Pace::Walk } else { pace };
        match (intent, director.control()) {
            (Intent::Walk(to, pace), Control::Free | Control::Racing) => {
                director.errand.sentence = None;
                director.send_hero(to, allowed(pace));
            }
            (Intent::Act(sentence, pace), Control::Free) => director.set_out(sentence, allowed(pace)),
            (Intent::Act(sentence, pace), Control::Racing) => director.dash_to(sentence, pace),
            (Intent::Reply(reply), Control::Replies) => _ = director.act(Action::Reply(reply)),
            (Intent::Travel(room), Control::Free) => director.travel(room),
            (Intent::SkipLine, Control::Scene) => director.skip_line(),
            (Intent::SkipScene, Control::Scene) => director.skip_scene(),
            _ => {}
        }
    }
}

fn act_on_arrival(mut director: Director) {
    if director.errand.sentence.is_some() && director.control() == Control::Free && !director.hero().is_moving() {
        director.carry_out();
    }
}

impl Director<'_, '_> {
    fn set_out(&mut self, sentence: Sentence, pace: Pace) {
        let (story, progress) = (self.story.clone(), &self.state().progress);
        if story.permit(progress, sentence).is_err() {
            return;
        }
        let stand =
            sentence.thing().filter(|&thing| story.can_reach(progress, thing)).and_then(|thing| story[thing].stand);
        let leaves_at_once = pace == Pace::Run
            && progress.trial.is_none()
            && sentence.verb == Verb::Go
            && story
                .step(self.state(), Action::Do(sentence))
                .is_ok_and(|step| matches!(step.cues[..], [Cue::Change(Change::Enter(_)), ..]));
        self.errand.sentence = Some(sentence);
        match stand {
            Some(stand) if !leaves_at_once => self.send_hero(story[stand].at, pace),
            _ => self.with_hero(|hero| hero.stop()),
        }
    }

    /// In a race, a click on a thing only means that he should get there.
    fn dash_to(&mut self, sentence: Sentence, pace: Pace) {
        if let Some(thing) = sentence.thing().map(|thing| &self.story[thing]) {
            self.send_hero(thing.stand.map_or(thing.centre(), |stand| self.story[stand].at), pace);
        }
    }

    /// Faces the thing, and takes the story's step.
    fn carry_out(&mut self) {
        let Some(sentence) = self.errand.sentence.take() else { return };
        if let Some(thing) = sentence.thing().map(|thing| &self.story[thing]) {
            let position = self.hero().position;
            let stand = thing.stand.map(|stand| &self.story[stand]).filter(|stand| stand.at.distance(position) < 1.0);
            let facing = stand.map_or_else(|| Facing::towards(thing.centre() - position), |stand| stand.face);
            self.with_hero(|hero| hero.facing = facing);
        }
        // The thing may have gone while he walked, and then there is nothing to do.
        let _ = self.act(Action::Do(sentence));
    }

    /// Takes the exits to a room unseen, and shows only the last.
    fn travel(&mut self, room: Id<Room>) {
        let Some(way) = self.story.travel(self.state(), room) else { return };
        self.errand.sentence = None;
        self.with_hero(|hero| hero.stop());
        for (left, sentence) in (0..way.len()).rev().zip(way) {
            match self.story.step(self.state(), Action::Do(sentence)) {
                Ok(step) if left == 0 => self.play(step),
                Ok(step) => self.playthrough.state = step.state,
                Err(_) => {}
            }
        }
    }
}
