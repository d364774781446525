//! Rearranges an SVG file so that each of its parts can be drawn alone, wherever it lay.

use resvg::usvg::roxmltree::{Document, Node};

use crate::source::{SourceFile, Splice, id_from};

/// The id of each group that holds a piece of the backdrop. No drawing's own id has a space.
pub const BACKDROP: &str = "the backdrop";

/// The id of the group that holds a part, by its number.
pub fn part_id(number: usize) -> String {
    format!("part {number}")
}

/// Inkscape's, Illustrator's and Affinity's name for a layer. Figma's is its id.
fn label<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let is_label = |name, has_namespace| name == "data-name" || (has_namespace && ["label", "id"].contains(&name));
    node.attributes().find(|it| is_label(it.name(), it.namespace().is_some())).map(|label| label.value())
}

fn is_container(node: Node) -> bool {
    ["svg", "g", "a", "switch"].contains(&node.tag_name().name())
}

/// The elements that stand in the picture itself, and not in its definitions.
fn placed<'a, 'i>(document: &'a Document<'i>) -> impl Iterator<Item = Node<'a, 'i>> {
    let elements = document.root_element().descendants().skip(1).filter(Node::is_element);
    elements.filter(|node| node.ancestors().skip(1).filter(Node::is_element).all(is_container))
}

/// By its id, or else by its label, however that is spelt.
pub fn find<'a, 'i>(document: &'a Document<'i>, name: &str) -> Option<Node<'a, 'i>> {
    let is_called =
        |node: &Node| label(*node).into_iter().chain(node.attribute("id")).any(|own| id_from(own) == id_from(name));
    placed(document).find(|node| node.attribute("id") == Some(name)).or_else(|| placed(document).find(is_called))
}

/// The named groups at the top of a drawing, and those directly within them.
pub fn layer_names(document: &Document) -> Vec<String> {
    let groups = placed(document).filter(|node| node.has_tag_name("g") && node.ancestors().count() <= 4);
    groups.filter_map(|group| label(group).or(group.attribute("id"))).map(id_from).filter(|id| !id.is_empty()).collect()
}

/// Puts each piece of the backdrop in a group, and then each part in one, inside copies of the groups that it lay in.
///
/// A group also mends the renderer's bounds of a bare shape, which leave out its stroke.
pub fn arranged(file: &SourceFile, document: &Document, parts: &[Option<Node>]) -> SourceFile {
    let (root, text) = (document.root_element(), file.text());
    let cuts = |within: Node| {
        let inner = parts.iter().flatten().filter(|part| part.ancestors().skip(1).any(|outer| outer == within));
        Vec::from_iter(inner.map(|part| Splice::new(part.range(), "")))
    };
    let pieces = root.children().filter(Node::is_element).map(|piece| piece.range());
    let wrap = |piece: std::ops::Range<usize>| {
        [Splice::insert(piece.start, format!("<g id='{BACKDROP}'>")), Splice::insert(piece.end, "</g>")]
    };
    let mut splices = Vec::from_iter(pieces.flat_map(wrap).chain(cuts(root)));
    for (number, part) in parts.iter().enumerate().filter_map(|(number, part)| Some((number, (*part)?))) {
        let mut markup = Splice::apply(text, part.range(), [cuts(part), vec![switch_on(text, part)]].concat());
        for group in part.ancestors().skip(1).take_while(|&group| group != root) {
            let opening = group.range().start..group.first_child().map_or(0, |child| child.range().start);
            let unnamed = group.attribute_node("id").map(|id| Splice::new(id.range(), ""));
            let opening = Splice::apply(text, opening, unnamed.into_iter().chain([switch_on(text, group)]).collect());
            markup = format!("{opening}{markup}</{}>", written_name(text, group));
        }
        let end = root.last_element_child().map_or(0, |last| last.range().end);
        splices.push(Splice::insert(end, format!("<g id='{}'>{markup}</g>", part_id(number))));
    }
    file.spliced(splices)
}

/// With its prefix.
fn written_name<'a>(text: &'a str, node: Node) -> &'a str {
    let tag = text.get(node.range().start + 1..).unwrap_or_default();
    tag.split(|letter: char| letter.is_whitespace() || "/>".contains(letter)).next().unwrap_or_default()
}

/// A part is shown by its condition, not by whether its layer was switched on when it was saved.
fn switch_on(text: &str, node: Node) -> Splice {
    const SHOWN: &str = "display:inline;visibility:visible";
    match node.attribute_node("style") {
        Some(style) if style.value().trim().is_empty() || style.value().trim_end().ends_with(';') => {
            Splice::insert(style.range_value().end, SHOWN)
        }
        Some(style) => Splice::insert(style.range_value().end, format!(";{SHOWN}")),
        None => Splice::insert(node.range().start + 1 + written_name(text, node).len(), format!(" style='{SHOWN}'")),
    }
}
