//! Turns XML as people type it into XML that a parser takes. Every byte keeps its offset, so that messages and edits
//! can point into the original.

const DOUBLE_QUOTES: [char; 7] = ['"', '“', '”', '„', '″', '«', '»'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];
const LEFT_ALONE: [(&str, &str); 4] = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">")];

pub fn repair(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    while let Some(gap) = text[mended.len()..].find('<') {
        mended.push_str(&text[mended.len()..][..gap]);
        let rest = &text[mended.len()..];
        match LEFT_ALONE.iter().find(|(opening, _)| rest.starts_with(opening)) {
            Some((_, closing)) => {
                mended.push_str(&rest[..rest.find(closing).map_or(rest.len(), |at| at + closing.len())])
            }
            None => repair_tag(rest, &mut mended),
        }
    }
    mended.push_str(&text[mended.len()..]);
    mended
}

/// Copies the tag that `text` starts with, without spaces before its name or after its last slash.
fn repair_tag(text: &str, mended: &mut String) {
    let start = mended.len();
    let before_name = &text[1..];
    let named = before_name.trim_start_matches(|c: char| c.is_whitespace() || c == '/');
    let gap = &before_name[..before_name.len() - named.len()];
    let name = &named[..named.find(|c: char| c.is_whitespace() || "/><".contains(c)).unwrap_or(named.len())];
    mended.push_str(if gap.contains('/') { "</" } else { "<" });
    mended.push_str(name);
    pad_to(mended, start + 1 + gap.len() + name.len());

    loop {
        let rest = &text[mended.len() - start..];
        let Some(c) = rest.chars().next() else { return };
        let after = &rest[c.len_utf8()..];
        match c {
            '>' => return mended.push(c),
            '/' if after.trim_start().starts_with('>') => {
                pad_to(mended, mended.len() + after.len() - after.trim_start().len());
                return mended.push_str("/>");
            }
            _ if DOUBLE_QUOTES.contains(&c) => repair_value(c, after, &DOUBLE_QUOTES, mended),
            _ if SINGLE_QUOTES.contains(&c) => repair_value(c, after, &SINGLE_QUOTES, mended),
            _ if c.is_whitespace() => pad_to(mended, mended.len() + c.len_utf8()),
            _ => mended.push(c),
        }
    }
}

/// Copies a quoted value between straight quotes. `family` starts with the straight one.
fn repair_value(opening: char, text: &str, family: &[char], mended: &mut String) {
    let straight = family[0];
    pad_to(mended, mended.len() + opening.len_utf8() - 1);
    mended.push(straight);
    let closes =
        |&(at, c): &(usize, char)| c == straight || (family.contains(&c) && ends_value(&text[at + c.len_utf8()..]));
    let Some((at, closing)) = text.char_indices().find(closes) else { return mended.push_str(text) };
    mended.push_str(&text[..at]);
    mended.push(straight);
    pad_to(mended, mended.len() + closing.len_utf8() - 1);
}

/// Tells a closing curly quote from one inside a name: the tag's end or another attribute follows it.
fn ends_value(after: &str) -> bool {
    let next = after.trim_start();
    let past_word = next.trim_start_matches(char::is_alphanumeric);
    next.starts_with(['/', '>']) || (past_word.len() < next.len() && past_word.trim_start().starts_with('='))
}

fn pad_to(text: &mut String, length: usize) {
    text.extend(std::iter::repeat_n(' ', length - text.len()));
}
