//! Plays the story's cues one after another.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::{Director, Happening, Preferences};
use crate::{
    game::schedule::Tick,
    motion::{Pace, TICK},
    nav::Path,
    storage::TextSpeed,
    story::{Change, Character, Cue, Id, InRoom, Line, Spot},
};

/// What is taking time now.
#[derive(Clone, Debug, PartialEq)]
pub enum Beat {
    Line(Id<Line>),
    Walk(Id<Character>, InRoom<Spot>),
    Gesture(Id<Character>, Arc<str>),
    Pause,
    Card {
        title: Arc<str>,
        subtitle: Arc<str>,
    },
    /// The cue that follows is a cut.
    FadeOut,
    FadeIn,
}

#[derive(Resource, Default, Debug)]
pub struct Script {
    cues: VecDeque<Cue>,
    beat: Option<Beat>,
    elapsed: f64,
    length: f64,
    is_running: bool,
}

impl Script {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn beat(&self) -> Option<&Beat> {
        self.beat.as_ref()
    }

    /// How long the beat has lasted, in seconds.
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// How much of the beat is over, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        if self.elapsed < self.length { self.elapsed / self.length } else { 1.0 }
    }

    /// Whether the speaker is still moving their lips. They stop a little before their words go.
    pub fn is_mouthing(&self) -> bool {
        self.share_done() < 0.8
    }

    pub(super) fn queue(&mut self, cues: Vec<Cue>) {
        self.cues.extend(cues);
        self.is_running = true;
    }

    pub(super) fn hold(&mut self, beat: Beat, length: f64) {
        (self.beat, self.elapsed, self.length, self.is_running) = (Some(beat), 0.0, length, true);
    }

    /// Where the rest of the scene leaves someone, if it moves them.
    pub(super) fn last_spot_of(&self, hero: Id<Character>) -> Option<InRoom<Spot>> {
        let later = self.cues.iter().rev().find_map(|cue| match cue {
            Cue::Change(Change::Stand(spot) | Change::Enter(spot)) => Some(*spot),
            _ => None,
        });
        later.or(if let Some(Beat::Walk(who, to)) = self.beat { (who == hero).then_some(to) } else { None })
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Script>().add_systems(FixedUpdate, advance.in_set(Tick::Script));
}

fn advance(mut director: Director, preferences: Res<Preferences>) {
    if !director.script.is_running {
        return;
    }
    director.script.elapsed += TICK;
    while director.beat_is_over(&preferences) {
        let just_faded = director.end_beat() == Some(Beat::FadeOut);
        let fade_time = director.tuning.staging.fade_time;
        match director.script.cues.pop_front() {
            Some(cue) if is_cut(&cue) && !just_faded => {
                director.script.cues.push_front(cue);
                director.script.hold(Beat::FadeOut, fade_time);
            }
            // One cutaway goes straight on to the next.
            Some(Cue::CutBack) if matches!(director.script.cues.front(), Some(Cue::CutAway(_))) => {
                director.script.hold(Beat::FadeOut, 0.0)
            }
            Some(cue) => director.start_cue(cue),
            None => return director.end_scene(),
        }
    }
}

fn is_cut(cue: &Cue) -> bool {
    matches!(cue, Cue::Change(Change::Enter(_)) | Cue::CutAway(_) | Cue::CutBack)
}

impl Director<'_, '_> {
    fn beat_is_over(&self, preferences: &Preferences) -> bool {
        let (script, staging) = (&self.script, &self.tuning.staging);
        match (&script.beat, preferences.text_speed) {
            (None, _) => true,
            (Some(Beat::Walk(who, _)), _) => !self.walker_of(*who).is_moving(),
            (Some(Beat::Line(_)), TextSpeed::WaitForClick) => false,
            (Some(Beat::Line(_)), TextSpeed::Slow) => script.elapsed >= script.length * staging.slow_text_factor,
            (Some(Beat::Line(_)), TextSpeed::Fast) => script.elapsed >= script.length * staging.fast_text_factor,
            _ => script.elapsed >= script.length,
        }
    }

    /// Leaves things as they are when the beat has run its course.
    fn end_beat(&mut self) -> Option<Beat> {
        let beat = self.script.beat.take();
        if let Some(Beat::Walk(who, to)) = beat {
            let (end, facing) =
                (self.walker_of(who).destination().unwrap_or(self.walker_of(who).position), self.story[to].face);
            self.direct(who, |_, body| body.put(end, facing));
        }
        beat
    }

