//! Does what one command says, and refuses what a player could not do.

use std::{io::Write, path::PathBuf};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::{Replay, Until};
use crate::{
    game::play::{Control, Director, HasPicture, Intent, Saves, Start},
    motion::{Pace, ticks},
    replay::{Choice, Command, Expectation, Order},
    source::did_you_mean,
    storage::Slot,
    story::{Id, InRoom, Item, Noun, Refusal, Sentence, Table, Thing, Verb},
};

pub enum Outcome {
    Done,
    Wait(Until),
    /// A scene is playing, so the command must be given again when it is over.
    NeedsControl,
    OutputClosed,
}

#[derive(SystemParam)]
pub struct Performer<'w, 's> {
    director: Director<'w, 's>,
    intents: MessageWriter<'w, Intent>,
    starts: MessageWriter<'w, Start>,
    saves: Res<'w, Saves>,
    picture: Option<Res<'w, HasPicture>>,
    commands: Commands<'w, 's>,
}

fn find<T>(table: &Table<T>, kind: &str, id: &str) -> Result<Id<T>, String> {
    table.id(id).ok_or_else(|| unknown(kind, id, table.names()))
}

fn unknown<'a>(kind: &str, id: &str, known: impl Iterator<Item = &'a str>) -> String {
    format!(
        "unknown {kind} \"{id:.60}\"{}",
        did_you_mean(id, known).map(|help| format!("; {help}")).unwrap_or_default()
    )
}

impl Performer<'_, '_> {
    /// The error is the cause.
    pub fn perform(&mut self, command: &Command, output: &mut impl Write) -> Result<Outcome, String> {
        match &command.order {
            Order::Wait(seconds) => return Ok(Outcome::Wait(Until::Ticks(ticks(*seconds)))),
            Order::Stamina(stamina) => self.director.with_hero(|hero| hero.stamina = *stamina),
            Order::Save(name) => {
                self.saves.save(&Slot::named(name), &self.director.saved_game()).map_err(|it| it.to_string())?
            }
            Order::Load(name) => {
                self.starts
                    .write(self.saves.resume(&Slot::named(name), &self.director.story).map_err(|it| it.to_string())?);
                return Ok(Outcome::Wait(Until::Frame));
            }
            Order::Expect(expectation) => self.expect(expectation)?,
            Order::Print if writeln!(output, "{}", self.status_line()).and_then(|()| output.flush()).is_err() => {
                return Ok(Outcome::OutputClosed);
            }
            Order::Print => {}
            Order::SkipLine | Order::SkipScene => {
                self.intents.write(if command.order == Order::SkipLine { Intent::SkipLine } else { Intent::SkipScene });
                return Ok(Outcome::Wait(Until::Frame));
            }
            Order::Screenshot(path) => return self.screenshot(path.into()),
            _ if self.director.control() == Control::Scene => return Ok(Outcome::NeedsControl),
            order => {
                self.intents.write(self.intent(order, command.pace)?);
                return Ok(Outcome::Wait(Until::Rest));
            }
        }
        Ok(Outcome::Done)
    }

    fn intent(&self, order: &Order, pace: Pace) -> Result<Intent, String> {
        let (story, state) = (&self.director.story, self.director.state());
        match (order, self.director.control()) {
            (_, Control::Ended) => Err(Refusal::Ended.to_string()),
            (Order::Say(choice), Control::Replies) => self.reply(choice).map(Intent::Reply),
            (Order::Say(_), _) => Err("no conversation is open".into()),
            (_, Control::Replies) => Err(Refusal::Talking.to_string()),
            (Order::Do { verb, item, target }, _) => {
                let item = item.as_deref().map(|item| find(&story.items, "item", item)).transpose()?;
                self.sentence(*verb, item, target).map(|sentence| Intent::Act(sentence, pace))
            }
            (Order::Travel(room), _) => {
                let room = find(&story.rooms, "room", room)?;
                story.travel(state, room).map(|_| Intent::Travel(room)).ok_or("the map does not lead there now".into())
            }
            (Order::Walk(to), _) => Ok(Intent::Walk(*to, pace)),
            (other, _) => Err(format!("{other:?} is not something that a pointer does")),
        }
    }

