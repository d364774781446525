//! The words in a drawing, and other words in their place.

use resvg::usvg::roxmltree::{Document, Node};

use super::font;
use super::svg::{read_xml, svg_text};
use crate::source::{Problem, SourceFile, SourceLocation, Splice};

/// A group with this attribute spells out its value, one letter in each of its texts, as on bunting.
const SPELLS: &str = "data-spells";
/// A sign has some margin, so its words may be this much wider before they shrink.
const SLACK: f32 = 1.12;
/// Words that must shrink below this share cannot be read.
pub const SMALLEST: f32 = 0.6;

pub struct Lettering {
    pub text: String,
    pub location: SourceLocation,
    /// How many letters there is room for, if they are set one by one.
    pub places: Option<usize>,
}

/// The words, and the text nodes that hold them.
struct Sign<'a, 'i> {
    words: &'a str,
    nodes: Vec<Node<'a, 'i>>,
    is_spelt: bool,
}

fn signs<'a, 'i>(document: &'a Document<'i>) -> impl Iterator<Item = Sign<'a, 'i>> {
    let is_shown = |node: &Node| {
        let has_letters = node.is_text() && node.text().is_some_and(|text| text.contains(char::is_alphabetic));
        has_letters
            && node.parent().is_some_and(|parent| ["text", "tspan", "textPath"].contains(&parent.tag_name().name()))
    };
    document.descendants().filter_map(move |node| match node.attribute(SPELLS) {
        Some(words) => Some(Sign { words, nodes: node.descendants().filter(is_shown).collect(), is_spelt: true }),
        None if is_shown(&node) && !node.ancestors().any(|outer| outer.has_attribute(SPELLS)) => {
            Some(Sign { words: node.text()?.trim(), nodes: vec![node], is_spelt: false })
        }
        None => None,
    })
}

pub(super) fn lettering(file: &SourceFile) -> Result<Vec<Lettering>, Problem> {
    let lettering = |Sign { words, nodes, is_spelt }: Sign| {
        let location = file.location(nodes.first()?.range().start);
        Some(Lettering { text: words.to_owned(), location, places: is_spelt.then_some(nodes.len()) })
    };
    Ok(signs(&read_xml(file)?).filter_map(lettering).collect())
}

pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_whitespace())
}

/// The share of the original's size that a translation is set at.
pub fn shrinkage(original: &str, translation: &str) -> f32 {
    // Even the narrowest letter stands in the room of a wide one.
    (font::width(original).max(0.8) * SLACK / font::width(translation)).min(1.0)
}

/// None if nothing in it is translated.
pub(super) fn translated(
    file: &SourceFile,
    translate: &dyn Fn(&str) -> Option<String>,
) -> Result<Option<SourceFile>, Problem> {
    let (document, mut splices) = (read_xml(file)?, Vec::new());
    for Sign { words, nodes, is_spelt } in signs(&document) {
        let Some(translation) = translate(words).filter(|translation| translation != words) else { continue };
        let mut letters = letters(&translation).map(String::from);
        for node in nodes {
            let markup = if is_spelt {
                svg_text(&letters.next().unwrap_or_default())
            } else {
                let fitted = format!(
                    "<tspan font-size='{:.1}%'>{}</tspan>",
                    100.0 * shrinkage(words, &translation),
                    svg_text(&translation)
                );
                let (before, after) = node.text().and_then(|text| text.split_once(words)).unwrap_or_default();
                [before, &fitted, after].concat()
            };
            splices.push(Splice::new(node.range(), markup));
        }
    }
    Ok((!splices.is_empty()).then(|| file.spliced(splices)))
}