    fn start_cue(&mut self, cue: Cue) {
        let (story, tuning) = (self.story.clone(), self.tuning.clone());
        if is_cut(&cue) {
            self.script.hold(Beat::FadeIn, tuning.staging.fade_time);
        }
        match cue {
            Cue::Change(change) => self.show_change(&change),
            Cue::Say(id) => {
                let (line, speaker) = (&story.lines[id], &story.characters[story.lines[id].who]);
                self.happenings.write(Happening::Said { who: speaker.name.clone(), text: line.text.clone() });
                self.script.hold(Beat::Line(id), tuning.staging.line_time.get_result(line.text.chars().count() as f64));
            }
            Cue::Walk { who, to } if to.room == self.stage.room => self.walk_to(who, to),
            Cue::Put { who, at } if at.room == self.stage.room => self.direct(who, |actor, body| {
                actor.take_direction(true);
                body.put(story[at].at, story[at].face);
            }),
            Cue::Walk { .. } | Cue::Put { .. } => {}
            Cue::Remove(who) => self.direct(who, |actor, _| actor.take_direction(false)),
            Cue::Face(who, facing) => self.direct(who, |actor, body| {
                actor.is_directed = true;
                body.walker.facing = facing;
            }),
            Cue::Play { who, clip, seconds } => self.script.hold(Beat::Gesture(who, clip), seconds),
            Cue::Wait(seconds) => self.script.hold(Beat::Pause, seconds),
            Cue::Sound(path) => _ = self.happenings.write(Happening::Sound(path)),
            Cue::Card { title, subtitle } => self.script.hold(Beat::Card { title, subtitle }, tuning.staging.card_time),
            Cue::CutAway(spot) => self.cut_to(Some(spot)),
            Cue::CutBack => self.cut_to(None),
        }
    }

    fn show_change(&mut self, change: &Change) {
        let story = self.story.clone();
        let solved = |shown: &_| story.puzzles.values().filter(|puzzle| puzzle.done.holds(shown)).count();
        let (solved_before, solved_in_the_end) = (solved(&self.playthrough.shown), solved(self.state()));
        self.playthrough.shown.apply(&story, change);
        if solved_before < solved(&self.playthrough.shown) && solved_before < solved_in_the_end {
            self.happenings.write(Happening::SolvedPuzzle);
        }
        match *change {
            Change::Get(_) => _ = self.happenings.write(Happening::GotItem),
            Change::Enter(spot) => {
                self.direct(story.hero, |_, body| body.put(story[spot].at, story.arrival_facing(spot)));
                self.cut_to(None);
                self.happenings.write(Happening::EnteredRoom);
            }
            _ => {}
        }
    }

    fn walk_to(&mut self, who: Id<Character>, to: InRoom<Spot>) {
        let (from, goal) = (self.walker_of(who).position, self.story[to].at);
        let room = &self.story.rooms[to.room];
        // Others may walk where the hero may not, such as behind a counter.
        let path = if who == self.story.hero {
            room.layout(&self.playthrough.shown.progress).floor.path(from, goal)
        } else {
            None
        };
        let path =
            path.or_else(|| room.widest_layout().floor.path(from, goal)).unwrap_or(Path { points: vec![from, goal] });
        self.direct(who, |actor, body| {
            if !actor.is_on_stage {
                body.put(goal, body.walker.facing);
            } else {
                body.walker.follow(path, Pace::Walk);
            }
            actor.take_direction(true);
        });
        self.script.hold(Beat::Walk(who, to), 0.0);
    }

    pub(super) fn end_scene(&mut self) {
        *self.script = Script::default();
        self.playthrough.shown = self.state().clone();
        let hero = self.story.hero;
        for (mut actor, _) in &mut self.actors {
            actor.is_directed = false;
            actor.is_on_stage |= actor.who == hero;
        }
        self.return_to_floor();
    }

    pub(super) fn skip_line(&mut self) {
        if matches!(self.script.beat, Some(Beat::Line(_) | Beat::Card { .. })) {
            self.end_beat();
        }
    }

    /// Plays every cue that is left in no time, so that the outcome is that of watching them.
    pub(super) fn skip_scene(&mut self) {
        if !self.script.is_running {
            return;
        }
        self.end_beat();
        while let Some(cue) = self.script.cues.pop_front() {
            if !matches!(cue, Cue::Sound(_)) {
                self.start_cue(cue);
                self.end_beat();
                self.place_cast(true);
            }
        }
        self.end_scene();
        self.place_cast(true);
    }
}
