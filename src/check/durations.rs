//! Curves that are legal, but make something last so long that the game is as good as stuck.

use std::collections::HashMap;

use super::lint::effect_lists;
use crate::motion::{Gait, GaitEntry, Pace, TICK, Walker, ticks};
use crate::nav::Path;
use crate::source::{Problem, Problems, SourceLocation};
use crate::story::*;
use crate::tuning::Tuning;

/// For all that one command sets off. A replay gives up after an hour.
pub const LONGEST_COMMAND: f64 = 3000.0;
/// For any one walk, line or wait.
const TEDIOUS: f64 = 120.0;

/// Something that the player has to sit through.
#[derive(Clone)]
struct Wait {
    seconds: f64,
    what: String,
    location: SourceLocation,
}

impl Wait {
    fn problem(&self) -> Problem {
        let length = match self.seconds {
            seconds if seconds >= LONGEST_COMMAND => format!("over {} minutes", LONGEST_COMMAND / 60.0),
            seconds => format!("{seconds:.0} s"),
        };
        self.location.problem(format!("with these curves, {} can last {length}", self.what))
    }
}

/// Waits that come one after another.
#[derive(Clone, Default)]
struct Total {
    seconds: f64,
    longest: Option<Wait>,
}

impl Total {
    fn add(&mut self, other: Self) {
        self.seconds += other.seconds;
        self.longest =
            self.longest.take().into_iter().chain(other.longest).max_by(|a, b| a.seconds.total_cmp(&b.seconds));
    }

    fn longest_of(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap_or_default()
    }
}

impl From<Wait> for Total {
    fn from(wait: Wait) -> Self {
        Self { seconds: wait.seconds, longest: Some(wait) }
    }
}

struct Timer<'a> {
    story: &'a Story,
    tuning: &'a Tuning,
    crossings: HashMap<(CharacterId, RoomId), Wait>,
}

pub fn check_durations(story: &Story, tuning: &Tuning, errors: &mut Problems, warnings: &mut Problems) {
    let mut timer = Timer { story, tuning, crossings: HashMap::new() };
    let staging = &tuning.staging;
    let walk = Total::longest_of(story.rooms.ids().map(|room| timer.crossing(story.hero, room).into()));
    let scene = Total::longest_of(effect_lists(story).map(|list| timer.effects(list)));
    let trials =
        story.trials.values().filter(|trial| !trial.allows_actions()).map(|it| (it.start.room, &it.name, &it.location));
    let rooms =
        story.rooms.iter().filter(|&(id, _)| story.reads_breath_in(id)).map(|(id, it)| (id, &it.name, &it.location));
    let rests = trials.chain(rooms).map(|(room, name, location)| {
        let seconds =
            story.all_gaits(story.hero, room, tuning).iter().map(Gait::seconds_to_recover).fold(0.0, f64::max);
        Wait { seconds, what: format!("the rest before {name}"), location: location.clone() }.into()
    });
    let others =
        [(staging.reply_guard_time, "the wait before replies take a click"), (staging.camera_lag, "the camera's lag")];
    let others = others.map(|(seconds, what)| staged(seconds, what).into());
    let mut command = Total { seconds: tuning.trials.longest_race, longest: None };
    [walk.clone(), scene.clone()].into_iter().for_each(|part| command.add(part));

    let totals = [command, walk, scene, Total::longest_of(rests), Total::longest_of(others)];
    let (stuck, slow): (Vec<_>, Vec<_>) = totals.into_iter().partition(|total| total.seconds >= LONGEST_COMMAND);
    errors.extend(stuck.iter().filter_map(|total| Some(total.longest.as_ref()?.problem())));
    let tedious = slow.into_iter().filter_map(|total| total.longest).filter(|wait| wait.seconds > TEDIOUS);
    warnings.extend(tedious.map(|wait| wait.problem()).filter(|problem| !errors.contains(problem)));
}

fn staged(seconds: f64, what: &str) -> Wait {
    Wait { seconds, what: what.to_owned(), location: SourceLocation::whole_file("assets/curves") }
}

