//! A `.po` file, read.

use std::collections::HashMap;

use ferrocat_po::{PoItem, parse_po};

use super::interface::{CONTEXT, UiText};
use super::marks::{MARK, stretches};
use super::pattern::slots;
use crate::media::font;
use crate::source::{Problem, Problems, SourceFile, SourceLocation};

/// The default translates nothing.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Translation {
    /// By context, and then by the original.
    entries: HashMap<String, HashMap<String, (String, SourceLocation)>>,
    /// The entries that cannot be shown. Their originals are.
    pub faults: Problems,
}

impl Translation {
    pub const MAX_BYTES: usize = 16 << 20;

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let file = SourceFile::decode_up_to(name, bytes, Self::MAX_BYTES)?;
        let at_line = |line| SourceLocation { file: name.into(), line };
        let po = parse_po(&Vec::from_iter(file.lines()).join("\n")).map_err(|error| {
            at_line(error.position().map(|position| position.line()))
                .problem(format!("this is not gettext: {}", error.message()))
        })?;
        // The parser keeps no lines, but its entries come in the order of theirs, after the header's.
        let starts_entry =
            |line: &str| line.strip_prefix("msgstr").is_some_and(|it| !it.starts_with('[') || it.starts_with("[0]"));
        let lines = Vec::from_iter((1..).zip(file.lines()).filter(|(_, text)| starts_entry(text.trim_start())));
        let items = Vec::from_iter(po.items.iter().filter(|item| !item.obsolete));
        let lines = lines.iter().skip(lines.len().saturating_sub(items.len())).map(|&(line, _)| Some(line));

        let (mut all, missing_letter) = (Self::default(), font::missing_letter());
        for (item, location) in items.into_iter().zip(lines.chain(std::iter::repeat(None)).map(at_line)) {
            let is_sure = |text: &&str| !text.is_empty() && !item.flags.iter().any(|flag| flag == "fuzzy");
            let Some(text) = item.msgstr.first().filter(is_sure) else { continue };
            let known = all.entries.entry(item.msgctxt.clone().unwrap_or_default()).or_default();
            let lacked = missing_letter(text).map(font::lack_of);
            let repeated =
                known.get(&item.msgid).map(|(_, first)| format!("this text is already translated at {first}"));
            match broken_pattern(item, text).or(lacked).or(repeated) {
                Some(cause) => all.faults.push(location.problem(cause)),
                None => _ = known.insert(item.msgid.clone(), (text.to_owned(), location)),
            }
        }
        Ok(all)
    }

    /// An entry with no context stands for any.
    pub fn entry(&self, context: Option<&str>, original: &str) -> Option<&(String, SourceLocation)> {
        context.into_iter().chain([""]).find_map(|context| self.entries.get(context)?.get(original))
    }

    pub fn of<'a>(&'a self, context: Option<&str>, original: &'a str) -> &'a str {
        self.entry(context, original).map_or(original, |(text, _)| text)
    }

    pub fn of_interface(&self, text: UiText) -> &str {
        self.of(Some(CONTEXT), text.original())
    }
}

fn broken_pattern(item: &PoItem, text: &str) -> Option<String> {
    let (wanted, found) = (stretches(&item.msgid), stretches(text));
    if slots(&item.msgid) != slots(text) {
        let list = |text| Some(slots(text).join(" ")).filter(|list| !list.is_empty()).unwrap_or("none".to_owned());
        Some(format!(
            "the names in braces must be the original's, which has {}; this has {}",
            list(&item.msgid),
            list(text)
        ))
    } else if item.msgid.contains(MARK) && (wanted.len() != found.len() || found.contains(&"")) {
        Some(format!(
            "this reply needs {} | marks, as its original has, with words before and after each",
            wanted.len() - 1
        ))
    } else {
        None
    }
}
