//! One text to be translated, and the gettext template that lists them all.

use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions, stringify_po};
use indexmap::IndexMap;

use super::marks::{MARK, stretches};
use crate::media::{font, lettering};
use crate::source::SourceLocation;

#[derive(Clone, Debug)]
pub struct Message {
    /// A speaker's id, a picture's path, or "interface".
    pub context: Option<String>,
    pub text: String,
    /// For the translator.
    pub note: String,
    pub location: SourceLocation,
    pub fit: Fit,
}

/// The room that there is for a translation.
#[derive(Clone, Copy, Debug)]
pub enum Fit {
    Any,
    /// So many pixels at this size of the font.
    Row {
        size: f32,
        width: f32,
    },
    /// It is shrunk to the original's width, as far as it can still be read.
    Lettering,
    /// One letter goes in each of so many places.
    Letters(usize),
}

/// What a text of a story is for.
#[derive(Clone, Copy, Debug)]
pub enum TextKind<'a> {
    /// With the speaker's id.
    Speech(&'a str),
    Reply(&'a str),
    Name,
    Title,
    Card,
    Caption,
    Hint,
    Task,
    Credit,
}

impl Message {
    pub fn of_story(kind: TextKind, text: &str, location: SourceLocation) -> Self {
        let row = |size, width| Fit::Row { size, width };
        let (context, note, fit) = match kind {
            // Two rows.
            TextKind::Speech(who) => (Some(who), "", row(30.0, 1900.0)),
            TextKind::Reply(who) if text.contains(MARK) => (
                Some(who),
                "A reply. Breath may cut it at each |, so each must end on the same thought.",
                row(24.0, 1090.0),
            ),
            TextKind::Reply(who) => (Some(who), "A reply to choose.", row(24.0, 1090.0)),
            TextKind::Name => (None, "A name, with no article.", row(25.0, 330.0)),
            TextKind::Title => (None, "A title.", row(22.0, 620.0)),
            TextKind::Card => (None, "A title card.", row(92.0, 1240.0)),
            TextKind::Caption => (None, "A caption. Each {name} becomes a key or a button.", Fit::Any),
            TextKind::Hint => (None, "A hint.", Fit::Any),
            TextKind::Task => (None, "On the to-do list.", Fit::Any),
            TextKind::Credit => (None, "In the credits.", row(32.0, 1240.0)),
        };
        Self { context: context.map(str::to_owned), text: text.to_owned(), note: note.to_owned(), location, fit }
    }

    /// How many times too long a translation is, if it is. It may always be as long as the original.
    pub fn excess(&self, translation: &str) -> Option<f32> {
        let [own, other] = [&self.text, translation].map(|text| font::width(&stretches(text).join(" ")));
        let times = match self.fit {
            Fit::Any => return None,
            Fit::Row { size, width } => other / own.max(width / size),
            Fit::Lettering => lettering::SMALLEST / lettering::shrinkage(&self.text, translation),
            Fit::Letters(places) => lettering::letters(translation).count() as f32 / places as f32,
        };
        (times > 1.0).then_some(times)
    }
}

/// Each text stands once, where it first comes, with every place that has it.
pub fn template(title: &str, messages: &[Message]) -> String {
    let mut items = IndexMap::<_, PoItem>::new();
    let one_line = |text: String| text.replace(char::is_control, " ");
    for Message { context, text, note, location, .. } in messages {
        let item = items.entry((context, text)).or_insert_with(|| PoItem {
            msgid: text.clone(),
            msgctxt: context.clone(),
            msgstr: MsgStr::Singular(String::new()),
            ..PoItem::new(2)
        });
        for (list, new) in [(&mut item.extracted_comments, note.clone()), (&mut item.references, location.to_string())]
        {
            list.extend(Some(one_line(new)).filter(|new| !new.is_empty() && !list.contains(new)));
        }
    }
    let headers = [
        ("Project-Id-Version", title),
        ("PO-Revision-Date", "YEAR-MO-DA HO:MI+ZONE"),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", ""),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
    ];
    let headers = headers.map(|(key, value)| Header { key: key.to_owned(), value: one_line(value.to_owned()) }).into();
    let file = PoFile { headers, items: items.into_values().collect(), ..PoFile::default() };
    stringify_po(&file, &SerializeOptions::default().with_fold_length(0))
}
