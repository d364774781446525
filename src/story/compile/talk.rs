//! Compiles a room's conversations.

use std::sync::Arc;

use super::effects::{Context, Owner};
use super::files::RoomFiles;
use super::names::Compiler;
use super::raw;
use crate::source::SourceLocation;
use crate::source::ron::SpannedString;
use crate::story::*;
use crate::text::Message;
use crate::text::{Cut, MARK, TextKind};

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
        let mut ends: Vec<(usize, &raw::Mark)> = Vec::new();
        for mark in &raw.marks {
            ends.extend(
                self.mark_end(&raw.say, ends.last().map_or(0, |last| last.0), &mark.after).map(|end| (end, mark)),
            );
        }
        let marked = self.marked(&raw.say, ends.iter().map(|&(end, _)| end).collect());
        let outcome = |compiler: &mut Self, said: &SpannedString, mark: Option<usize>, then: &[raw::Effect]| {
            let mut effects = vec![Effect::change(Change::Note(used.clone()))];
            let cut = (!ends.is_empty()).then(|| Cut { marked: marked.clone(), mark });
            effects.extend((!raw.silent).then(|| compiler.line(compiler.hero, said, cut, false)));
            effects.extend(compiler.effects(then, &mut context.clone()));
            if when.reads_flavour() { compiler.guard_flavour(Some(&raw.say), OWNER, effects) } else { effects }
        };
        let mut mark = |(number, &(end, mark)): (usize, &(usize, &raw::Mark))| {
            let said = mark.after.part(&Cut::trailing_off(&raw.say[..end]));
            Mark { end, effects: outcome(self, &said, Some(number), &mark.then) }
        };
        let marks = ends.iter().enumerate().map(&mut mark).collect();
        let effects = outcome(self, &raw.say, None, &raw.then);
        Reply { text: raw.say.to_string(), marked, when, effects, marks, used }
    }

    /// The reply as a translator sees it, with a mark at each of these places.
    fn marked(&mut self, say: &SpannedString, ends: Vec<usize>) -> String {
        if !ends.is_empty() && say.contains(MARK.trim()) {
            self.refuse::<()>(say, "a reply with marks cannot hold a |, which stands for them in translations");
        }
        let bounds = [vec![0], ends, vec![say.len()]].concat();
        let marked = Vec::from_iter(bounds.array_windows().map(|&[start, end]| say[start..end].trim())).join(MARK);
        let marked = if bounds.len() > 2 { marked } else { say.to_string() };
        self.references.texts.push(Message::of_story(
            TextKind::Reply(self.speaker(self.hero)),
            &marked,
            self.location(say),
        ));
        marked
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
