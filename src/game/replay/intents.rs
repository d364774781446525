//! Translates between a script's commands and intents, and refuses what a player could not do. Errors are causes.

use crate::check::choice;
use crate::game::prelude::*;
use crate::game::story::Intent;
use crate::nav::to_a_thousandth;
use crate::replay::{Choice, Command, Instruction};
use crate::source::{as_suffix, did_you_mean};
use crate::story::{Phrase, Progress, Refusal, State, Table, ThingId};

pub fn command_to_intent(command: &Command, story: &Story, state: &State, mode: InputMode) -> Result<Intent, String> {
    match (&command.instruction, mode) {
        (Instruction::SkipLine, _) => Ok(Intent::SkipLine),
        (Instruction::SkipScene, _) => Ok(Intent::SkipCutscene),
        (_, InputMode::Ended) => Err(Refusal::Ended.to_string()),
        (Instruction::Say(choice), InputMode::Replies) => find_reply(choice, story, state).map(Intent::Reply),
        (Instruction::Say(_), _) => Err("no conversation is open".into()),
        (_, InputMode::Replies) => Err(Refusal::Talking.to_string()),
        (Instruction::Do { verb, item, target }, _) => {
            let phrase = Phrase { verb: *verb, item: item.as_deref(), target };
            Ok(Intent::Act(find_sentence(phrase, story, &state.progress)?, command.pace))
        }
        (Instruction::Travel(room), _) => {
            let room = find_id(&story.rooms, "room", room)?;
            story.travel(state, room).map(|_| Intent::Travel(room)).ok_or("the map does not lead there now".into())
        }
        (Instruction::Walk(to), _) => Ok(Intent::Walk(*to, command.pace)),
        (other, _) => Err(format!("{other:?} is not something that a pointer does")),
    }
}

/// None for an intent that would be ignored.
pub fn intent_to_command(intent: Intent, story: &Story, state: &State, mode: InputMode) -> Option<Command> {
    Some(match (intent, mode) {
        (Intent::Walk(to, pace), InputMode::Free | InputMode::Racing) => {
            Instruction::Walk(to_a_thousandth(to)).at(pace)
        }
        (Intent::Act(sentence, _), InputMode::Free) if story.permit(&state.progress, sentence).is_err() => return None,
        // No script can give without an item. It gets a stock reply, so only the walk there matters.
        (Intent::Act(sentence @ Sentence { verb: Verb::Give, item: None, .. }, pace), InputMode::Free) => {
            Instruction::Walk(story[story[sentence.thing()?].stand?].at).at(pace)
        }
        (Intent::Act(sentence, pace), InputMode::Free | InputMode::Racing) => {
            Instruction::for_sentence(story, sentence).at(pace)
        }
        (Intent::Reply(reply), InputMode::Replies) => Instruction::Say(choice(story, state, reply)).into(),
        (Intent::Travel(room), InputMode::Free) => Instruction::Travel(story.rooms.name(room).to_owned()).into(),
        (Intent::SkipLine, InputMode::Cutscene) => Instruction::SkipLine.into(),
        (Intent::SkipCutscene, InputMode::Cutscene) => Instruction::SkipScene.into(),
        _ => return None,
    })
}

pub fn find_id<K: From<usize> + Into<usize>, T>(table: &Table<K, T>, kind: &str, id: &str) -> Result<K, String> {
    table.id(id).ok_or_else(|| unknown(kind, id, table.names()))
}

fn unknown<'a>(kind: &str, id: &str, known: impl Iterator<Item = &'a str>) -> String {
    format!("unknown {kind} \"{id:.60}\"{}", as_suffix(did_you_mean(id, known)))
}

fn find_sentence(phrase: Phrase, story: &Story, progress: &Progress) -> Result<Sentence, String> {
    let (Phrase { verb, target, .. }, item) =
        (phrase, phrase.item.map(|item| find_id(&story.items, "item", item)).transpose()?);
    let (room, here) = (progress.place.room, story.rooms.name(progress.place.room));
    let things = &story.rooms[room].things;
    let leads_there =
        |thing: &InRoom<ThingId>| story[*thing].exit.is_some_and(|exit| story.rooms.name(exit.room) == target);
    let exits = story.visible_things(progress).filter(|thing| verb == Verb::Go && leads_there(thing));
    let thing =
        exits.min_by_key(|&exit| !story.can_reach(progress, exit)).or(things.id(target).map(|id| InRoom { room, id }));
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

fn find_reply(wanted: &Choice, story: &Story, state: &State) -> Result<usize, String> {
    let offered: Vec<_> = story.replies(state).collect();
    let plain = |text: &str| text.to_lowercase().replace(['’', '‘'], "'").replace(['“', '”'], "\"").replace('…', "...");
    let found = match wanted {
        Choice::Number(number) => offered.get(number - 1),
        Choice::Text(text) => {
            let whole = offered.iter().find(|(_, reply)| plain(&reply.text) == plain(text));
            whole.or_else(|| offered.iter().find(|(_, reply)| plain(&reply.text).contains(&plain(text))))
        }
    };
    let listing: Vec<_> = (1..).zip(&offered).map(|(number, it)| format!("{number} \"{}\"", it.1.text)).collect();
    found.map(|it| it.0).ok_or_else(|| format!("that reply is not on offer; these are: {}", listing.join(", ")))
}
