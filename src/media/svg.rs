//! Reads an SVG file, within limits.

use std::sync::Arc;

use resvg::usvg::{self, FontData, FontKey, ImageKind, roxmltree};

use super::bitmap::{BitmapFile, MAX_PICTURE_SIDE};
use super::font;
use crate::source::{Problem, SourceFile, SourceLocation};

/// In pixels from the corner. The renderer counts in fixed point, and panics on a shape that overflows it.
const FURTHEST_POINT: f32 = 100_000.0;
const MAX_NESTING: usize = 64;
const MAX_ELEMENTS: u32 = 400_000;

/// Whatever typeface a drawing asks for, it gets the game's, and so looks the same on every machine.
struct GameFonts;

impl usvg::FontResolver for GameFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.style() != usvg::FontStyle::Normal)))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(if key.0 == 0 { font::BOLD } else { font::ITALIC }, 0))
    }
}

/// The file that an `image` element links to, or the data that it holds.
pub fn image_href<'a>(node: roxmltree::Node<'a, '_>) -> Option<&'a str> {
    node.attributes()
        .find(|attribute| node.has_tag_name("image") && attribute.name() == "href")
        .map(|href| href.value())
}

/// `linked` gives the bitmap of an `href`. The renderer opens no file itself.
pub fn read_shapes<'a>(
    file: &SourceFile,
    linked: &(dyn Fn(&str) -> Option<&'a BitmapFile> + Sync),
) -> Result<usvg::Tree, Problem> {
    let kind =
        |bitmap: &BitmapFile| if bitmap.is_png() { ImageKind::PNG } else { ImageKind::JPEG }(Arc::clone(&bitmap.bytes));
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(move |_, bytes, _, _| BitmapFile::new(file.name(), bytes).ok().as_ref().map(kind)),
        resolve_string: Box::new(move |href, _, _| linked(href).map(kind)),
    };
    let resolvers = usvg::Resolvers { image_href, font: &GameFonts };
    let options = usvg::Options { max_depth: 2 * MAX_NESTING as u32, ..Default::default() };
    let document = read_xml(file)?;
    let refuse = |cause: String| file.location(document.root_element().range().start).problem(cause);
    let tree = usvg::Tree::from_xmltree(&document, &options, &resolvers).map_err(|error| refuse(error.to_string()))?;
    if tree.size().width().max(tree.size().height()) > MAX_PICTURE_SIDE {
        Err(refuse(format!("the picture is larger than the limit of {MAX_PICTURE_SIDE} pixels a side")))
    } else if strays(tree.root()) {
        Err(refuse(format!("a shape reaches past the limit of {FURTHEST_POINT} pixels from the picture's corner")))
    } else {
        Ok(tree)
    }
}

fn strays(group: &usvg::Group) -> bool {
    group.children().iter().any(|node| {
        let sides = node.abs_stroke_bounding_box().map(|it| [it.left(), it.top(), it.right(), it.bottom()]);
        let mut is_astray = sides.into_iter().flatten().any(|side| side.abs() > FURTHEST_POINT);
        node.subroots(|root| is_astray |= strays(root));
        is_astray || matches!(node, usvg::Node::Group(inner) if strays(inner))
    })
}

pub fn read_xml(file: &SourceFile) -> Result<roxmltree::Document<'_>, Problem> {
    if file.text().trim().is_empty() {
        return Err(Problem::in_file(file.name(), "the file is empty"));
    }
    refuse_deep_nesting(file)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_ELEMENTS, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(file.text(), options).map_err(|error| {
        let ends_early = matches!(error, roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream);
        let line = if ends_early { file.lines().count() } else { error.pos().row as usize };
        let wording = error.to_string();
        let cause = wording.strip_suffix(&format!(" at {}", error.pos())).unwrap_or(&wording);
        SourceLocation { file: file.name().into(), line: Some(line) }
            .problem(format!("this is not a whole SVG picture: {cause}"))
    })?;
    match document.root_element() {
        root if root.tag_name().name() == "svg" => Ok(document),
        root => Err(file.location(root.range().start).problem("an SVG picture must start with an <svg> element")),
    }
}

/// The SVG parser and the renderer both recurse, so depth is counted first by a reader that does not.
fn refuse_deep_nesting(file: &SourceFile) -> Result<(), Problem> {
    use quick_xml::events::Event;
    let mut reader = quick_xml::Reader::from_str(file.text());
    let mut depth = 0_usize;
    while depth <= MAX_NESTING {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
    let location = file.location(reader.buffer_position() as usize);
    Err(location.problem(format!("elements are nested past the limit of {MAX_NESTING} levels")))
}

/// Makes text from a data file safe inside SVG, where markup and most control characters are not.
pub fn svg_text(text: &str) -> String {
    let is_allowed = |c: &char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.chars().filter(is_allowed).collect::<String>()).into_owned()
}
