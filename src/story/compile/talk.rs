//! Compiles a room's conversations.

use std::sync::Arc;

use super::effects::{Context, Owner};
use super::files::RoomFiles;
use super::names::Compiler;
use super::raw;
use crate::source::SourceLocation;
use crate::source::ron::SpannedString;
use crate::story::*;

impl<'a> Compiler<'a> {
    pub fn topics(&mut self, room: RoomId, files: &'a RoomFiles, topics: &mut Table<TopicId, Topic>) {
        self.file = &files.talk.file;
        for (id, replies) in files.talk.raw.iter() {
            let earlier: Option<&SourceLocation> = topics.id(id).map(|topic| &topics[topic].location);
            if let Some(location) = earlier {
                self.refuse::<()>(id, format!("the topic \"{id}\" is already at {location}"));
            }
            let replies = replies.iter().map(|reply| self.reply(room, id, reply)).collect();
            topics.insert(id, Topic { replies, location: self.location(id) });
        }
    }

    fn reply(&mut self, room: RoomId, topic: &SpannedString, raw: &raw::Reply) -> Reply {
        const OWNER: &str = "a reply that is offered once or reads a note";
        let key = raw.key.as_ref().map_or(raw.say.to_string(), |key| self.key(key));
        let mut when = self.condition(raw.when.as_ref());
        let used: Arc<str> = format!("{}{topic}: {key}", if raw.once { "" } else { "said " }).into();
        if raw.once {
            let not_yet = Test { fact: Fact::Noted(used.clone()), wanted: false };
            when.alternatives.iter_mut().for_each(|tests| tests.push(not_yet.clone()));
        }
        let context =
            Context { flavour: when.reads_flavour().then_some(OWNER), ..Context::new(Owner::Reply, Some(room)) };
        let outcome = |compiler: &mut Self, said: &SpannedString, then: &[raw::Effect]| {
            let mut effects = vec![Effect::change(Change::Note(used.clone()))];
            if raw.silent {
                compiler.text(said);
            } else {
                effects.push(compiler.say(compiler.hero, said, false));
            }
            effects.extend(compiler.effects(then, &mut context.clone()));
            if when.reads_flavour() { compiler.guard_flavour(Some(&raw.say), OWNER, effects) } else { effects }
        };
        let mut marks: Vec<Mark> = Vec::new();
        for mark in &raw.marks {
            let Some(end) = self.mark_end(&raw.say, marks.last().map_or(0, |last| last.end), &mark.after) else {
                continue;
            };
            let said = format!("{}…", raw.say[..end].trim_end_matches([',', ';', ':', '.']));
            marks.push(Mark { end, effects: outcome(self, &mark.after.part(&said), &mark.then) });
        }
        let effects = outcome(self, &raw.say, &raw.then);
        Reply { text: raw.say.to_string(), when, effects, marks, used }
    }

    /// The first gap between words, past `from`, that these words come before.
    fn mark_end(&mut self, say: &str, from: usize, after: &SpannedString) -> Option<usize> {
        let bare =
            |text: &str| text.trim().trim_end_matches(|letter: char| !letter.is_alphanumeric()).replace('’', "'");
        let ends_with_them = |&end: &usize| {
            let before = bare(&say[..end]).strip_suffix(&bare(after)).map(str::to_owned);
            before.is_some_and(|before| !before.ends_with(char::is_alphanumeric))
        };
        let gaps = say.trim_end().match_indices(char::is_whitespace).map(|(at, _)| at);
        let cause = format!("the reply has no \"{after:.60}\" after its last mark and before its last word");
        gaps.filter(|&end| end > from).find(ends_with_them).or_else(|| self.refuse(after, cause))
    }
}
