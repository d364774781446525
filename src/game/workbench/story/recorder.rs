//! Records play as a replay script, in the folder of saves.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::{
    game::{
        play::{Body, Control, Errand, Hero, Intent, Notice, Saves, Start, Status},
        schedule::{Heed, Tick, has_loaded, is_playing},
        workbench::Desk,
    },
    replay::{Doing, Expectation, Order, Recording, script},
    source::{Problem, log, write_atomically},
    storage::{SavedGame, Slot},
};

#[derive(Resource, Default)]
pub struct Recorder(Option<Take>);

struct Take {
    path: PathBuf,
    recording: Recording,
    /// Whether the game has been set to where the script begins.
    has_begun: bool,
}

impl Recorder {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// A script starts a new game, so one that starts elsewhere loads a save first. Play must restart just as it will.
    pub fn start(&mut self, saves: &Saves, from: Option<SavedGame>) -> Result<Start, Problem> {
        let path_of = |slot: &Slot| saves.path_of(slot).with_file_name(format!("{}.txt", slot.name()));
        let is_free = |slot: &Slot| !saves.path_of(slot).exists() && !path_of(slot).exists();
        let slot = (1..=u16::MAX).map(|number| Slot::named(&format!("recording-{number}"))).find(is_free);
        let slot = slot.ok_or_else(|| Problem::in_file("the folder of saves", "there are too many recordings"))?;
        let mut recording = Recording::default();
        if let Some(game) = &from {
            saves.save(&slot, game)?;
            recording.note(Order::Load(slot.name().to_owned()));
        }
        self.0 = Some(Take { path: path_of(&slot), recording, has_begun: false });
        Ok(from.map_or(Start::PastOpening(None), |game| Start::Resume(Box::new(game))))
    }

    /// Writes the script, which ends by expecting a room if one is given.
    pub fn stop(&mut self, desk: &mut Desk, room: Option<&str>) {
        match self.finish(room) {
            Some(Ok(news)) => desk.tell(news),
            Some(Err(problem)) => desk.complain(problem),
            None => {}
        }
    }

    fn finish(&mut self, room: Option<&str>) -> Option<Result<String, Problem>> {
        let Take { path, mut recording, .. } = self.0.take()?;
        room.into_iter().for_each(|room| recording.note(Order::Expect(Expectation::Room(room.to_owned()))));
        let name = path.display().to_string();
        Some(match write_atomically(&path, script(&recording.finish()).as_bytes()) {
            Ok(()) => {
                log(format_args!("recorded {name}"));
                Ok(format!("Recorded {name}"))
            }
            Err(error) => Err(Problem::unwritten(&path, error)),
        })
    }
}

pub fn plugin(app: &mut App) {
    let is_on = |recorder: Res<Recorder>| recorder.is_on();
    app.init_resource::<Recorder>()
        .add_systems(RunFixedMainLoop, listen.after(Heed::Session).before(Heed::Intent).run_if(has_loaded))
        .add_systems(FixedUpdate, count.after(Tick::Settle).run_if(is_on.and_then(is_playing)))
        .add_systems(Last, keep_on_exit.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>));
}

pub fn remind(recorder: Res<Recorder>, mut desk: ResMut<Desk>) {
    if recorder.is_on() {
        desk.reminder(1, "Recording (F3)");
    }
}

/// Writes down the intents that the game is about to heed. Loading another game ends the recording.
fn listen(
    (mut intents, mut starts): (MessageReader<Intent>, MessageReader<Start>),
    status: Status,
    mut recorder: ResMut<Recorder>,
    mut notices: MessageWriter<Notice>,
) {
    let (intents, has_started): (Vec<_>, _) = (intents.read().collect(), starts.read().count() > 0);
    let Some(take) = &mut recorder.0 else { return };
    if has_started && std::mem::replace(&mut take.has_begun, true) {
        notices.write_batch(recorder.finish(None).map(|outcome| outcome.map_or_else(Notice::from, Notice)));
        return;
    }
    // A script watches each scene to its end, so skipping is left out.
    for intent in intents.into_iter().filter(|_| status.control() != Control::Scene) {
        let command = intent.as_command(&status.story, &status.playthrough.state, status.control());
        command.into_iter().for_each(|command| take.recording.give(command));
    }
}

fn count(status: Status, errand: Res<Errand>, hero: Single<&Body, With<Hero>>, mut recorder: ResMut<Recorder>) {
    let doing = match status.control() {
        Control::Scene => Doing::Watching,
        _ if errand.sentence.is_some() || hero.walker.is_moving() => Doing::Moving,
        _ => Doing::Resting,
    };
    recorder.0.iter_mut().for_each(|take| take.recording.tick(doing));
}

fn keep_on_exit(mut recorder: ResMut<Recorder>) {
    if let Some(Err(problem)) = recorder.finish(None) {
        log(problem.report());
    }
}