impl Timer<'_> {
    fn effects(&mut self, effects: &[Effect]) -> Total {
        let mut total = Total::default();
        for effect in effects {
            total.add(match effect {
                Effect::Cue(cue) => self.cue(cue),
                Effect::If { then, otherwise, .. } => Total::longest_of([self.effects(then), self.effects(otherwise)]),
                Effect::Vary(vary) => Total::longest_of(vary.variants.iter().map(|variant| self.effects(variant))),
            });
        }
        total
    }

    fn cue(&mut self, cue: &Cue) -> Total {
        let (story, staging) = (self.story, &self.tuning.staging);
        let mut total = Total::default();
        if cue.is_cut() {
            total.add(staged(2.0 * staging.fade_time, "a fade between rooms").into());
        }
        total.add(match cue {
            Cue::Say(line) => {
                let Line { text, location, .. } = &story.lines[*line];
                let slowest = staging.slow_text_factor.max(staging.fast_text_factor).max(1.0);
                let seconds = staging.line_time.get_result(text.chars().count() as f64) * slowest;
                Wait { seconds, what: "this line".to_owned(), location: location.clone() }.into()
            }
            Cue::Walk { who, to } => self.crossing(*who, to.room).into(),
            Cue::Play { seconds, .. } | Cue::Wait(seconds) => Total { seconds: *seconds, longest: None },
            Cue::Card { .. } => staged(staging.card_time, "a title card").into(),
            Cue::Change(Change::Enter(spot)) => self.effects(&story.rooms[spot.room].enter),
            Cue::Change(Change::Trial(Some(trial))) => {
                self.crossing(story.hero, story.trials[*trial].start.room).into()
            }
            _ => Total::default(),
        });
        total
    }

    fn crossing(&mut self, who: CharacterId, id: RoomId) -> Wait {
        let (story, tuning, room) = (self.story, self.tuning, &self.story.rooms[id]);
        let time = || Wait {
            seconds: longest_walk(story, tuning, who, id, &story.all_gaits(who, id, tuning)),
            what: format!("{}’s walk across {}", story.characters[who].name, room.name),
            location: room.location.clone(),
        };
        self.crossings.entry((who, id)).or_insert_with(time).clone()
    }
}

/// In whole seconds. The hero may set out with any stamina, and so may whoever feeds his speed.
pub fn longest_walk(story: &Story, tuning: &Tuning, who: CharacterId, room: RoomId, gaits: &[Gait]) -> f64 {
    let (room, may_be_fed) = (&story.rooms[room], story.characters[who].gaits.iter().any(|it| it.stamina_of.is_some()));
    let staminas = |gait| if who == story.hero { telling_staminas(gait) } else { vec![1.0] };
    let walk = |path: &Path, gait, stamina| {
        let mut walker = Walker::at(path.points[0]);
        (walker.stamina, walker.fed) = (stamina, may_be_fed.then_some(stamina));
        walker.follow(path.clone(), Pace::Walk);
        let ticks = (0..ticks(LONGEST_COMMAND)).take_while(|_| {
            walker.step(gait, room.ground(tuning), TICK);
            !walker.route.is_finished()
        });
        ticks.count() as f64 * TICK
    };
    let paths = [room.narrowest_walkable_area(), room.widest_walkable_area()].map(|area| longest_path(room, area));
    let longest = paths.into_iter().flatten().max_by(|a, b| a.length().total_cmp(&b.length()));
    // A slope is worse one way than the other.
    let back = longest
        .clone()
        .filter(|_| !room.slopes.is_empty())
        .map(|it| Path { points: it.points.into_iter().rev().collect() });
    let cases = longest.iter().chain(&back).flat_map(|path| gaits.iter().map(move |gait| (path, gait)));
    let times = cases.flat_map(|(path, gait)| staminas(gait).into_iter().map(move |it| walk(path, gait, it)));
    times.fold(0.0, f64::max).ceil()
}

/// Spent, fresh, and wherever either curve of his walk is lowest.
fn telling_staminas(gait: &Gait) -> Vec<f64> {
    let lowest = [&gait[GaitEntry::MaxSpeed], &gait[GaitEntry::WalkingShare]].map(|curve| {
        let inputs = curve.inputs().iter().map(|input| input.clamp(0.0, 1.0));
        inputs.min_by(|a, b| curve.get_result(*a).total_cmp(&curve.get_result(*b))).unwrap_or(0.0)
    });
    let mut staminas = [[0.0, 1.0], lowest].concat();
    staminas.sort_by(f64::total_cmp);
    staminas.dedup();
    staminas
}

/// To the spot furthest from some spot, and from there to the one furthest from that.
fn longest_path(room: &Room, area: &WalkableArea) -> Option<Path> {
    let furthest_from = |from| {
        let paths = room.spots.values().filter_map(|spot| area.floor.path_towards(from, spot.at));
        paths.max_by(|a, b| a.length().total_cmp(&b.length()))
    };
    let starts = area.floor.islands().into_iter().map(|island| island[0].centre());
    let paths = starts.filter_map(|start| furthest_from(*furthest_from(start)?.points.last()?));
    paths.max_by(|a, b| a.length().total_cmp(&b.length()))
}
