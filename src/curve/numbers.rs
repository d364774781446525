//! Lists of numbers as people type them: with spaces, commas or semicolons between, and decimal points or commas.

use std::ops::Range;

const MINUS_SIGNS: [char; 5] = ['−', '–', '—', '‐', '‑'];

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// Within the list's text.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct BadNumber {
    pub span: Range<usize>,
    pub cause: String,
}

/// What a comma means in a text such as `0,5`, where nothing else tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoneComma {
    Separates,
    IsDecimal,
}

pub fn read_list(text: &str, lone_comma: LoneComma) -> Result<Vec<Number>, BadNumber> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ';' | '\u{200b}' | '\u{feff}');
    let words: Vec<&str> =
        text.split(is_gap).map(|word| word.trim_end_matches(',')).filter(|w| !w.is_empty()).collect();
    let commas_separate = |word: &str| {
        let is_lone = words.len() == 1 && lone_comma == LoneComma::Separates;
        is_lone || word.contains('.') || word.matches(',').count() > 1
    };
    let comma_is_decimal =
        words.iter().any(|word| word.contains(',') && !commas_separate(word) && !has_thousands(word));

    let mut numbers = Vec::new();
    for &word in &words {
        let span_of = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            start..start + part.len()
        };
        // In `100,200,300` the commas must separate, but no item of such a list starts with a zero.
        let is_whole_list = words.len() == 1 && commas_separate(word) && !word.split(',').skip(1).any(is_zero_padded);
        if has_thousands(word) && !is_whole_list && (commas_separate(word) || !comma_is_decimal) {
            let (small, large) = (word.replacen(',', ".", 1), word.replace(',', ""));
            let small = small.parse::<f64>().map_or_else(|_| "a list".to_owned(), |small| small.to_string());
            let cause = format!("\"{word}\" could be {small} or {large}; write the one you mean without the comma");
            return Err(BadNumber { span: span_of(word), cause });
        }
        let parts = if commas_separate(word) { word.split(',').collect() } else { vec![word] };
        for part in parts {
            let value = part.replace(MINUS_SIGNS, "-").replace(',', ".").parse().ok().filter(|v: &f64| v.is_finite());
            let refusal = || BadNumber { span: span_of(part), cause: format!("\"{part:.40}\" is not a number") };
            numbers.push(Number { value: value.ok_or_else(refusal)?, span: span_of(part) });
        }
    }
    Ok(numbers)
}

/// Whether the word reads as a number with thousands marked, such as `1,200` or `1,200.5`.
fn has_thousands(word: &str) -> bool {
    let whole = word.trim_start_matches(|c| c == '-' || c == '+' || MINUS_SIGNS.contains(&c));
    let (whole, fraction) = whole.split_once('.').unwrap_or((whole, ""));
    let Some((first, groups)) = whole.split_once(',') else { return false };
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && is_digits(first)
        && is_digits(fraction)
        && groups.split(',').all(|group| group.len() == 3 && is_digits(group))
}

fn is_zero_padded(part: &str) -> bool {
    matches!(part.as_bytes(), [b'0', b'0'..=b'9', ..])
}
