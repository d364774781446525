//! What an SVG file holds that cannot be drawn as its artist saw it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use data_url::DataUrl;
use resvg::usvg::roxmltree::{Document, Node};

use super::bitmap::BitmapFile;
use super::font;
use super::svg::image_href;
use crate::source::{Problem, SourceFile};

type Links = BTreeMap<String, Result<BitmapFile, Problem>>;

pub fn omissions(file: &SourceFile, document: &Document, links: &Links) -> Vec<Problem> {
    let missing_letter = font::missing_letter();
    let of_node = |node: Node| {
        let (cause, help) = match node.tag_name().name() {
            "flowRoot" if has_words(node) => {
                ("flowed text is not drawn".into(), "in Inkscape, choose Text, Convert to Text")
            }
            // Within a switch it is only the first of several choices.
            "foreignObject" if !node.parent().is_some_and(|parent| parent.has_tag_name("switch")) => {
                ("a foreignObject, such as a background blur, is not drawn".into(), "flatten it, or export a PNG")
            }
            name @ ("meshgradient" | "meshGradient" | "hatch") => {
                (format!("a {name} is not drawn"), "use a plain gradient, or export a PNG")
            }
            "animate" | "animateTransform" | "animateMotion" => {
                ("animation is not played".into(), "make it a part, with a motion in scenery.ron")
            }
            "image" => {
                let cause = format!("a bitmap is not drawn: {}", bitmap_fault(image_href(node)?, links)?);
                (cause, "embed a PNG or JPEG, or link to one by its path from this file")
            }
            "text" => {
                let letter = words(node).find_map(&missing_letter)?;
                (font::lack_of(letter), "convert the text to paths")
            }
            _ => return None,
        };
        Some(file.location(node.range().start).problem(cause).with_help(help.to_owned()))
    };
    let has_text = document.descendants().any(|node| node.has_tag_name("text") && has_words(node));
    let typeface = other_typeface(file).filter(|_| has_text);
    document.descendants().filter_map(of_node).chain(shadowed_paints(file, document)).chain(typeface).collect()
}

/// Naming a layer can give it the id of a gradient, which then paints nothing.
fn shadowed_paints(file: &SourceFile, document: &Document) -> Vec<Problem> {
    let is_paint = |node: &Node| ["linearGradient", "radialGradient", "pattern"].contains(&node.tag_name().name());
    let paints = BTreeSet::from_iter(document.descendants().filter(is_paint).filter_map(|node| node.attribute("id")));
    let of_node = |node: Node| {
        let id = node.attribute("id").filter(|id| paints.contains(id))?;
        let cause = format!("\"{id:.40}\" is also the id of a gradient or pattern, which may not be drawn");
        Some(file.location(node.range().start).problem(cause).with_help("rename one of them".to_owned()))
    };
    document.descendants().filter(|node| !is_paint(node)).filter_map(of_node).collect()
}

fn words<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).flat_map(str::split_whitespace)
}

fn has_words(node: Node) -> bool {
    words(node).next().is_some()
}

fn bitmap_fault(href: &str, links: &Links) -> Option<String> {
    if let Some(link) = links.get(href) {
        let problem = link.as_ref().map_err(Problem::clone).and_then(BitmapFile::decode).err()?;
        return Some(format!("{}: {}", problem.location, problem.cause));
    }
    let bytes = DataUrl::process(href).ok().and_then(|url| url.decode_to_vec().ok()).map(|(bytes, _)| bytes);
    Some(BitmapFile::new("", Arc::new(bytes.unwrap_or_default())).and_then(|bitmap| bitmap.decode()).err()?.cause)
}

/// The first that is asked for, whether by an attribute or by a style.
fn other_typeface(file: &SourceFile) -> Option<Problem> {
    const PROPERTY: &str = "font-family";
    let is_other = |&(at, _): &(usize, &str)| {
        let value = file.text()[at + PROPERTY.len()..].trim_start_matches(|letter: char| !letter.is_alphanumeric());
        !value.trim_start_matches("quot;").starts_with("Libertinus")
    };
    let problem = file
        .location(file.text().match_indices(PROPERTY).find(is_other)?.0)
        .problem("all text is set in Libertinus Serif");
    Some(problem.with_help("to keep another typeface, convert the text to paths".to_owned()))
}