    fn sentence(&self, verb: Verb, item: Option<Id<Item>>, target: &str) -> Result<Sentence, String> {
        let (story, progress) = (&self.director.story, &self.director.state().progress);
        let (room, here) = (progress.place.room, story.rooms.name(progress.place.room));
        let things = &story.rooms[room].things;
        let leads_there =
            |thing: &InRoom<Thing>| story[*thing].exit.is_some_and(|exit| story.rooms.name(exit.to.room) == target);
        let exits = story.visible_things(progress).filter(|thing| verb == Verb::Go && leads_there(thing));
        let thing = exits
            .min_by_key(|&exit| !story.can_reach(progress, exit))
            .or(things.id(target).map(|id| InRoom { room, id }));
        let noun = thing.map(Noun::Thing).or(story.items.id(target).map(Noun::Item)).ok_or_else(|| {
            match story.rooms.id(target) {
                Some(_) if verb == Verb::Go => format!("no exit of {here} leads to {target} now"),
                _ if verb == Verb::Go => unknown("room", target, story.rooms.names()),
                _ => unknown(&format!("thing in {here}, or item,"), target, things.names().chain(story.items.names())),
            }
        })?;
        let sentence = Sentence { verb, item, target: noun };
        match story.permit(progress, sentence) {
            Ok(()) | Err(Refusal::Racing) => Ok(sentence),
            Err(Refusal::Hidden) => Err(format!("\"{target}\" is not here now")),
            Err(refusal) => Err(match sentence.items().find(|&item| !progress.has(item)) {
                Some(item) => format!("\"{}\" is not held", story.items.name(item)),
                None => refusal.to_string(),
            }),
        }
    }

    fn reply(&self, choice: &Choice) -> Result<usize, String> {
        let offered: Vec<_> = self.director.story.replies(self.director.state()).collect();
        let plain =
            |text: &str| text.to_lowercase().replace(['’', '‘'], "'").replace(['“', '”'], "\"").replace('…', "...");
        let found = match choice {
            Choice::Number(number) => offered.get(number - 1),
            Choice::Text(text) => {
                let whole = offered.iter().find(|(_, reply)| plain(&reply.text) == plain(text));
                whole.or_else(|| offered.iter().find(|(_, reply)| plain(&reply.text).contains(&plain(text))))
            }
        };
        let listing = || {
            (1..).zip(&offered).map(|(number, (_, reply))| format!("{number} \"{}\"", reply.text)).collect::<Vec<_>>()
        };
        found
            .map(|&(number, _)| number)
            .ok_or_else(|| format!("that reply is not on offer; these are: {}", listing().join(", ")))
    }

    fn expect(&self, expectation: &Expectation) -> Result<(), String> {
        let (story, progress) = (&self.director.story, &self.director.state().progress);
        let here = story.rooms.name(progress.place.room);
        let (holds, complaint) = match expectation {
            Expectation::Room(room) => {
                (find(&story.rooms, "room", room)? == progress.place.room, format!("the room {room}, but it is {here}"))
            }
            Expectation::Has(item) => {
                (progress.has(find(&story.items, "item", item)?), format!("\"{item}\" to be held, but it is not"))
            }
            Expectation::Flag(flag) => {
                (progress.is_set(find(&story.flags, "flag", flag)?), format!("\"{flag}\" to be set, but it is not"))
            }
            Expectation::Ended => (progress.ended, "the game to have ended, but it has not".to_owned()),
        };
        if holds { Ok(()) } else { Err(format!("expected {complaint}")) }
    }

    fn status_line(&self) -> String {
        let (story, hero) = (&self.director.story, self.director.hero());
        let room = self.director.shown().progress.place.room;
        let max_speed = story.gait(story.hero, room, &self.director.tuning).max_speed.get_result(hero.stamina);
        format!(
            "room={} x={:.1} y={:.1} facing={} stamina={:.3} max_speed={max_speed:.3} time={:.2}",
            story.rooms.name(room),
            hero.position.x,
            hero.position.y,
            hero.facing.name(),
            hero.stamina,
            self.director.seconds()
        )
    }

    fn screenshot(&mut self, path: PathBuf) -> Result<Outcome, String> {
        if self.picture.is_none() {
            return Err("a screenshot needs a window; run the script without --headless".into());
        }
        self.commands.spawn(Screenshot::primary_window()).observe(
            move |shot: On<ScreenshotCaptured>, mut replay: ResMut<Replay>| {
                let picture = shot.image.clone().try_into_dynamic().map_err(|error| error.to_string());
                match picture.and_then(|picture| picture.to_rgb8().save(&path).map_err(|error| error.to_string())) {
                    Ok(()) => replay.waiting = None,
                    Err(error) => replay.fail(format!("{} cannot be written: {error}", path.display())),
                }
            },
        );
        Ok(Outcome::Wait(Until::Told))
    }
}
