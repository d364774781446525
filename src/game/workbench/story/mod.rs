//! The story tools: any room, item, flag or puzzle in one click. They stand at the top, and leave the verbs free.

mod recorder;

use bevy::{ecs::system::SystemParam, prelude::*};
use recorder::Recorder;

use super::{Bench, Desk, Tool, widgets::Look};
use crate::{
    game::{
        files::Findings,
        play::{Autosave, Director, Saves, Start},
    },
    media::{
        palette::{FADED, SEA},
        sketch::{Align, Frame, Type},
    },
    story::{Change, Effect, Id, Table},
};

const BENCH: Frame = Frame::new(0.0, 0.0, 1280.0, 258.0);
const HELP: &str = "Click a room to go there, an item or a flag to switch it, or a puzzle to jump to its start. \
                    Your autosave is left alone from then on.";

/// The first row in view of each list.
#[derive(Default)]
struct Scrolled {
    rooms: usize,
    items: usize,
    flags: usize,
    puzzles: usize,
}

/// What a designer's shortcut touches.
#[derive(SystemParam)]
struct Shortcuts<'w, 's> {
    director: Director<'w, 's>,
    starts: MessageWriter<'w, Start>,
    recorder: ResMut<'w, Recorder>,
    saves: Res<'w, Saves>,
    commands: Commands<'w, 's>,
}

impl Shortcuts<'_, '_> {
    /// From here on this is not the player's game, and no script could follow it.
    fn leave_the_rules(&mut self, desk: &mut Desk) {
        self.commands.remove_resource::<Autosave>();
        self.recorder.stop(desk, None);
    }

    fn impose(&mut self, desk: &mut Desk, changes: impl IntoIterator<Item = Change>) {
        self.leave_the_rules(desk);
        self.director.impose(&changes.into_iter().map(Effect::change).collect::<Vec<_>>());
    }
}

pub fn plugin(app: &mut App) {
    let tool = (bench, lists).chain().run_if(Tool::Story.is_open());
    app.add_plugins(recorder::plugin).add_systems(Update, (tool, recorder::remind).chain().in_set(Bench::Story));
}

fn bench(mut desk: ResMut<Desk>, mut game: Shortcuts) {
    desk.bench(BENCH, HELP);
    let (left, right) = (BENCH.part(946.0, 5.0, 160.0, 23.0), BENCH.part(1110.0, 5.0, 160.0, 23.0));
    if game.recorder.is_on() {
        if desk.button(right, "Stop recording", Look::Chosen) {
            let room = game.director.story.rooms.name(game.director.state().progress.place.room);
            game.recorder.stop(&mut desk, Some(room));
        }
        return;
    }
    let (anew, from_here) =
        (desk.button(left, "Record a new game", Look::Plain), desk.button(right, "Record from here", Look::Plain));
    if anew || from_here {
        match game.recorder.start(&game.saves, from_here.then(|| game.director.saved_game())) {
            Ok(start) => {
                game.commands.remove_resource::<Autosave>();
                game.starts.write(start);
                desk.tell("Recording. Play on, with this tool open or shut.");
            }
            Err(problem) => desk.complain(problem),
        }
    }
}

/// Lists a table by the alphabet, and gives the id that was clicked.
fn pick<T>(
    desk: &mut Desk,
    (frame, title): (Frame, &str),
    first: &mut usize,
    table: &Table<T>,
    is_on: impl Fn(Id<T>) -> bool,
) -> Option<Id<T>> {
    let mut ids: Vec<_> = table.ids().collect();
    ids.sort_by_key(|&id| table.name(id));
    let rows = desk.list(frame, title, first, ids).into_iter();
    rows.fold(None, |picked, (id, row)| desk.row(row, table.name(id), is_on(id)).then_some(id).or(picked))
}

fn lists(mut desk: ResMut<Desk>, mut game: Shortcuts, mut findings: ResMut<Findings>, mut first: Local<Scrolled>) {
    let (desk, story, now) = (&mut *desk, game.director.story.clone(), game.director.state().progress.clone());
    let column = |x, width| BENCH.part(x, 34.0, width, 198.0);
    if let Some(room) =
        pick(desk, (column(10.0, 240.0), "Rooms"), &mut first.rooms, &story.rooms, |it| it == now.place.room)
    {
        match story.way_into(room) {
            Some(spot) => game.impose(desk, [Change::Topic(None), Change::Trial(None), Change::Enter(spot)]),
            None => desk.complain("That room has no spot on its floor to arrive at."),
        }
    }
    if let Some(item) = pick(desk, (column(258.0, 240.0), "Items"), &mut first.items, &story.items, |it| now.has(it)) {
        game.impose(desk, [if now.has(item) { Change::Lose(item) } else { Change::Get(item) }]);
    }
    if let Some(flag) = pick(desk, (column(506.0, 280.0), "Flags"), &mut first.flags, &story.flags, |it| now.is_set(it))
    {
        game.impose(desk, [if now.is_set(flag) { Change::Clear(flag) } else { Change::Set(flag) }]);
    }

    findings.request();
    let proof = findings.report().and_then(|report| report.proof.as_ref());
    let puzzles = story.puzzles.iter().collect();
    for ((id, puzzle), row) in desk.list(column(794.0, 476.0), "Puzzles", &mut first.puzzles, puzzles) {
        let start = proof.and_then(|proof| proof.puzzle_starts.get(id.index())?.as_ref());
        let is_picked = desk.row(row, &puzzle.name, false);
        let (note, paint) = match start {
            _ if puzzle.done.allows(&now) => ("done", SEA),
            Some(_) => ("", FADED),
            None if findings.is_checking() => ("finding the way…", FADED),
            None => ("no way there", FADED),
        };
        desk.sketch.words(row.inset(6.0, 0.0), note, Type::italic(14.0, paint).aligned(Align::Right));
        match start.filter(|_| is_picked) {
            Some(state) => {
                desk.tell(format!("At the start of \"{}\".", puzzle.name));
                game.leave_the_rules(desk);
                game.starts.write(Start::From(Box::new(state.clone())));
            }
            None if is_picked => desk.complain("The checker has not found a way to that puzzle."),
            None => {}
        }
    }
}
